//! T-junctions: an edge is split wherever the corners of finer faces lie along it, so that its pieces
//! pair off with their edges.

use super::boxes::{BoxTree, Segment};
use super::edges::{apex, ends};
use super::rim::Rim;
use super::surface::Surface;
use crate::Mesh;

/// The least cosine between two edges on the same seam.
const PARALLEL: f32 = 0.95;
const SAMPLED_EDGES: usize = 1024;

/// Whether any of a sample of the open edges would be split.
pub fn finds_stops(mesh: &Mesh, rim: &Rim, tree: &BoxTree, tolerance: f32) -> bool {
    // The stride is no multiple of three, or it would meet the same side of every face.
    let stride = rim.halves.len() / (3 * SAMPLED_EDGES) * 3 + 1;
    rim.halves.iter().step_by(stride).any(|&half| !stops_along(mesh, half, rim, tree, tolerance).is_empty())
}

/// Splits each open edge at the vertices where other open edges run along it, and counts them.
pub fn stitch(
    surface: &mut Surface,
    rim: &Rim,
    tree: &BoxTree,
    tolerance: f32,
    is_ready: impl Fn(u32) -> bool,
) -> usize {
    let mut count = 0;
    for halves in rim.halves.chunk_by(|a, b| a / 3 == b / 3) {
        // A real stop has edges of its own. Far more than that come only from a bundle of loose faces.
        if count > 4 * rim.halves.len() {
            break;
        }
        let face = halves[0] as usize / 3;
        let mut pieces = Vec::new();
        for &half in halves {
            let [from, to] = ends(&surface.mesh, half);
            if !is_ready(from) || !is_ready(to) {
                continue;
            }
            let stops = stops_along(&surface.mesh, half, rim, tree, tolerance);
            if stops.is_empty() || !stops.iter().all(|&stop| is_ready(stop)) {
                continue;
            }
            if pieces.is_empty() {
                pieces.push(surface.mesh.triangles[face]);
            }
            let holder = pieces.iter().position(|piece| piece.contains(&from) && piece.contains(&to));
            let piece = pieces.swap_remove(holder.expect("an edge stays whole until it is split"));
            let Some(tip) = piece.into_iter().find(|corner| ![from, to].contains(corner)) else { continue };
            let chain = [&[from], &stops[..], &[to]].concat();
            pieces.extend(chain.windows(2).map(|pair| [pair[0], pair[1], tip]));
            count += stops.len();
        }
        if let Some(last) = pieces.pop() {
            surface.mesh.triangles[face] = last;
            pieces.into_iter().for_each(|piece| surface.push(piece, surface.votes[face]));
        }
    }
    count
}

fn stops_along(mesh: &Mesh, half: u32, rim: &Rim, tree: &BoxTree, tolerance: f32) -> Vec<u32> {
    let [from, to] = ends(mesh, half).map(|end| mesh.vertices[end as usize]);
    let (direction, length) = (to - from).normalize_and_length();
    let between = 2.0 * tolerance..length - 2.0 * tolerance;
    if between.is_empty() {
        return Vec::new();
    }
    let offset = |vertex: u32| mesh.vertices[vertex as usize] - from;
    let along = |vertex: u32| offset(vertex).dot(direction);
    let on_line = |vertex: u32| offset(vertex).cross(direction).length_squared() < tolerance * tolerance;
    let runs_along = |vertex: u32, next: u32| {
        let (near, far) = (along(vertex).min(along(next)), along(vertex).max(along(next)));
        // An edge of the same span is the other side of a crack, which a later rung will weld.
        let is_twin = near.abs().max((far - length).abs()) < 0.1 * length;
        on_line(next) && !is_twin && far - near > PARALLEL * offset(next).distance(offset(vertex))
    };
    let mut stops = Vec::new();
    let consider = |vertex: u32| {
        let beside = between.contains(&along(vertex)) && on_line(vertex) && vertex != apex(mesh, half);
        if beside && rim.neighbours(vertex).any(|next| runs_along(vertex, next)) {
            stops.push(vertex);
        }
    };
    let segment = Segment::new(from, to);
    tree.search(|bounds| segment.meets(bounds, tolerance), consider);
    stops.sort_unstable_by(|&a, &b| along(a).total_cmp(&along(b)));
    stops
}
