//! How the lattice varies through the part: its grade, its cell map, and where its cells lie.

use egui::Ui;
use trabec_infill::{CellMap, Grade, GradeAlong, Part, Star};

use crate::figures::trimmed;
use crate::window::widgets::{self, Number, hint};

/// The density at the far end of a new grade.
const USUAL_END: f32 = 45.0;

pub fn star(ui: &mut Ui, star: &mut Star) {
    let points = Number::within("Points", Star::POINTS, "How many points each star has");
    points.decimals(0).speed(0.05).slider(3.0..=12.0).show(ui, &mut star.points);
    let ratio = Number::within("Inner ratio", Star::RATIO, "A star's inner radius over its outer");
    ratio.slider(Star::RATIO.range()).show(ui, &mut star.ratio);
}

/// `start` is the density at the near end.
pub fn grade(ui: &mut Ui, part: &mut Part, start: f32) {
    let ways = [
        (None, "None", ""),
        (Some(GradeAlong::X), "Along X", "From the left to the right"),
        (Some(GradeAlong::Y), "Along Y", "From the front to the back"),
        (Some(GradeAlong::Z), "Along Z", "From the bottom to the top"),
        (Some(GradeAlong::Radial), "Outward from the axis", "From the axis to the outside"),
        (Some(GradeAlong::Depth), "By depth, like bone", "From the skin to the deepest point"),
    ];
    let mut along = part.grade.map(|grade| grade.along);
    let (_, current, course) = ways.into_iter().find(|way| way.0 == along).unwrap_or(ways[0]);
    widgets::row(ui, "Grade", "Vary the density through the part, from the one above to another", |ui| {
        widgets::drop_down(ui, "Grade", current, |ui| {
            for (way, name, _) in ways {
                ui.selectable_value(&mut along, way, name);
            }
        });
    });
    let density = part.grade.map_or(USUAL_END, |grade| grade.density);
    part.grade = along.map(|along| Grade { along, density });
    if let Some(grade) = &mut part.grade {
        let end = Number::within("End density", Part::DENSITY, "The density at the far end of the grade");
        end.decimals(1).slider(5.0..=80.0).show(ui, &mut grade.density);
        let [start, end] = [start, grade.density].map(|density| trimmed(density.into(), 1));
        hint(ui, format!("{course}, {start}% to {end}%."));
    }
}

pub fn map(ui: &mut Ui, part: &mut Part) {
    let maps = [
        (CellMap::Cartesian, "Straight", "Cells in rows along X, Y and Z"),
        (CellMap::Cylindrical, "Cylinder", "A whole number of cells round the vertical axis"),
        (CellMap::Spherical, "Sphere", "Concentric shells of cells of equal area"),
    ];
    let is_usual = part.pattern == part.map.default_pattern();
    if widgets::options_row(ui, "Cell map", "How cells are laid out", &mut part.map, &maps)
        && is_usual
        && part.pattern != part.map.default_pattern()
    {
        (part.pattern, part.form) = (part.map.default_pattern(), None);
    }
}

pub fn placement(ui: &mut Ui, part: &mut Part) {
    Number::within("Cell", Part::CELL, "The size of one period along each axis")
        .show_axes(ui, &mut part.cell);
    let offset = Number::within("Offset", Part::CELL_OFFSET, "Moves the lattice from the model's centre");
    offset.speed(0.05).show_axes(ui, &mut part.cell_offset);
    let turn = Number::within("Turn", Part::CELL_ROTATION, "Turns the lattice about X, then Y, then Z");
    turn.decimals(1).speed(0.5).show_axes(ui, &mut part.cell_rotation);
}
