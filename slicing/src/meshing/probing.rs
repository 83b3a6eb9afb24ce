//! Where triangles lie against boxes and points.

use std::ops::Range;

use glam::{DVec3, Vec3};
use trabec_mesh::{Bounds, Model};

/// For a triangle whose own box overlaps `bounds`: whether no other axis parts the two.
pub fn touches(corners: [Vec3; 3], bounds: Bounds) -> bool {
    let ([a, b, c], half) = (corners.map(|corner| corner - bounds.centre()), bounds.size() / 2.0);
    let meets_along = |axis: Vec3| {
        let (spread, reach) = (Vec3::new(axis.dot(a), axis.dot(b), axis.dot(c)), half.dot(axis.abs()));
        spread.min_element() <= reach && spread.max_element() >= -reach
    };
    let across = |edge: Vec3| Vec3::AXES.into_iter().all(|axis| meets_along(edge.cross(axis)));
    meets_along((b - a).cross(c - a)) && [b - a, c - b, a - c].into_iter().all(across)
}

/// Calls `each` with a point's index, a face above it, and 1 if that faces up or -1 if down.
///
/// No point may lie exactly under an edge.
pub fn for_faces_above(
    points: &[DVec3],
    faces: Range<u32>,
    corners: impl Fn(u32) -> [DVec3; 3],
    mut each: impl FnMut(usize, u32, i32),
) {
    if points.is_empty() {
        return;
    }
    let mut sorted: Vec<_> = points.iter().copied().zip(0..).collect();
    sorted.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
    for face in faces {
        let corners @ [a, b, c] = corners(face);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let strip = sorted[sorted.partition_point(|point| point.0.x < low.x)..].iter();
        let beside = strip.take_while(|point| point.0.x <= high.x);
        for &(point, index) in beside.filter(|point| (low.y..=high.y).contains(&point.0.y)) {
            let [a, b, c] = corners.map(|corner| corner - point);
            let weights = DVec3::new(b.cross(c).z, c.cross(a).z, a.cross(b).z);
            let sign = weights.x.signum();
            if (weights * sign).min_element() > 0.0 && weights.dot(DVec3::new(a.z, b.z, c.z)) * sign > 0.0 {
                each(index, face, sign as i32);
            }
        }
    }
}

/// Whether each point is inside a model. Points in rows should be kept off round numbers.
pub fn contains(model: &Model, points: &[DVec3]) -> Vec<bool> {
    let mut windings = vec![0; points.len()];
    let corners = |face: u32| model.mesh.corners(face as usize).map(Vec3::as_dvec3);
    for_faces_above(points, 0..model.mesh.triangles.len() as u32, corners, |point, _, sign| {
        windings[point] += sign
    });
    windings.into_iter().map(|winding| model.fill.is_inside(winding)).collect()
}

/// The point of a triangle that is nearest to another.
pub fn nearest_on(corners: [Vec3; 3], point: Vec3) -> Vec3 {
    let edges = [0, 1, 2].map(|i| (corners[i], corners[(i + 1) % 3] - corners[i]));
    let normal = edges[0].1.cross(edges[1].1);
    if edges.iter().all(|&(start, edge)| edge.cross(point - start).dot(normal) > 0.0) {
        return point - (point - corners[0]).project_onto(normal);
    }
    let on_edge = |(start, edge): (Vec3, Vec3)| {
        start
            + edge
                * ((point - start).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    };
    let nearer =
        |a: Vec3, b: Vec3| if a.distance_squared(point) <= b.distance_squared(point) { a } else { b };
    edges.map(on_edge).into_iter().fold(corners[0], nearer)
}
