//! The user's own holes: from a typed or clicked point to the nearest surface, and on to the cavity.

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use trabec_infill::{Hole, Part, Purpose, Solid};

use super::bits::Bits;
use super::survey::Void;

/// The part's holes, square to the nearest surface and as deep as the wall.
///
/// This is quick. Planning then deepens each until it meets a void.
pub fn user_holes(solid: &Solid, part: &Part) -> Vec<Hole> {
    let hole = |(index, hole): (usize, &trabec_infill::UserHole)| {
        let radius = hole.size.unwrap_or(part.hole_size) / 2.0;
        let (outer, normal) = snap(solid, DVec3::from(hole.at) - solid.model.centre, radius)?;
        let inner = outer - normal * part.wall.max(radius / 2.0);
        Some(Hole { outer, inner, radius, purpose: Purpose::User(index) })
    };
    part.holes.iter().enumerate().filter_map(hole).collect()
}

/// The nearest point of the model's surface, and its outward direction averaged under a hole.
fn snap(solid: &Solid, point: DVec3, radius: f32) -> Option<(Vec3, Vec3)> {
    let mesh = &solid.model.mesh;
    let triangles = || (0..mesh.triangles.len()).into_par_iter().with_min_len(1 << 14);
    let corners = |triangle| mesh.corners(triangle).map(Vec3::as_dvec3);
    // A face inside another body is no surface.
    let buried = |place: DVec3| {
        solid.depth.as_ref().is_some_and(|depth| depth.sample(place.as_vec3()) > solid.infill.wall() / 2.0)
    };
    let places = triangles().map(|triangle| nearest_point(corners(triangle), point));
    let away = |place: &DVec3| place.distance_squared(point);
    let outer = places.filter(|&place| !buried(place)).min_by(|a, b| away(a).total_cmp(&away(b)))?;

    let reach = f64::from(radius) / 2.0;
    let facing = |triangle| {
        let [a, b, c] = corners(triangle);
        let place = nearest_point([a, b, c], outer);
        (place.distance(outer) < reach && !buried(place))
            .then(|| (b - a).cross(c - a).clamp_length_max(reach * reach))
    };
    let facings: Vec<DVec3> = triangles().filter_map(facing).collect();
    // The two sides of a thin plate cancel out.
    let normal = facings.iter().sum::<DVec3>().try_normalize().or_else(|| facings.first()?.try_normalize());
    Some((outer.as_vec3(), normal.unwrap_or(DVec3::Z).as_vec3()))
}

fn nearest_point([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return point - (point - a).project_onto(normal);
    }
    let on_edge = |(from, to): (DVec3, DVec3)| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
        from.lerp(to, share.clamp(0.0, 1.0))
    };
    let nearer =
        |a: DVec3, b: DVec3| if a.distance_squared(point) <= b.distance_squared(point) { a } else { b };
    let [first, second, third] = edges.map(on_edge);
    nearer(nearer(first, second), third)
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
