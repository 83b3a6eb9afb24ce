//! The user's own holes: from a typed or clicked point to the nearest surface, and on to the cavity.

use glam::{DVec3, Vec3};
use trabec_infill::{Hole, Part, Purpose, Solid};

use super::bits::Bits;
use super::survey::Void;

/// The part's holes, square to the nearest surface and as deep as the wall.
///
/// This is quick. Planning then deepens each until it meets a void.
pub fn user_holes(solid: &Solid, part: &Part) -> Vec<Hole> {
    let hole = |(index, hole): (usize, &trabec_infill::UserHole)| {
        let radius = hole.size.unwrap_or(part.hole_size) / 2.0;
        let (outer, normal) = solid.snap(DVec3::from(hole.at) - solid.model.centre, radius)?;
        let inner = outer - normal * part.wall.max(radius / 2.0);
        Some(Hole { outer, inner, radius, purpose: Purpose::User(index) })
    };
    part.holes.iter().enumerate().filter_map(hole).collect()
}

/// Where a hole must end to meet one of the voids without coming out of `body` on the way. All in voxels.
///
/// It goes straight on unless it can meet one much sooner by leaning, up to 45°.
pub fn reach(hole: &Hole, voids: &[Void], body: &Bits) -> Option<Vec3> {
    let (direction, least) = (hole.inner - hole.outer).normalize_and_length();
    let (mut best, mut best_price) = (None, f32::INFINITY);
    for run in voids.iter().flat_map(|void| &void.runs) {
        let [first, last] = [run.start, run.end - 1].map(|x| run.pixel(x).as_vec3() + 0.5);
        // The run's point nearest to the wall's inner face, and then the one nearest to the axis there.
        let near = hole.inner.clamp(first, last);
        let point = (hole.outer + direction * (near - hole.outer).dot(direction)).clamp(first, last);
        let along = (point - hole.outer).dot(direction);
        let on_axis = hole.outer + direction * along;
        let lean = (point.distance(on_axis) - hole.radius / 2.0).max(0.0);
        let price = along.abs() + 4.0 * lean;
        if along <= lean || price >= best_price {
            continue;
        }
        let inner = if lean > 0.0 { point } else { hole.outer + direction * along.max(least) };
        let steps = inner.distance(hole.outer) as u32;
        if (2..steps).all(|step| body.at(hole.outer.move_towards(inner, step as f32))) {
            (best, best_price) = (Some(inner), price);
        }
    }
    best
}
