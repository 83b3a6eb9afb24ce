//! Edges whose faces lie on each other. Such a fold is either a sharp edge of one body, or the place
//! where the rims of open bodies coincide, which must not join them.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::edges::{Edges, apex, edge, ends};
use super::surface::Surface;
use crate::Mesh;
use crate::mesh::CHUNK;
use crate::sets::Sets;

/// Cosines of the wedge between two faces: where they lie on each other, and where they do so exactly.
const FOLDED: f64 = 0.98;
const NO_ROOM: f64 = 0.999_999;

/// Whether two faces lie on each other and the file has them facing the same way, as no one body would.
#[inline(always)]
pub fn is_doubled_back(surface: &Surface, half: u32, other: u32, opposed: bool) -> bool {
    let alike =
        surface.vote_at(half).signum() * surface.vote_at(other).signum() == if opposed { 1 } else { -1 };
    alike && wedge(&surface.mesh, half, other) > FOLDED
}

/// The folds with no room in them that carry on from an open edge, whichever way their faces look.
pub fn along_rims(surface: &Surface, edges: &Edges) -> FxHashSet<[u32; 2]> {
    let (mesh, mut open) = (&surface.mesh, edges.open());
    // A face that the file has both ways round is a wall between bodies, and its edge is no rim.
    open.retain(|&half| surface.vote_at(half) != 0);
    if open.is_empty() {
        return FxHashSet::default();
    }
    let is_fold = |&half: &u32| {
        edges.leads(half)
            && !edges.is_open(half)
            && edges.ring(half).all(|member| surface.vote_at(member) != 0)
            && edges.ring(half).skip(1).all(|other| wedge(mesh, half, other) > NO_ROOM)
    };
    let folds = edges.all().into_par_iter().with_min_len(CHUNK).filter(is_fold);
    let folds: Vec<[u32; 2]> = folds.map(|half| edge(mesh, half)).collect();
    let mut sets = Sets::new(mesh.vertices.len());
    folds.iter().for_each(|&[from, to]| sets.join(from, to));
    let (chain_of, count) = sets.label();
    let mut on_rim = vec![false; count];
    open.iter()
        .flat_map(|&half| ends(mesh, half))
        .for_each(|end| on_rim[chain_of[end as usize] as usize] = true);
    folds.into_iter().filter(|&[from, _]| on_rim[chain_of[from as usize] as usize]).collect()
}

/// The cosine of the wedge between the faces of two half-edges on one edge.
fn wedge(mesh: &Mesh, one: u32, other: u32) -> f64 {
    let [from, to] = ends(mesh, one).map(|end| mesh.at(end));
    let normal = |half: u32| (to - from).cross(mesh.at(apex(mesh, half)) - from).normalize_or_zero();
    normal(one).dot(normal(other))
}
