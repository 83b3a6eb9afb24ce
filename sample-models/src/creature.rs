//! A rabbit-like body to stand in for a scanned figurine: a sphere pushed out into lobes.

use glam::{DVec3, Vec3, dvec3, vec3};
use trabec_mesh::Mesh;

use crate::shapes::globe;

const SIZE: Vec3 = vec3(80.0, 65.0, 100.0);

/// Each lobe's direction, its height, and the angle in radians at which it has fallen to 1/e.
const LOBES: [(DVec3, f64, f64); 9] = [
    (dvec3(0.72, 0.0, 0.7), 17.0, 0.42),   // head
    (dvec3(0.86, 0.0, 0.5), 6.0, 0.16),    // muzzle
    (dvec3(0.36, 0.25, 0.9), 30.0, 0.15),  // ears
    (dvec3(0.3, -0.26, 0.92), 32.0, 0.15), //
    (dvec3(-1.0, 0.0, -0.2), 8.0, 0.2),    // tail
    (dvec3(-0.4, 0.8, -0.4), 5.0, 0.45),   // haunches
    (dvec3(-0.4, -0.8, -0.4), 5.0, 0.45),  //
    (dvec3(0.75, 0.33, -0.6), 12.0, 0.2),  // paws
    (dvec3(0.75, -0.33, -0.6), 12.0, 0.2), //
];

/// 80 × 65 × 100 mm and about 200 ml, standing on the origin, with about as many triangles as asked for.
pub fn creature(triangles: usize) -> Mesh {
    let bands = ((triangles as f64 / 3.0).sqrt().round() as usize).max(3);
    let mut mesh = globe(1.0, bands, (triangles.div_ceil(2 * (bands - 1))).max(3));
    mesh.vertices.iter_mut().for_each(|vertex| *vertex = skin(vertex.as_dvec3()).as_vec3());
    let bounds = mesh.bounds();
    let base = bounds.centre().with_z(bounds.min.z);
    mesh.vertices.iter_mut().for_each(|vertex| *vertex = (*vertex - base) * SIZE / bounds.size());
    mesh
}

/// Where the ray from the body's centre leaves it.
fn skin(ray: DVec3) -> DVec3 {
    let lobe = |&(axis, height, width): &(DVec3, f64, f64)| {
        height * (-(ray.distance(axis.normalize()) / width).powi(3)).exp()
    };
    let fur = 0.4 * (17.0 * ray.x + 3.0 * ray.z).sin() * (19.0 * ray.y).cos() * (13.0 * ray.z).sin();
    let radius = 38.0 + LOBES.iter().map(lobe).sum::<f64>() + fur;
    // A smooth minimum with the distance to the ground flattens the underside.
    let towards_ground = (-ray.z).max(0.0) / 30.0;
    ray * (radius.powi(-12) + towards_ground.powi(12)).powf(-1.0 / 12.0)
}
