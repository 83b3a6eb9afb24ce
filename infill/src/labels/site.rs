//! Where a label goes and how large it is: a coarse relief shows where the surface is smooth, and
//! a table of running sums tests any rectangle of it at once.

use std::f32::consts::PI;
use std::iter::successors;

use glam::{DVec3, IVec2, Vec2};
use strum::VariantArray;

use super::engraving::{LEAST_LEGIBLE, STEEPEST};
use super::lettering::Lettering;
use super::msdf::{Image, places};
use super::relief::Relief;
use super::sheet::Sheet;
use super::wrap::wrapping;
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
/// Radians round a curve: the most that text takes, and as much as can be read without turning the part.
const LONGEST_ARC: f32 = PI * 5.0 / 3.0;
const ARC_IN_VIEW: f32 = PI * 3.0 / 4.0;
/// The share of its radius by which the surface may stand off a bent sheet. Letters widen by as much.
const MOST_OFF_RADIUS: f32 = 0.2;
/// The cosine of the angle by which wrapped text may face away from its side.
const FACING: f32 = 0.8;

pub fn engrave(
    solid: &Solid,
    label: &Label,
    lettering: &Lettering,
    earlier: &[Engraving],
) -> Result<Engraving, LabelError> {
    let no_room = || LabelError::NoRoom { text: label.text.clone() };
    let bounds = solid.model.bounds;
    let wanted = label.size.unwrap_or(bounds.size().length().clamp(24.0, 80.0).round() / 8.0);
    let slope = if label.size.is_some() { STEEPEST } else { GENTLE };
    // A plaque's border is clearance enough.
    let clearance = if label.size.is_some() || solid.is_bare() { 0.0 } else { CLEARANCE };
    let reach = |size: f32| lettering.reach(size) + clearance * size;
    let largest_in = |room: &Room| {
        let smaller = |size: &f32| Some((size * 9.4).floor() / 10.0);
        let sizes = successors(Some(wanted), smaller).take_while(|&size| Label::SIZE.check(size).is_ok());
        let goes_round = |&size: &f32| {
            let may_shrink = label.size.is_none() && smaller(&size) >= Some(LEAST_LEGIBLE);
            2.0 * lettering.reach(size).x * room.sheet.bend
                < if may_shrink { ARC_IN_VIEW } else { LONGEST_ARC }
        };
        let sites = sizes.filter(goes_round).filter_map(|size| Some((size, room.site(reach(size))?)));
        sites.take(MOST_TRIES).find_map(|(size, sheet)| Engraving::new(solid, label, lettering, sheet, size))
    };
    // Wrapped where the surface is round, unless flat text can be larger.
    let best_on = |sheet: Sheet, span: Vec2, taken: &[Engraving]| {
        let room = Room::new(solid, sheet, span, slope, taken);
        let flat = largest_in(&room);
        let height = |size| reach(size).with_x(size);
        let seed = room
            .site(height(flat.as_ref().map_or(Label::SIZE.min as f32, |flat| flat.size)))
            .unwrap_or(sheet);
        let wrapped = wrapping(&solid.model, seed, reach(wanted).x).and_then(|bent| {
            let level = bent.slid(Vec2::Y * (sheet.centre - bent.centre).dot(bent.axes.y_axis));
            let play = if sheet.outermost { 0.5 / bent.bend } else { 0.0 };
            let round = (reach(wanted).x + play).min(0.95 * PI / bent.bend);
            largest_in(&Room::new(solid, level, span.with_x(round), slope, taken))
        });
        let faces_the_same_way = |engraving: &Engraving| engraving.outward().dot(sheet.axes.z_axis) > FACING;
        [flat, wrapped.filter(faces_the_same_way)]
            .into_iter()
            .flatten()
            .max_by(|a, b| a.size.total_cmp(&b.size))
    };
    let on_side = |side: Side| {
        let sheet = Sheet::facing(side.outward(), bounds.centre(), label.turn, true);
        best_on(sheet, (sheet.axes.transpose().abs() * bounds.size() / 2.0).truncate(), earlier)
    };

    let found = match label.at {
        Some(Place::Side(side)) => on_side(side),
        Some(Place::Spot(spot)) => {
            let (centre, out) =
                solid.snap(DVec3::from(spot) - solid.model.centre, wanted / 4.0).ok_or_else(no_room)?;
            best_on(Sheet::facing(out, centre, label.turn, false), reach(wanted), &[])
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
                found.extend(on_side(side).map(|mut engraving| {
                    engraving.chosen_side = Some(side);
                    engraving
                }));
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
    sheet: Sheet,
    spacing: f32,
    middle: IVec2,
    /// How many rays to the left of and below each place are unfit to write on.
    flaws: Image<i32>,
}

impl Room {
    fn new(solid: &Solid, sheet: Sheet, reach: Vec2, slope: f32, taken: &[Engraving]) -> Self {
        let spacing = reach.max_element().max(1e-3) / RAYS;
        let middle = (reach / spacing).ceil().as_ivec2() + 1;
        let relief = Relief::new(&solid.model, sheet, spacing, 2 * middle + 1);
        let mut flaws = Image::from_fn(relief.spans.size + 1, |_| 0);
        for (place, span) in places(relief.spans.size).zip(&relief.spans.texels) {
            let height = span.map_or(0.0, |span| span.height);
            let is_flaw = relief.rise(place) > slope * spacing
                || (height * sheet.bend).abs() > MOST_OFF_RADIUS
                || taken
                    .iter()
                    .any(|other| other.is_near(relief.point(place, height), CLEARANCE * other.size));
            let index = flaws.index(place + 1);
            flaws.texels[index] =
                i32::from(is_flaw) + flaws.at(place + IVec2::X) + flaws.at(place + IVec2::Y)
                    - flaws.at(place);
        }
        Self { sheet, spacing, middle, flaws }
    }

    /// The sheet, slid as little as gives room. One at a spot stays there.
    fn site(&self, reach: Vec2) -> Option<Sheet> {
        let (reach, flaws) = ((reach / self.spacing).ceil().as_ivec2(), &self.flaws);
        let play = self.middle - reach;
        let play = if self.sheet.outermost { play } else { play.min(IVec2::ZERO) };
        let is_clear = |shift: &IVec2| {
            let (low, end) = (self.middle + shift - reach, self.middle + shift + reach + 1);
            flaws.at(end) + flaws.at(low) == flaws.at(low.with_x(end.x)) + flaws.at(low.with_y(end.y))
        };
        let shifts = places(2 * play + 1).map(|place| place - play);
        // Sliding up or down keeps it centred on a symmetrical model, and a later label is read after an earlier.
        let effort =
            |shift: &IVec2| (shift * IVec2::new(3, 1) + IVec2::new(-1, 1) * shift.abs() / 8).length_squared();
        Some(self.sheet.slid(shifts.filter(is_clear).min_by_key(effort)?.as_vec2() * self.spacing))
    }
}
