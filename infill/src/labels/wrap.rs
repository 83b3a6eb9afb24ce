//! Whether a line of text runs round a curve, and if so the cylinder that it should wrap.

use glam::{IVec2, Mat3, Vec2};
use trabec_mesh::Model;

use super::relief::Relief;
use super::sheet::Sheet;

/// To each side of the middle.
const RAYS: i32 = 128;
/// The profile is followed until it is this steep.
const STEEPEST: f32 = 1.5;
/// Radians. Over a shorter arc, projection stretches no letter by more than 2%.
const LEAST_ARC: f32 = 0.4;
/// How far the profile may stray from the arc, as a share of the arc's own height. A flat face
/// with rounded edges strays by most of it, and a ridge between two faces by a quarter.
const ROUNDNESS: f32 = 0.2;

/// The bent sheet that follows the surface for `reach` to the left and right of a flat one's centre.
pub fn wrapping(model: &Model, flat: Sheet, reach: f32) -> Option<Sheet> {
    let spacing = reach.min(model.bounds.size().length() / 2.0) / RAYS as f32;
    let relief = Relief::new(model, flat, spacing, IVec2::new(2 * RAYS + 1, 1));
    let point = |ray: i32| {
        let span = relief.spans.at(IVec2::new(RAYS + ray, 0))?;
        Some(Vec2::new(ray as f32 * spacing, span.height))
    };
    let middle = point(0)?;
    let [left, right] = [-1, 1].map(|way| {
        let onward = (0..RAYS).map_while(|ray| {
            let (here, next) = (point(way * ray)?, point(way * (ray + 1))?);
            ((next.y - here.y).abs() < STEEPEST * spacing).then_some(next)
        });
        onward.collect::<Vec<_>>()
    });

    // The circle through the middle and the two ends.
    let (a, b) = (*left.last()? - middle, *right.last()? - middle);
    let axis = (a.perp() * b.length_squared() - b.perp() * a.length_squared()) / (2.0 * a.perp_dot(b));
    let (radius, arc) = (axis.length(), (b - axis).angle_to(a - axis).abs());
    let allowed = ROUNDNESS * radius * (1.0 - (arc / 2.0).cos());
    let is_round =
        left.iter().chain(&right).all(|point| (point.distance(middle + axis) - radius).abs() < allowed);
    (axis.y < 0.0 && arc > LEAST_ARC && is_round).then(|| Sheet {
        axes: flat.axes * Mat3::from_rotation_y((-axis.x).atan2(-axis.y)),
        centre: flat.centre + flat.axes.z_axis * middle.y,
        bend: radius.recip(),
        ..flat
    })
}
