//! True depths, computed slowly and simply.

use glam::{DVec3, Vec3};
use trabec_mesh::Mesh;

/// How far inside each face of a box a point is.
pub fn box_faces(min: Vec3, max: Vec3, point: Vec3) -> [f32; 6] {
    let (low, high) = (point - min, max - point);
    [low.x, low.y, low.z, high.x, high.y, high.z]
}

/// The depth within a union of boxes: the distance to the nearest empty block of the grid that their
/// faces make.
pub fn depth_in_boxes(boxes: &[(Vec3, Vec3)]) -> impl Fn(Vec3) -> f32 {
    let spans = |axis: usize| {
        let mut faces: Vec<_> = boxes.iter().flat_map(|(min, max)| [min[axis], max[axis]]).collect();
        faces.extend([-1e4, 1e4]);
        faces.sort_by(f32::total_cmp);
        faces.dedup();
        faces.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>()
    };
    let mut empty = Vec::new();
    for x in spans(0) {
        for y in spans(1) {
            empty.extend(spans(2).iter().map(|z| (Vec3::new(x.0, y.0, z.0), Vec3::new(x.1, y.1, z.1))));
        }
    }
    empty.retain(|&(low, high)| {
        !boxes.iter().any(|&(min, max)| low.cmpge(min).all() && high.cmple(max).all())
    });
    move |point| {
        empty.iter().map(|&(low, high)| point.distance(point.clamp(low, high))).fold(f32::MAX, f32::min)
    }
}

/// The depth within a mesh that has no buried faces, from every triangle and the solid angle of each.
pub fn brute_force(mesh: &Mesh, point: Vec3) -> f32 {
    let (mut nearest, mut angle) = (f64::MAX, 0.0);
    for triangle in 0..mesh.triangles.len() {
        let [a, b, c] = mesh.corners(triangle).map(|corner| (corner - point).as_dvec3());
        let (edges, normal) = ([(a, b), (b, c), (c, a)], (b - a).cross(c - a).normalize());
        let to_edge =
            |(p, q): (DVec3, DVec3)| p.lerp(q, (p.dot(p - q) / p.distance_squared(q)).clamp(0.0, 1.0));
        nearest = edges.iter().fold(nearest, |nearest, &edge| nearest.min(to_edge(edge).length()));
        if edges.iter().all(|(p, q)| p.cross(*q).dot(normal) >= 0.0) {
            nearest = nearest.min(a.dot(normal).abs());
        }
        let [a, b, c] = [a, b, c].map(DVec3::normalize);
        angle += 2.0 * a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a));
    }
    (if angle.abs() > std::f64::consts::TAU { nearest } else { -nearest }) as f32
}
