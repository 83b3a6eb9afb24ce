//! How finely an infill is sampled. Folds in it are found whatever the grid, but plain cubes are far quicker.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use trabec_infill::{CellMap, Extent, Form, Measures, Part, Pattern, Solid};
use trabec_mesh::{Bounds, scattered};

use super::contour::{Contour, Field, Fineness, Grid};

/// Samples are held to this share of the tolerance, which leaves room for what lies between them.
const AIM: f32 = 0.9;
/// The depth has a slight kink at every cell of its own grid, and needs more room.
const AIM_BY_DEPTH: f32 = 0.8;
/// The tolerance is at most these shares of the lattice's thinnest place and of the wall, so that
/// neither's two sides can meet.
const OF_THINNEST: f32 = 1.0 / 5.0;
const OF_WALL: f32 = 1.0 / 5.0;
/// Cubes of this share of a sheet's thickness seldom have an edge that passes right through it.
const OF_SHEET: f32 = 0.85;
/// No more cubes than this are laid along a cell for the sake of a feature whose size is only a guess.
const MOST_CUBES: f32 = 80.0;
/// A cell that is meshed just once can afford cubes this much finer, which gives its triangles more choice.
const FINER: f32 = 1.5;
const CELL_POLISHES: u32 = 40;
const MOST_IN_CELL: f32 = 1e8;
/// Keeps planes of nodes off the planes of symmetry, in cubes.
const SHIFT: Vec3 = Vec3::new(0.382, 0.271, 0.437);

pub struct Sizing<'a> {
    solid: &'a Solid,
    part: &'a Part,
    pub fineness: Fineness,
    /// No greater tolerance than this spends fewer triangles.
    pub loosest: f32,
}

impl<'a> Sizing<'a> {
    pub fn new(solid: &'a Solid, part: &'a Part, tolerance: f32) -> Self {
        let (wall, measures) = (solid.infill.wall(), solid.infill.measures());
        let (mut loosest, mut spacing, mut bend) = (f32::MAX, f32::MAX, f32::MAX);
        if wall > 0.0 {
            (loosest, spacing, bend) = (OF_WALL * wall, 1.5 * wall, 4.0 * wall.max(1.0));
        }
        if let Some(measures) = measures {
            let cell = Vec3::from(part.cell).min_element();
            loosest = loosest.min(OF_THINNEST * measures.thinnest.max(cell / MOST_CUBES / 5.0));
            (spacing, bend) = (spacing.min(resolving(part, &measures, cell)), bend.min(cell));
        }
        let (tolerance, size) = (tolerance.min(loosest), solid.model.bounds.size().max_element());
        // With cubes of this side, marching alone is about as close as the tolerance asks.
        spacing = spacing.min((tolerance * bend).sqrt());

        let step = (tolerance / 10.0).max(size * 64.0 * f32::EPSILON);
        Self {
            solid,
            part,
            fineness: Fineness {
                tolerance: tolerance * if solid.infill.depths().is_some() { AIM_BY_DEPTH } else { AIM },
                spacing,
                longest: Vec3::MAX,
                step,
                polishes: 1,
            },
            loosest,
        }
    }

    /// The infill's surface throughout a box.
    pub fn contour(&self, bounds: Bounds) -> Contour<'static> {
        let (Self { solid, part, .. }, spacing) = (self, self.fineness.spacing);
        let (extent, core) =
            (Extent::of(&solid.model, None), solid.infill.measures().map_or(0.0, |lattice| lattice.core));
        // Cells have their set size about halfway out, or where one goes round.
        let reach = if part.map == CellMap::Spherical { extent.from_centre } else { extent.from_axis };
        let full_size = (reach / 2.0).max(Vec3::from(part.cell).max_element() / TAU);
        let is_upright = part.map == CellMap::Cylindrical && part.cell_rotation[..2] == [0.0; 2];
        let local = |axis: usize, at: f32| {
            let from_middle = (at - part.cell_offset[axis]).abs();
            let radius =
                if part.map == CellMap::Spherical || is_upright { from_middle.max(core) } else { core };
            if core == 0.0 || is_upright && axis == 2 {
                spacing
            } else {
                spacing * (radius / full_size).min(1.0).sqrt()
            }
        };
        let room = Bounds { min: bounds.min - (2.0 + SHIFT) * spacing, max: bounds.max + 2.0 * spacing };
        Contour {
            field: Field::of_infill(self.solid),
            grid: Grid::over(room, local),
            fineness: self.fineness,
        }
    }

    /// One cell of a bare lattice, if that repeats along the axes and the model has room for a few.
    pub fn cell(&self) -> Option<Contour<'static>> {
        let (part, period, bounds) = (self.part, Vec3::from(self.part.cell), self.solid.model.bounds);
        let is_plain =
            self.solid.infill.wall() == 0.0 && part.grade.is_none() && part.map == CellMap::Cartesian;
        if !is_plain || bounds.size().element_product() < 4.0 * period.element_product() {
            return None;
        }
        let cubes = period / self.fineness.spacing;
        if cubes.element_product() > MOST_IN_CELL {
            return None;
        }
        let is_small = cubes.max_element() < MOST_CUBES;
        let cubes = (cubes * if is_small { FINER } else { 1.0 }).ceil();
        let spacing = period / cubes;
        // From half a cell beyond the model, so that copies of it do not start just outside a flat side.
        let first = bounds.min - period / 2.0;
        let first = first - (first / period).ceil() * period + SHIFT * spacing;
        let plane = |axis: usize, index: u32| first[axis] + period[axis] * (index as f32 / cubes[axis]);
        let planes = [0, 1, 2].map(|axis| (0..=cubes[axis] as u32).map(|index| plane(axis, index)).collect());
        let fineness = Fineness {
            longest: period / 3.0,
            polishes: if is_small { CELL_POLISHES } else { 1 },
            ..self.fineness
        };
        let contour =
            Contour { field: Field::of_infill(self.solid), grid: Grid { planes, wraps: true }, fineness };

        let points: Vec<Vec3> =
            (1..=1024).map(|index| bounds.min + scattered(index) * bounds.size()).collect();
        let in_cell: Vec<Vec3> =
            points.iter().map(|&point| point - ((point - first) / period).floor() * period).collect();
        let agree = |(a, b): (f32, f32)| (a - b).abs() < self.fineness.tolerance / 20.0;
        contour.values(&points).into_iter().zip(contour.values(&in_cell)).all(agree).then_some(contour)
    }
}

/// The side of the largest cubes in which the lattice is mostly smooth.
fn resolving(part: &Part, lattice: &Measures, cell: f32) -> f32 {
    let least = cell / MOST_CUBES;
    let material = match (part.pattern, part.form()) {
        (Pattern::Star, _) => (lattice.thinnest * (PI / part.star.points as f32).sin() / 4.0).max(least),
        (_, Some(Form::Sheet)) => (OF_SHEET * lattice.thinnest).max(least / 2.0),
        _ => (lattice.thinnest / 3.0).max(least),
    };
    material.min((lattice.narrowest_channel / 3.0).max(least)).min(cell / 12.0)
}
