//! Patches: faces joined across the edges where exactly two meet, and turned to agree.
//!
//! In a sound mesh each patch is a whole shell. Otherwise patches end at holes and at junctions,
//! and the rest of the repair deals in patches rather than faces.

use rustc_hash::FxHashSet;

use super::edges::{Edges, ends, is_fold};
use super::sets::Sets;
use super::surface::Surface;

pub struct Patches {
    pub of_face: Vec<u32>,
    pub count: usize,
    /// The half-edges at which a patch ends, as they are once its faces agree. Those on one edge
    /// are together.
    pub borders: Vec<u32>,
    /// The edges, lower vertex first, at which the rims of two bodies lie on each other.
    pub double_rims: FxHashSet<[u32; 2]>,
}

impl Patches {
    /// Turns faces, after which `edges` no longer describes the surface.
    pub fn orient(surface: &mut Surface, edges: Edges) -> Self {
        let corners = surface.mesh.triangles.as_flattened();
        let mut sets = Sets::new(surface.faces());
        let (mut loose, mut double_rims) = (Vec::new(), FxHashSet::default());
        for half in edges.all() {
            match edges.partner(half) {
                Some(other) if other < half => {
                    let opposed = corners[half as usize] == corners[other as usize];
                    // Faces that lie on each other and face the same way are the rims of two bodies.
                    let vote = |half: u32| surface.votes[half as usize / 3].signum();
                    let alike = vote(half) * vote(other) == if opposed { 1 } else { -1 };
                    let two_rims = alike && is_fold(&surface.mesh, half, other);
                    if two_rims {
                        let [from, to] = ends(&surface.mesh, half);
                        double_rims.insert([from.min(to), from.max(to)]);
                    }
                    // A one-sided surface is cut where its two directions meet.
                    if two_rims || !sets.join(half / 3, other / 3, opposed) {
                        loose.extend([half, other]);
                    }
                }
                Some(_) => {}
                None => loose.push(half),
            }
        }
        drop(edges);

        let before: Vec<[u32; 2]> = loose.iter().map(|&half| ends(&surface.mesh, half)).collect();
        let (of_face, count) = sets.label(|face| surface.flip(face));
        for (half, before) in loose.iter_mut().zip(before) {
            if ends(&surface.mesh, *half) != before {
                // Turning a face exchanges its first and last half-edges.
                *half = *half / 3 * 3 + 2 - *half % 3;
            }
        }
        // A patch that both arrives at a junction and leaves it does not end there.
        let run = |half: u32| (of_face[half as usize / 3], ends(&surface.mesh, half));
        let borders = crate::polygon::uncancelled(loose, |&half| run(half));
        Self { of_face, count, borders, double_rims }
    }
}
