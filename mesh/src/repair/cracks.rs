//! Cracks: corners on open edges that nearly coincide are made one.

use super::boxes::{BoxTree, holds};
use super::rim::Rim;
use crate::{Bounds, Mesh};

/// A gap is a crack only if it is narrower than this share of the edges along it. The rim of a
/// finely meshed hole is thus left alone.
const SLENDER: f32 = 0.3;
/// Vertices nearer than this share of their edges are probably twins, even if a later rung must prove it.
const TWINS: f32 = 0.003;

/// The corners that were on open edges at first.
pub struct Corners {
    pub tree: BoxTree,
    /// No tolerance will be wider than this.
    widest: f32,
    /// From each to the nearest other, which spares most of them most searches.
    gaps: Vec<f32>,
}

pub struct Weld {
    pub taken: Vec<u32>,
    /// Whether each vertex has a likely twin that was still too far away.
    pub has_twin: Vec<bool>,
}

impl Corners {
    pub fn new(mesh: &Mesh, rim: &Rim, widest: f32) -> Self {
        let tree = rim.tree(mesh);
        let mut gaps = vec![f32::MAX; mesh.vertices.len()];
        tree.gaps().into_iter().for_each(|(vertex, gap)| gaps[vertex as usize] = gap);
        Self { tree, widest, gaps }
    }

    /// Lets each corner take over those within `tolerance`, and looks for twins beyond it. Those taken
    /// take no others in turn, so nothing moves by more than the tolerance.
    pub fn weld(&self, mesh: &mut Mesh, rim: &Rim, longest: &[f32], tolerance: f32) -> Weld {
        let mut leaders: Vec<u32> = (0..mesh.vertices.len() as u32).collect();
        let mut weld = Weld { taken: Vec::new(), has_twin: vec![false; leaders.len()] };
        let crack = |vertex: u32| tolerance.min(SLENDER * longest[vertex as usize]);
        let twin = |vertex: u32| self.widest.min(TWINS * longest[vertex as usize]);
        for (vertex, &nearest) in (0..).zip(&self.gaps) {
            let radius = crack(vertex).max(twin(vertex));
            if radius <= nearest || leaders[vertex as usize] != vertex {
                continue;
            }
            let spot = Bounds::around([mesh.vertices[vertex as usize]]);
            let consider = |other: u32| {
                // The ends of a short edge stay apart.
                if other <= vertex
                    || leaders[other as usize] != other
                    || rim.neighbours(other).any(|next| next == vertex)
                {
                    return;
                }
                let gap = mesh.vertices[other as usize].distance(spot.min);
                if gap < crack(vertex).min(crack(other)) {
                    leaders[other as usize] = vertex;
                    weld.taken.push(other);
                } else if gap < twin(vertex).min(twin(other)) {
                    (weld.has_twin[vertex as usize], weld.has_twin[other as usize]) = (true, true);
                }
            };
            self.tree.search(|bounds| holds(bounds, &spot, radius), consider);
        }
        // Across a wide gap, only a weld that pairs two open edges is more than chance.
        let is_wide = |vertex: u32, leader: u32| {
            mesh.vertices[vertex as usize].distance(mesh.vertices[leader as usize])
                > twin(vertex).max(self.widest / 64.0)
        };
        if weld.taken.iter().any(|&vertex| is_wide(vertex, leaders[vertex as usize])) {
            let paired = rim.paired(&leaders);
            weld.taken.retain(|&vertex| {
                let stands = paired[vertex as usize] || !is_wide(vertex, leaders[vertex as usize]);
                leaders[vertex as usize] = if stands { leaders[vertex as usize] } else { vertex };
                stands
            });
        }
        if !weld.taken.is_empty() {
            mesh.triangles
                .as_flattened_mut()
                .iter_mut()
                .for_each(|corner| *corner = leaders[*corner as usize]);
        }
        weld
    }
}
