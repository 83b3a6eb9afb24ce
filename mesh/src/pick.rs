//! The face under the pointer. One ray is cast per click, so every triangle is simply tried.

use glam::Vec3;
use rayon::prelude::*;

use crate::Model;
use crate::mesh::CHUNK;

/// Where a ray meets the mesh, in model coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub point: Vec3,
    /// The face's outward unit normal.
    pub normal: Vec3,
    /// How far along the ray, in lengths of its direction.
    pub distance: f32,
}

impl Model {
    /// The first face that the ray meets, from either side.
    pub fn pick(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        let (from, along) = (origin.as_dvec3(), direction.as_dvec3());
        let hit = |triangle| {
            let [a, b, c] = self.mesh.corners(triangle).map(|corner| corner.as_dvec3() - from);
            // Two faces get exactly opposite values for the edge they share, so no ray slips between.
            let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|edge| edge.dot(along));
            if sides.iter().any(|&side| side < 0.0) && sides.iter().any(|&side| side > 0.0) {
                return None;
            }
            let normal = (b - a).cross(c - a).try_normalize()?;
            let distance = a.dot(normal) / along.dot(normal);
            (distance >= 0.0 && distance.is_finite()).then(|| Hit {
                point: (from + along * distance).as_vec3(),
                normal: normal.as_vec3(),
                distance: distance as f32,
            })
        };
        let triangles = (0..self.mesh.triangles.len()).into_par_iter().with_min_len(CHUNK);
        triangles.filter_map(hit).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
