//! Closes cracks and T-junctions, by joining open edges that nearly coincide.
//!
//! No one tolerance suits every file: rounding leaves gaps of a nanometre, and a bad export leaves
//! gaps as wide as another model's walls. So the tolerance climbs a ladder, and each rung sees only
//! the edges that are still open.

use glam::Vec3;

use super::Repairs;
use super::boxes::{BoxTree, holds};
use super::edges::{Edges, apex, ends};
use super::groups::Groups;
use super::surface::Surface;
use crate::{Bounds, Mesh};

/// Tolerances, as shares of the model's diagonal. The first is mere rounding.
const RUNGS: [f32; 8] = [5e-7, 2e-6, 8e-6, 3e-5, 1.2e-4, 5e-4, 2e-3, 8e-3];
/// A gap is a crack only if it is narrower than this share of the edges along it. The rim of a
/// finely meshed hole is thus left alone.
const SLENDER: f32 = 0.3;

/// `grain` is the rounding error of a coordinate.
pub fn close(surface: &mut Surface, mut edges: Edges, grain: f32, repairs: &mut Repairs) -> Edges {
    let mut rim = Rim::new(&surface.mesh, &edges);
    repairs.was_closed = is_closed(surface, &edges);
    if rim.halves.is_empty() {
        return edges;
    }
    let point = |vertex: u32| (Bounds::around([surface.mesh.vertices[vertex as usize]]), vertex);
    let tree = BoxTree::new(rim.vertices().map(point));
    let diagonal = surface.mesh.bounds().size().length();
    // The top rung could fuse a thin wall, so it is only for surfaces that lie in separate faces.
    let in_pieces = 2 * rim.halves.len() > 3 * surface.faces();
    let mut earlier_reach = rim.reach.clone();

    for (rung, share) in RUNGS.iter().take(RUNGS.len() - usize::from(!in_pieces)).enumerate() {
        let tolerance = if rung == 0 { share * diagonal } else { (share * diagonal).max(2.0 * grain) };
        // A vertex stays in play for one rung after its edges close: where four faces meet, two may
        // have found each other before the other two.
        let reach: Vec<f32> =
            rim.reach.iter().zip(&earlier_reach).map(|(now, then)| now.max(*then)).collect();
        earlier_reach.clone_from(&rim.reach);
        let taken = weld(&mut surface.mesh, &rim, &reach, &tree, tolerance);
        taken.iter().for_each(|&vertex| earlier_reach[vertex as usize] = 0.0);
        let welded = taken.len();
        if welded > 0 {
            edges = tidy(surface, repairs);
            rim = Rim::new(&surface.mesh, &edges);
            if rung == 0 {
                repairs.was_closed = is_closed(surface, &edges);
            } else {
                repairs.cracked_corners += welded;
                repairs.crack_width = tolerance;
            }
        }
        let stitched = stitch(surface, &rim, &tree, tolerance);
        if stitched > 0 {
            repairs.t_junctions += stitched;
            edges = tidy(surface, repairs);
            rim = Rim::new(&surface.mesh, &edges);
        }
    }
    edges
}

/// Drops collapsed and doubled faces, and finds the edges of the rest.
fn tidy(surface: &mut Surface, repairs: &mut Repairs) -> Edges {
    surface.drop_collapsed();
    let edges = Edges::new(&surface.mesh);
    super::without_doubles(surface, edges, repairs)
}

/// Whether, counting the file's doubles, an even number of faces meets at every edge.
fn is_closed(surface: &Surface, edges: &Edges) -> bool {
    edges.all().all(|half| !edges.is_open(half))
        && edges.rings().all(|ring| ring.fold(0, |odd, half| odd ^ surface.votes[half as usize / 3] & 1) == 0)
}

/// The open edges.
struct Rim {
    halves: Vec<u32>,
    /// Both ends of each.
    ends: Vec<u32>,
    /// Indices into `ends`, by vertex.
    at_vertex: Groups,
    /// The widest gap that is a crack at each vertex, or zero off the rim.
    reach: Vec<f32>,
}

