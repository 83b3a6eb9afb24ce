//! Faults that hide each other: a hole beside a flap, a junction, or a face that two bodies have in common.
//!
//! Each leaves exactly two faces on an edge where they do not belong together. They would be taken
//! for one smooth patch, so they are dealt with before patches are made.

use std::iter::repeat_n;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::Repairs;
use super::caps::Cap;
use super::edges::{Edges, apex, ends};
use super::seams::tidy;
use super::surface::Surface;
use crate::Mesh;
use crate::polygon::{loops, uncancelled};

/// Faces whose normals have a larger cosine than this carry on from each other.
const SMOOTH: f64 = 0.98;

fn normal(mesh: &Mesh, half: u32) -> DVec3 {
    mesh.area_vector(half as usize / 3).normalize_or_zero()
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
    if edges.all().all(|half| edges.is_open(half) || edges.partner(half).is_some()) {
        return edges;
    }
    let counts = |half: u32| surface.vote_at(half) != 0;
    let cancels = |half: u32| {
        edges
            .partner(half)
            .is_some_and(|other| counts(other) && against(surface, other) != against(surface, half))
    };
    let is_mixed = |rim: &Vec<u32>| {
        rim.iter().any(|&half| edges.is_open(half)) && !rim.iter().all(|&half| edges.is_open(half))
    };
    let rims = rims(surface, edges.all().filter(|&half| counts(half) && !cancels(half)).collect());
    let plugs = rims.into_iter().filter(is_mixed).filter_map(|rim| flat_cap(surface, &edges, &rim)).collect();
    add(plugs, surface, edges, repairs)
}

/// Closes open bodies that have faces in common. Counting each face as often as the file has it gives the
/// rims of them all, if doubles mean nothing else in this file: and then every rim is flat.
pub fn plug_shared(surface: &mut Surface, edges: Edges, repairs: &mut Repairs) -> Edges {
    let copies = |half: u32| usize::from(surface.vote_at(half).unsigned_abs());
    if !edges.all().any(|half| copies(half) > 1 && edges.is_open(half))
        || edges.all().all(|half| copies(half) > 1)
    {
        return edges;
    }
    let rims = rims(surface, edges.all().flat_map(|half| repeat_n(half, copies(half))).collect());
    let plugs: Option<Vec<Cap>> = rims.iter().map(|rim| flat_cap(surface, &edges, rim)).collect();
    add(plugs.unwrap_or_default(), surface, edges, repairs)
}

/// A cap runs against the edges that it closes.
fn against(surface: &Surface, half: u32) -> [u32; 2] {
    let [from, to] = ends(&surface.mesh, half);
    if surface.vote_at(half) < 0 { [from, to] } else { [to, from] }
}

fn rims(surface: &Surface, halves: Vec<u32>) -> Vec<Vec<u32>> {
    loops(uncancelled(halves, |&half| (0, against(surface, half))), |&half| against(surface, half))
}

fn flat_cap(surface: &Surface, edges: &Edges, rim: &[u32]) -> Option<Cap> {
    let mesh = &surface.mesh;
    let beyond = |half: u32| normal(mesh, half) * f64::from(surface.vote_at(half).signum());
    let cap = Cap::new(rim.iter().map(|&half| (against(surface, half)[0], beyond(half))), &mesh.vertices);
    // The cap of a flap, or of a doubled face, would only be its back.
    let is_back = |&half: &u32| beyond(half).dot(cap.normal) <= -SMOOTH;
    let is_flap = rim.iter().filter(|&&half| edges.is_open(half)).any(is_back) || rim.iter().all(is_back);
    (cap.is_level && !is_flap).then_some(cap)
}

fn add(plugs: Vec<Cap>, surface: &mut Surface, edges: Edges, repairs: &mut Repairs) -> Edges {
    if plugs.is_empty() {
        return edges;
    }
    repairs.holes += plugs.len();
    plugs.into_iter().flat_map(|cap| cap.triangles).for_each(|triangle| surface.push(triangle, 1));
    tidy(surface, repairs)
}
