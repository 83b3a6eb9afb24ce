//! How finely an infill is sampled: closely enough to miss no sheet, strut or channel, and no more so.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use trabec_infill::{CellMap, Extent, Form, Measures, Part, Pattern, Solid};
use trabec_mesh::{Bounds, scattered};

use super::DEFAULT_TOLERANCE;
use super::contour::{Contour, Field, Fineness, Grid, Joined};

/// Samples are held to this share of the tolerance, which leaves room for what lies between them.
const AIM: f32 = 0.9;
/// The tolerance is at most these shares of the lattice's thinnest place and of the wall, so that
/// neither's two sides can meet.
const OF_THINNEST: f32 = 1.0 / 5.0;
const OF_WALL: f32 = 1.0 / 5.0;
/// Needles are sharper still, but the tolerance is not tightened further for them.
const SHARPEST: f32 = 0.25;
/// Round maps narrow their cells towards the middle. The spherical one also shears them by this much.
const SHEAR: f32 = 1.3;
/// Cubes are this much smaller where struts meet a wall or each other, in crevices that narrow to nothing.
const FOR_CREVICES: f32 = 0.6;
/// A pillar's tip may run beside a wall for its whole height, with a slit between them.
const FOR_SLITS: f32 = 0.3;
const SEARCHED_OF_SIZE: f32 = 2e-4;
/// No more cubes than this are laid along a cell for the sake of a feature whose size is only a guess.
const MOST_CUBES: f32 = 80.0;
/// A cell that is meshed just once can afford cubes this much finer, which gives its triangles more choice.
const FINER: f32 = 1.5;
const CELL_POLISHES: u32 = 20;
const MOST_IN_CELL: f32 = 1e8;
/// Keeps planes of nodes off the planes of symmetry, in cubes.
const SHIFT: Vec3 = Vec3::new(0.382, 0.271, 0.437);

pub struct Sizing<'a> {
    solid: &'a Solid,
    part: &'a Part,
    pub fineness: Fineness,
    /// How far the surface may stray where it has no sharp tip.
    pub leeway: f32,
    /// No greater tolerance than this spends fewer triangles.
    pub loosest: f32,
}

impl<'a> Sizing<'a> {
    pub fn new(solid: &'a Solid, part: &'a Part, tolerance: f32) -> Self {
        let (wall, measures) = (solid.infill.wall(), solid.infill.measures());
        let (mut loosest, mut spacing, mut bend) = (f32::MAX, f32::MAX, f32::MAX);
        let is_thin = part.pattern == Pattern::Star || part.form() == Some(Form::Sheet) && wall == 0.0;
        let joined = if is_thin { Joined::Solid } else { Joined::Empty };
        let closer = match part.pattern {
            Pattern::Star if wall > 0.0 => FOR_SLITS,
            Pattern::Octet => FOR_CREVICES,
            _ if wall > 0.0 => FOR_CREVICES,
            _ => 1.0,
        };
        if wall > 0.0 {
            (loosest, spacing, bend) = (OF_WALL * wall, 1.5 * wall, 4.0 * wall.max(1.0));
        }
        if let Some(measures) = measures {
            let cell = Vec3::from(part.cell).min_element();
            loosest = loosest.min(OF_THINNEST * measures.thinnest.max(cell / MOST_CUBES / 5.0));
            (spacing, bend) = (spacing.min(resolving(part, &measures, cell, joined, closer)), bend.min(cell));
        }
        let (tolerance, size) = (tolerance.min(loosest), solid.model.bounds.size().max_element());
        // With cubes of this side, marching alone is about as close as the tolerance asks.
        // A loose tolerance does not make crevices any wider, so a small model is searched as closely as usual.
        let searched = if wall > 0.0 {
            tolerance.min(DEFAULT_TOLERANCE.max(size * SEARCHED_OF_SIZE))
        } else {
            tolerance
        };
        spacing = spacing.min((searched * bend).sqrt() * closer);

        let step = (tolerance / 10.0).max(size * 64.0 * f32::EPSILON);
        Self {
            solid,
            part,
            fineness: Fineness {
                tolerance: AIM * tolerance * bluntness(part),
                spacing,
                longest: Vec3::MAX,
                step,
                polishes: 1,
                joined,
            },
            leeway: AIM * tolerance,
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
                spacing * (radius / full_size).min(1.0)
            }
        };
        let room = Bounds { min: bounds.min - (2.0 + SHIFT) * spacing, max: bounds.max + 2.0 * spacing };
        Contour { field: self.field(), grid: Grid::over(room, local), fineness: self.fineness }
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
        let contour = Contour { field: self.field(), grid: Grid { planes, wraps: true }, fineness };

        let points: Vec<Vec3> =
            (1..=1024).map(|index| bounds.min + scattered(index) * bounds.size()).collect();
        let in_cell: Vec<Vec3> =
            points.iter().map(|&point| point - ((point - first) / period).floor() * period).collect();
        let agree = |(a, b): (f32, f32)| (a - b).abs() < self.fineness.tolerance / 20.0;
        contour.values(&points).into_iter().zip(contour.values(&in_cell)).all(agree).then_some(contour)
    }

    fn field(&self) -> Field<'static> {
        Field::of_infill(self.solid, self.part, 2.0 * self.fineness.spacing)
    }
}

/// A facet across a sharp tip lies near both its sides, though far from the tip itself. This is the one
/// distance over the other.
fn bluntness(part: &Part) -> f32 {
    if part.pattern == Pattern::Star { part.star.tip_to_notch().normalize().y.max(SHARPEST) } else { 1.0 }
}

/// The side of the largest cubes that find the lattice's topology.
fn resolving(part: &Part, lattice: &Measures, cell: f32, joined: Joined, closer: f32) -> f32 {
    let least = cell / MOST_CUBES;
    // No empty nodes that are joined may lie on the two sides of a sheet: along an edge, or across a side.
    let sheet = lattice.thinnest * if joined == Joined::Solid { 0.85 } else { 0.65 };
    let material = match (part.pattern, part.form()) {
        (Pattern::Star, _) => (lattice.thinnest * (PI / part.star.points as f32).sin() / 4.0).max(least),
        (Pattern::Formula, Some(Form::Sheet)) => sheet.max(least / 2.0),
        (_, Some(Form::Sheet)) => sheet,
        _ => (closer * lattice.thinnest / 3.0).max(least),
    };
    let shear = if part.map == CellMap::Spherical { SHEAR } else { 1.0 };
    material.min((lattice.narrowest_channel / 3.0).max(least)).min(cell / 12.0) / shear
}
