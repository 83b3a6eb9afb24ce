//! Normals for shading: smooth where the mesh is smooth, and sharp at its creases.
//!
//! A corner's normal is the sum over the faces round its vertex that nearly agree with its own face.
//! Weighting by area keeps a large flat face flat up to the small fillet beside it.

use glam::{UVec3, UVec4, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use trabec_mesh::Mesh;

/// The cosine of the sharpest bend that is shaded as smooth: 32°.
const CREASE: f32 = 0.848;

/// Only this many of a vertex's faces are consulted, so that the hub of a fan does not take quadratic time.
const MOST_FACES: usize = 64;

/// The three normals of each triangle, packed as `unpack_normal` in `surface.wgsl` reads them.
pub fn corner_normals(mesh: &Mesh) -> Vec<UVec4> {
    let faces: Vec<(Vec3, f32)> = (0..mesh.triangles.len())
        .into_par_iter()
        .map(|triangle| {
            let [a, b, c] = mesh.corners(triangle);
            (b - a).cross(c - a).normalize_and_length()
        })
        .collect();
    let (starts, round_vertices) = faces_round_vertices(mesh);
    let corner = |own: Vec3, vertex: u32| {
        let round = &round_vertices[starts[vertex as usize] as usize..starts[vertex as usize + 1] as usize];
        let consulted =
            round.iter().step_by(round.len().div_ceil(MOST_FACES)).map(|&face| faces[face as usize]);
        let smooth = consulted.filter(|(normal, _)| normal.dot(own) > CREASE);
        packed(smooth.map(|(normal, area)| normal * area).sum::<Vec3>().normalize_or(own))
    };
    mesh.triangles
        .par_iter()
        .zip(&faces)
        .map(|(vertices, face)| UVec3::from(vertices.map(|vertex| corner(face.0, vertex))).extend(0))
        .collect()
}

/// Where each vertex's faces start in one list, and that list.
fn faces_round_vertices(mesh: &Mesh) -> (Vec<u32>, Vec<u32>) {
    let corners = mesh.triangles.as_flattened();
    let mut starts = vec![0; mesh.vertices.len() + 1];
    corners.iter().for_each(|&vertex| starts[vertex as usize] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    // Filling each vertex's share from its end leaves `starts` at its start.
    let mut faces = vec![0; corners.len()];
    for (corner, &vertex) in corners.iter().enumerate() {
        starts[vertex as usize] -= 1;
        faces[starts[vertex as usize] as usize] = corner as u32 / 3;
    }
    (starts, faces)
}

fn packed(normal: Vec3) -> u32 {
    let point = normal / normal.abs().element_sum();
    let square = if point.z < 0.0 { (Vec2::ONE - point.yx().abs()).copysign(point.xy()) } else { point.xy() };
    bytemuck::cast((square * f32::from(i16::MAX)).as_i16vec2().to_array())
}