impl Rim {
    fn new(mesh: &Mesh, edges: &Edges) -> Self {
        let halves = edges.open();
        let ends: Vec<u32> = halves.iter().flat_map(|&half| ends(mesh, half)).collect();
        let mut reach = vec![0.0_f32; mesh.vertices.len()];
        for pair in ends.as_chunks::<2>().0 {
            let length = mesh.vertices[pair[0] as usize].distance(mesh.vertices[pair[1] as usize]);
            pair.iter().for_each(|&end| reach[end as usize] = reach[end as usize].max(SLENDER * length));
        }
        Self { halves, at_vertex: Groups::new(&ends, mesh.vertices.len()), ends, reach }
    }

    fn vertices(&self) -> impl Iterator<Item = u32> {
        (0..self.reach.len() as u32).filter(|&vertex| self.reach[vertex as usize] > 0.0)
    }

    fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        // Only a few are needed, and the hub of a fan of loose triangles has thousands.
        self.at_vertex.of(vertex as usize).iter().take(16).map(|&end| self.ends[end as usize ^ 1])
    }
}

/// Lets each vertex take over those near it, and lists the ones taken. They take no others in
/// turn, so nothing moves by more than the tolerance.
fn weld(mesh: &mut Mesh, rim: &Rim, reach: &[f32], tree: &BoxTree, tolerance: f32) -> Vec<u32> {
    let mut leaders: Vec<u32> = (0..mesh.vertices.len() as u32).collect();
    let mut taken = Vec::new();
    for vertex in 0..mesh.vertices.len() as u32 {
        if reach[vertex as usize] == 0.0 || leaders[vertex as usize] != vertex {
            continue;
        }
        let at = mesh.vertices[vertex as usize];
        let (spot, radius) = (Bounds::around([at]), tolerance.min(reach[vertex as usize]));
        let take = |other: u32| {
            let gap = mesh.vertices[other as usize].distance(at);
            let free = other > vertex && leaders[other as usize] == other;
            if free
                && gap < radius.min(reach[other as usize])
                && rim.neighbours(other).all(|next| next != vertex)
            {
                leaders[other as usize] = vertex;
                taken.push(other);
            }
        };
        tree.search(|bounds| holds(bounds, &spot, radius), take);
    }
    if !taken.is_empty() {
        mesh.triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = leaders[*corner as usize]);
    }
    taken
}

/// Splits each open edge at the vertices where other open edges run along it, and counts them.
fn stitch(surface: &mut Surface, rim: &Rim, tree: &BoxTree, tolerance: f32) -> usize {
    let mut count = 0;
    for halves in rim.halves.chunk_by(|a, b| a / 3 == b / 3) {
        let face = halves[0] as usize / 3;
        let mut pieces = Vec::new();
        for &half in halves {
            let stops = stops_along(&surface.mesh, half, rim, tree, tolerance);
            if stops.is_empty() {
                continue;
            }
            if pieces.is_empty() {
                pieces.push(surface.mesh.triangles[face]);
            }
            let [from, to] = ends(&surface.mesh, half);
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
        on_line(next)
            && !is_twin
            && far - near > (1.0 - SLENDER / 6.0) * offset(next).distance(offset(vertex))
    };
    let mut stops = Vec::new();
    let consider = |vertex: u32| {
        let beside = between.contains(&along(vertex)) && on_line(vertex) && vertex != apex(mesh, half);
        if beside && rim.neighbours(vertex).any(|next| runs_along(vertex, next)) {
            stops.push(vertex);
        }
    };
    let pace = direction.map(|x| if x == 0.0 { 1e-20 } else { x }).recip();
    tree.search(|bounds| meets(bounds, tolerance, from, pace, length), consider);
    stops.sort_unstable_by(|&a, &b| along(a).total_cmp(&along(b)));
    stops
}

/// Whether a segment comes within `margin` of a box. `pace` is the reciprocal of its direction.
#[inline]
fn meets(bounds: &Bounds, margin: f32, from: Vec3, pace: Vec3, length: f32) -> bool {
    let (low, high) = ((bounds.min - from - margin) * pace, (bounds.max - from + margin) * pace);
    low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(length)
}
