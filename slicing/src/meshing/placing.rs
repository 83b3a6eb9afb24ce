//! Moves the finished mesh to the user's coordinates, where no two of its vertices may be the same.
//!
//! An STL file holds only positions, so its readers would weld any that were.

use std::hash::BuildHasher;

use glam::{DVec3, Vec3};
use rustc_hash::{FxBuildHasher, FxHashSet};
use trabec_mesh::{Mesh, Model, scattered};

/// Beyond this many millimetres from the origin, single precision is too coarse for a lattice's details.
const FARTHEST: f64 = 512.0;
/// Each round of nudges parts nearly all that is left.
const MOST_ROUNDS: usize = 32;

/// What to add to model coordinates.
pub fn origin(model: &Model) -> DVec3 {
    if reach(model, model.centre) < FARTHEST { model.centre } else { DVec3::ZERO }
}

fn reach(model: &Model, origin: DVec3) -> f64 {
    (origin.abs() + model.bounds.size().as_dvec3() / 2.0).max_element()
}

/// The step of single precision at the far end of the placed model.
pub fn grain(model: &Model) -> f32 {
    ((reach(model, origin(model)) * 1.001).log2().ceil().exp2() as f32) * f32::EPSILON / 2.0
}

/// Positions become whole numbers of grains, so readers that weld with a tiny tolerance also keep them apart.
pub fn place(mesh: &mut Mesh, model: &Model) {
    let (origin, grain) = (origin(model), grain(model));
    // Adding this and taking it away rounds to whole grains.
    let rounder = f64::from(grain) * 1.5 * (1_u64 << 52) as f64;
    mesh.vertices
        .iter_mut()
        .for_each(|vertex| *vertex = (vertex.as_dvec3() + origin + rounder - rounder).as_vec3());
    for round in 0..MOST_ROUNDS {
        let mut crowded = doubles(&mesh.vertices);
        let is_flat = |&face: &usize| {
            let [a, b, c] = mesh.corners(face);
            (b - a).cross(c - a) == Vec3::ZERO
        };
        crowded.extend((0..mesh.triangles.len()).filter(is_flat).map(|face| mesh.triangles[face][round % 3]));
        if crowded.is_empty() {
            break;
        }
        for (index, vertex) in crowded.into_iter().enumerate() {
            mesh.vertices[vertex as usize] +=
                ((scattered(1 + index + 7 * round) - 0.5) * (4 + round) as f32).round() * grain;
        }
    }
}

/// The vertices that lie where an earlier one does. A table of bits first rules out nearly all.
fn doubles(vertices: &[Vec3]) -> Vec<u32> {
    let key = |vertex: &Vec3| vertex.to_array().map(f32::to_bits);
    let words = vertices.len().div_ceil(2).next_power_of_two();
    let bit = |vertex: &Vec3| {
        let hash = FxBuildHasher.hash_one(key(vertex)) as usize;
        ((hash / 32) & (words - 1), 1_u32 << (hash % 32))
    };
    let mut table = vec![[0_u32; 2]; words];
    for (word, bit) in vertices.iter().map(bit) {
        let [once, twice] = table[word];
        table[word] = [once | bit, twice | once & bit];
    }
    let mut taken = FxHashSet::default();
    let is_double = |(vertex, _): &(&Vec3, u32)| {
        let (word, bit) = bit(vertex);
        table[word][1] & bit != 0 && !taken.insert(key(vertex))
    };
    vertices.iter().zip(0..).filter(is_double).map(|(_, number)| number).collect()
}
