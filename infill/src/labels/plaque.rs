//! The size of the plaque that a label stands on in a bare lattice.
//!
//! A small one could hang between two struts, so it is deepened until it has a firm hold on them. Where
//! that would only follow a straight channel, it is widened instead.

use glam::{IVec2, Vec2};

use super::lettering::Lettering;
use super::msdf::places;
use super::relief::Relief;
use super::{Engraving, Label, LabelError, site};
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
/// In cells: how far it is deepened, and by how much its border grows at each of a few tries.
const DEEPEST: f32 = 0.4;
const WIDENING: f32 = 0.1;
const WIDENINGS: u8 = 4;
/// In capitals. It bounds the size of the image.
const WIDEST_BORDER: f32 = 3.0;

/// The label on the narrowest plaque that holds firmly, or else with a warning.
pub fn engrave(
    solid: &Solid,
    label: &Label,
    lettering: &Lettering,
    earlier: &[Engraving],
) -> Result<Engraving, LabelError> {
    let mut narrowest = site::engrave(solid, label, &lettering.bordered(BORDER), earlier)?;
    if narrowest.holds_firmly {
        return Ok(narrowest);
    }
    let same_size = Label { size: Some(narrowest.size), ..label.clone() };
    let borders =
        (1..=WIDENINGS).map(|step| BORDER + f32::from(step) * WIDENING * cell(solid) / narrowest.size);
    let mut wider = borders
        .take_while(|&border| border < WIDEST_BORDER)
        .map_while(|border| site::engrave(solid, &same_size, &lettering.bordered(border), earlier).ok());
    Ok(wider.find(|engraving| engraving.holds_firmly).unwrap_or_else(|| {
        let text = &label.text;
        narrowest
            .notes
            .push(format!("The label {text:?} has little hold on the lattice. Move it, or make it larger."));
        narrowest
    }))
}

fn cell(solid: &Solid) -> f32 {
    solid.infill.measures().map_or(0.0, |lattice| lattice.cell)
}

/// How far it reaches below the surface for letters of a given depth, and whether that gives a firm hold.
pub fn depth(solid: &Solid, relief: &Relief, letters: f32) -> (f32, bool) {
    let step = (letters + letters.max(BACKING)) / LAYERS as f32;
    // Whether the lattice is there, and how likely that was.
    let sample = |column: IVec2, layer: i32| {
        let place = (2 * (column + RIM) + 1) * (relief.spans.size - 1) / (2 * COLUMNS);
        let point = relief.point(place, relief.spans.at(place)?.height - (layer as f32 + 0.5) * step);
        let depth = solid.depth.as_ref().map_or(0.0, |depth| depth.sample(point));
        Some(Vec2::new((solid.infill.value(point, depth) < 0.0).into(), solid.infill.density(point, depth)))
    };
    let mut held = 0.0;
    for layers in 1..=LAYERS.max((DEEPEST * cell(solid) / step) as i32) {
        let columns = places(IVec2::splat(COLUMNS - 2 * RIM));
        let sums: Vec2 = columns.filter_map(|column| sample(column, layers - 1)).sum();
        held += sums.x;
        if layers >= LAYERS && held >= FIRM * sums.y * LAYERS as f32 {
            return (layers as f32 * step, true);
        }
    }
    (LAYERS as f32 * step, false)
}
