//! Where a label goes and how large it is: a coarse relief shows where the surface is smooth, and
//! a table of running sums tests any rectangle of it at once.

use std::iter::successors;

use glam::{DVec3, IVec2, Vec2, Vec3};
use strum::VariantArray;

use super::engraving::{LEAST_LEGIBLE, STEEPEST};
use super::lettering::Lettering;
use super::msdf::{Image, places};
use super::relief::{Plane, Relief};
use super::{Engraving, Label, LabelError, Place, Side};
use crate::Solid;

/// From the middle of the coarse relief to its farther edge.
const RAYS: f32 = 128.0;
/// A label of no set size keeps to gentler slopes than it must, and this many capitals from any edge.
const GENTLE: f32 = 0.9;
const CLEARANCE: f32 = 0.3;
/// An earlier side is taken if it holds this share of the size that the best one does.
const NEARLY: f32 = 0.7;
/// How often the fine relief may find a flaw that the coarse one missed.
const MOST_TRIES: usize = 12;

pub fn engrave(
    solid: &Solid,
    label: &Label,
    lettering: &Lettering,
    earlier: &[Engraving],
) -> Result<Engraving, LabelError> {
    let no_room = || LabelError::NoRoom { text: label.text.clone() };
    let bounds = solid.model.bounds;
    let wanted = label.size.unwrap_or(bounds.size().length().clamp(24.0, 80.0).round() / 8.0);
    let (slope, clearance) = if label.size.is_some() { (STEEPEST, 0.0) } else { (GENTLE, CLEARANCE) };
    let reach = |size: f32| lettering.reach(size) + clearance * size;
    let largest_in = |room: Room| {
        let smaller = |size: &f32| Some((size * 9.4).floor() / 10.0);
        let sizes = successors(Some(wanted), smaller).take_while(|&size| Label::SIZE.check(size).is_ok());
        let sites = sizes.filter_map(|size| Some((size, room.site(reach(size))?)));
        sites.take(MOST_TRIES).find_map(|(size, plane)| Engraving::new(solid, label, lettering, plane, size))
    };
    let on_side = |side: Side| {
        let plane = Plane::facing(side.outward(), bounds.centre(), label.turn, true);
        let reach = (plane.axes.transpose().abs() * bounds.size() / 2.0).truncate();
        largest_in(Room::new(solid, plane, reach, slope, earlier))
    };

    let found = match label.at {
        Some(Place::Side(side)) => on_side(side),
        Some(Place::Spot(spot)) => {
            let (centre, out) =
                solid.snap(DVec3::from(spot) - solid.model.centre, wanted / 4.0).ok_or_else(no_room)?;
            largest_in(Room::new(
                solid,
                Plane::facing(out, centre, label.turn, false),
                reach(wanted),
                slope,
                &[],
            ))
        }
        None => {
            let enough = |best: f32| if label.size.is_some() { best } else { NEARLY * best };
            let mut found: Vec<Engraving> = Vec::new();
            for &side in Side::VARIANTS {
                // The first layers are overexposed, so anything legible elsewhere beats the bottom.
                let least =
                    label.size.unwrap_or(if side == Side::Bottom { LEAST_LEGIBLE } else { enough(wanted) });
                if found.iter().any(|engraving| engraving.size >= least) {
                    break;
                }
                found.extend(on_side(side));
            }
            let best = found.iter().map(|engraving| engraving.size).fold(0.0, f32::max);
            found.into_iter().find(|engraving| engraving.size >= enough(best))
        }
    };
    match (found.ok_or_else(no_room)?, label.size) {
        (found, Some(asked)) if found.size < asked => {
            Err(LabelError::TooLarge { text: label.text.clone(), asked, fits: found.size })
        }
        (found, _) => Ok(found),
    }
}

struct Room {
    plane: Plane,
    spacing: f32,
    middle: IVec2,
    /// How many rays to the left of and below each place are unfit to write on.
    flaws: Image<i32>,
}

impl Room {
    fn new(solid: &Solid, plane: Plane, reach: Vec2, slope: f32, taken: &[Engraving]) -> Self {
        let spacing = reach.max_element().max(1e-3) / RAYS;
        let middle = (reach / spacing).ceil().as_ivec2() + 1;
        let relief = Relief::new(&solid.model, plane, spacing, 2 * middle + 1);
        let to_model = relief.to_grid.inverse();
        let mut flaws = Image::from_fn(relief.spans.size + 1, |_| 0);
        for (place, span) in places(relief.spans.size).zip(&relief.spans.texels) {
            let point =
                to_model.transform_point3(place.as_vec2().extend(span.map_or(0.0, |span| span.height)));
            let is_flaw = relief.rise(place) > slope * spacing
                || taken.iter().any(|other| other.is_near(point, CLEARANCE * other.size));
            let index = flaws.index(place + 1);
            flaws.texels[index] =
                i32::from(is_flaw) + flaws.at(place + IVec2::X) + flaws.at(place + IVec2::Y)
                    - flaws.at(place);
        }
        Self { plane, spacing, middle, flaws }
    }

    /// The plane, slid as little as gives room. One at a spot stays there.
    fn site(&self, reach: Vec2) -> Option<Plane> {
        let (reach, flaws) = ((reach / self.spacing).ceil().as_ivec2(), &self.flaws);
        let play = self.middle - reach;
        let play = if self.plane.outermost { play } else { play.min(IVec2::ZERO) };
        let is_clear = |shift: &IVec2| {
            let (low, end) = (self.middle + shift - reach, self.middle + shift + reach + 1);
            flaws.at(end) + flaws.at(low) == flaws.at(low.with_x(end.x)) + flaws.at(low.with_y(end.y))
        };
        let shifts = places(2 * play + 1).map(|place| place - play);
        // Sliding up or down keeps it centred on a symmetrical model.
        let shift =
            shifts.filter(is_clear).min_by_key(|shift| (shift * IVec2::new(2, 1)).length_squared())?;
        let slide: Vec3 = self.plane.axes * (shift.as_vec2() * self.spacing).extend(0.0);
        Some(Plane { centre: self.plane.centre + slide, ..self.plane })
    }
}
