//! The infill: pattern, cells, how much of it is solid, and the wall round it.

use egui::{Align2, Color32, Rect, Ui, Vec2, vec2};
use strum::VariantArray;
use trabec_infill::{Amount, Form, Measures, Part, Pattern};

use super::{design, formula, thumbnails};
use crate::figures::rounded;
use crate::window::state::Pipeline;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Number, Tone, callout, fact, heading};

const TILES_ACROSS: usize = 4;

pub fn show(ui: &mut Ui, part: &mut Part, pipeline: &Pipeline) {
    let measures = pipeline.draft().and_then(|draft| draft.solid.infill.measures());
    ui.add_space(6.0);
    patterns(ui, part);
    if part.pattern == Pattern::Solid {
        return callout(ui, Tone::Note, "The model is printed as it is, with nothing taken out.");
    }
    ui.add_space(2.0);
    wall(ui, part);
    // They come and go during a drag, so they stand below the sliders, which they would otherwise move.
    let warn = |ui: &mut Ui| pipeline.warnings().iter().for_each(|note| callout(ui, Tone::Warning, note));
    if !part.pattern.is_lattice() {
        return warn(ui);
    }
    heading(ui, "Lattice");
    match part.pattern {
        Pattern::Formula => formula::show(ui, part),
        Pattern::Star => design::star(ui, &mut part.star),
        _ => {}
    }
    lattice(ui, part, measures);
    design::map(ui, part);
    ui.scope(warn);
    widgets::fold(ui, "Advanced", |ui| {
        fillet(ui, part);
        design::placement(ui, part);
        if let Some(measures) = measures {
            fact(ui, "Thinnest feature", format!("{} mm", rounded(measures.thinnest.into())));
            fact(ui, "Narrowest channel", format!("{} mm", rounded(measures.narrowest_channel.into())));
            if measures.core > 0.0 {
                fact(ui, "Solid core, radius", format!("{} mm", rounded(measures.core.into())));
            }
        }
    });
}

fn described(pattern: Pattern) -> (&'static str, &'static str) {
    match pattern {
        Pattern::Gyroid => ("Gyroid", "Smooth, about equally stiff in every direction, and drains well"),
        Pattern::SchwarzP => ("Schwarz P", "Round chambers joined by wide, straight channels"),
        Pattern::Diamond => ("Diamond", "Like the gyroid, with more surface in each cell"),
        Pattern::Octet => ("Octet", "A truss of straight, round struts"),
        Pattern::Star => ("Star", "Upright pillars whose section is a star"),
        Pattern::Formula => ("Formula", "Your own f(x, y, z), or a known surface such as Neovius"),
        Pattern::Hollow => ("Hollow", "The wall alone"),
        Pattern::Solid => ("Solid", "The model as it is"),
    }
}

fn patterns(ui: &mut Ui, part: &mut Part) {
    let palette = Palette::of(ui);
    let size = vec2((ui.available_width() + 4.0) / TILES_ACROSS as f32 - 4.0, 74.0);
    for row in Pattern::VARIANTS.chunks(TILES_ACROSS) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &pattern in row {
                let ((name, tip), selected) = (described(pattern), part.pattern == pattern);
                let tile = widgets::choice(ui, size, name, selected).on_hover_text(tip);
                let place = Rect::from_center_size(tile.rect.center() - vec2(0.0, 8.0), Vec2::splat(56.0));
                ui.painter().image(
                    thumbnails::of(ui, pattern),
                    place,
                    widgets::WHOLE_TEXTURE,
                    Color32::WHITE,
                );
                let (at, ink) = (
                    tile.rect.center_bottom() - vec2(0.0, 4.0),
                    if selected { palette.text } else { palette.muted },
                );
                ui.painter().text(at, Align2::CENTER_BOTTOM, name, theme::regular(11.5), ink);
                if tile.clicked() && !selected {
                    (part.pattern, part.form) = (pattern, None);
                }
            }
        });
    }
}

fn lattice(ui: &mut Ui, part: &mut Part, measures: Option<Measures>) {
    if let Some(mut form) = part.form() {
        let forms = [
            (Form::Skeletal, "Skeletal", "One network of struts, which drains best"),
            (Form::Sheet, "Sheet", "A thin wall between two labyrinths: stiffer, and needs more holes"),
        ];
        if widgets::options_row(ui, "Form", "Which side of the surface is solid", &mut form, &forms) {
            part.form = Some(form);
        }
    }
    let mut cell = part.cell[0];
    let number = Number::within("Cell size", Part::CELL, "The size of one period of the pattern");
    if number.slider(1.0..=30.0).show(ui, &mut cell) {
        // Cells that were stretched keep their shape.
        let (least, most) = (Part::CELL.min as f32, Part::CELL.max as f32);
        part.cell = part.cell.map(|size| (size / part.cell[0] * cell).clamp(least, most));
    }

    // The one that was set last is kept when the cell size changes, and the other follows.
    let (mut density, mut thickness) = measures.map_or((0.0, 0.0), |both| (both.density, both.thickness));
    match part.amount {
        Amount::Density(set) => density = set,
        Amount::Thickness(set) => thickness = set,
    }
    let by_density = matches!(part.amount, Amount::Density(_));
    let tip = "The share of the lattice's volume that is solid. Set it, and the thickness follows.";
    let number = Number::within("Density", Part::DENSITY, tip).decimals(1).slider(5.0..=80.0);
    if number.derived(!by_density).show(ui, &mut density) {
        part.amount = Amount::Density(density);
    }
    let tip = "A sheet's mean thickness, or a strut's diameter. Set it, and the density follows.";
    let number = Number::within("Thickness", Part::THICKNESS, tip).slider(0.1..=10.0);
    if number.derived(by_density).show(ui, &mut thickness) {
        part.amount = Amount::Thickness(thickness);
    }
    design::grade(ui, part, density);
}

fn wall(ui: &mut Ui, part: &mut Part) {
    let tip = "The solid skin, measured in 3D. 0 leaves the bare lattice.";
    if Number::new("Wall", "mm", 0.0..=Part::WALL.max, tip).slider(0.0..=8.0).show(ui, &mut part.wall) {
        part.wall = if part.wall > 0.0 { part.wall.max(Part::WALL.min as f32) } else { 0.0 };
    }
}

fn fillet(ui: &mut Ui, part: &mut Part) {
    if part.wall > 0.0 {
        let mut fillet = part.fillet();
        let tip = "The blend where the lattice meets the wall. It follows the wall until you set it.";
        let number = Number::within("Fillet", Part::FILLET, tip).slider(0.0..=4.0);
        if number.derived(part.fillet.is_none()).show(ui, &mut fillet) {
            part.fillet = Some(fillet);
        }
    }
}
