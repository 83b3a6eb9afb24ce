//! Moves the finished mesh to the user's coordinates, where no two of its vertices may be the same.
//!
//! An STL file holds only positions, so its readers would weld any that were.

use glam::{DVec3, IVec3, Vec3};
use rustc_hash::FxHashSet;
use trabec_mesh::Model;

/// Beyond this many millimetres from the origin, single precision is too coarse for a lattice's details.
const FARTHEST: f64 = 512.0;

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
pub fn place(vertices: &mut [Vec3], model: &Model) {
    let (origin, grain) = (origin(model), grain(model));
    let mut taken = FxHashSet::with_capacity_and_hasher(vertices.len(), Default::default());
    for vertex in vertices {
        let mut place = ((vertex.as_dvec3() + origin) / f64::from(grain)).round().as_ivec3();
        while !taken.insert(place) {
            place += IVec3::ONE;
        }
        *vertex = place.as_vec3() * grain;
    }
}
