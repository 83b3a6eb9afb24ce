//! Two faults that hide each other: a hole beside a flap, and a hole beside a junction.
//!
//! Either leaves exactly two faces on an edge where they do not belong together. They would be taken
//! for one smooth patch, so they are dealt with before patches are made.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::Repairs;
use super::caps::Cap;
use super::drape::Corner;
use super::edges::{Edges, apex, ends};
use super::seams::tidy;
use super::surface::Surface;
use crate::Mesh;
use crate::polygon::{area_vector, loops, uncancelled};

/// Faces whose normals have a larger cosine than this carry on from each other.
const SMOOTH: f64 = 0.98;

fn normal(mesh: &Mesh, half: u32) -> DVec3 {
    let at = |vertex: u32| mesh.vertices[vertex as usize].as_dvec3();
    area_vector(&mesh.triangles[half as usize / 3], at).normalize_or_zero()
}

/// Drops each triangle that hangs by one edge, at an angle or from a junction, its tip touching nothing.
pub fn trim(surface: &mut Surface, edges: Edges, repairs: &mut Repairs) -> Edges {
    let (mesh, open) = (&surface.mesh, edges.open());
    let mut open_edges_at: FxHashMap<u32, usize> = FxHashMap::default();
    open.iter()
        .flat_map(|&half| ends(mesh, half))
        .for_each(|end| *open_edges_at.entry(end).or_default() += 1);
    let flap = |halves: &[u32]| {
        let &[first, second] = halves else { return None };
        let hinge = first / 3 * 3 + 3 - first % 3 - second % 3;
        let carries_on = |other: u32| {
            let agreement = if ends(mesh, hinge) == ends(mesh, other) { -1.0 } else { 1.0 };
            agreement * normal(mesh, hinge).dot(normal(mesh, other)) > SMOOTH
        };
        (!edges.partner(hinge).is_some_and(carries_on) && open_edges_at[&apex(mesh, hinge)] == 2)
            .then_some(hinge as usize / 3)
    };
    let flaps: Vec<usize> = open.chunk_by(|a, b| a / 3 == b / 3).filter_map(flap).collect();
    if flaps.is_empty() {
        return edges;
    }
    repairs.stray_faces += surface.retain(|face, _| flaps.binary_search(&face).is_err());
    Edges::new(&surface.mesh)
}

/// Fills each flat hole whose rim runs partly along edges that other faces share. Only the file's
/// own directions can trace such a rim.
pub fn plug(surface: &mut Surface, edges: Edges, repairs: &mut Repairs) -> Edges {
    let (mesh, votes) = (&surface.mesh, &surface.votes);
    if edges.all().all(|half| edges.is_open(half) || edges.partner(half).is_some()) {
        return edges;
    }
    // A cap runs against the edges that it closes.
    let against = |&half: &u32| {
        let [from, to] = ends(mesh, half);
        if votes[half as usize / 3] < 0 { [from, to] } else { [to, from] }
    };
    let counts = |half: u32| votes[half as usize / 3] != 0;
    let cancels = |half: u32| {
        edges.partner(half).is_some_and(|other| counts(other) && against(&other) != against(&half))
    };
    let halves = edges.all().filter(|&half| counts(half) && !cancels(half)).collect();

    let mut plugs = Vec::new();
    for rim in loops(uncancelled(halves, |half| (0, against(half))), against) {
        let open: Vec<u32> = rim.iter().copied().filter(|&half| edges.is_open(half)).collect();
        if open.is_empty() || open.len() == rim.len() {
            continue;
        }
        let beyond = |half: u32| normal(mesh, half) * f64::from(votes[half as usize / 3].signum());
        let corner = |half: &u32| {
            let vertex = against(half)[0];
            Corner { vertex, at: mesh.vertices[vertex as usize].as_dvec3(), beyond: beyond(*half) }
        };
        let cap = Cap::new(rim.iter().map(corner).collect(), &mesh.vertices);
        // The cap of a flap would only be its back.
        if cap.is_level && open.iter().all(|&half| beyond(half).dot(cap.normal) > -SMOOTH) {
            plugs.push(cap);
        }
    }
    if plugs.is_empty() {
        return edges;
    }
    repairs.holes += plugs.len();
    plugs.into_iter().flat_map(|cap| cap.triangles).for_each(|triangle| surface.push(triangle, 1));
    tidy(surface, repairs)
}
