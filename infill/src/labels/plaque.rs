//! The size of the plaque that a label stands on in a bare lattice.
//!
//! A small one could hang between two struts, so it is deepened until it has a firm hold on them.

use glam::{IVec2, Vec2};

use super::msdf::places;
use super::relief::Relief;
use crate::Solid;

/// In capitals: the border round the text, which is also the radius of the corners.
pub const BORDER: f32 = 0.35;
/// In millimetres: the least material behind the letters.
const BACKING: f32 = 1.0;
/// Samples along each side, where the outermost are left out as a hold on the rim would be weak.
const COLUMNS: i32 = 24;
const RIM: i32 = 2;
/// Samples down to the least depth.
const LAYERS: i32 = 4;
/// The share that will do, of the lattice that a plaque of the least depth holds on average.
const FIRM: f32 = 0.75;

/// How far it reaches below the surface, for letters of a given depth.
pub fn depth(solid: &Solid, relief: &Relief, letters: f32) -> f32 {
    let step = (letters + letters.max(BACKING)) / LAYERS as f32;
    let cell = solid.infill.measures().map_or(0.0, |lattice| lattice.cell);
    // Whether the lattice is there, and how likely that was.
    let sample = |column: IVec2, layer: i32| {
        let place = (2 * (column + RIM) + 1) * (relief.spans.size - 1) / (2 * COLUMNS);
        let point = relief.point(place, relief.spans.at(place)?.height - (layer as f32 + 0.5) * step);
        let depth = solid.depth.as_ref().map_or(0.0, |depth| depth.sample(point));
        Some(Vec2::new((solid.infill.value(point, depth) < 0.0).into(), solid.infill.density(point, depth)))
    };
    let (mut held, mut layers) = (0.0, 0);
    loop {
        let columns = places(IVec2::splat(COLUMNS - 2 * RIM));
        let sums: Vec2 = columns.filter_map(|column| sample(column, layers)).sum();
        (held, layers) = (held + sums.x, layers + 1);
        let depth = layers as f32 * step;
        if layers >= LAYERS && (held >= FIRM * sums.y * LAYERS as f32 || depth >= cell) {
            return depth;
        }
    }
}
