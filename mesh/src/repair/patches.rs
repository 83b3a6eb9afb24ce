//! Patches: faces joined across the edges where exactly two meet, and turned to agree.
//!
//! In a sound mesh each patch is a whole shell. Otherwise patches end at holes and at junctions,
//! and the rest of the repair deals in patches rather than faces.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::edges::{Edges, edge, ends};
use super::folds::is_doubled_back;
use super::surface::Surface;
use crate::polygon::uncancelled;
use crate::sets::Sets;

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
    /// Turns faces, after which `edges` no longer describes the surface. More `double_rims` may be found.
    pub fn orient(surface: &mut Surface, edges: Edges, mut double_rims: FxHashSet<[u32; 2]>) -> Self {
        let (mesh, corners) = (&surface.mesh, surface.mesh.triangles.as_flattened());
        let opposed = |half: u32, other: u32| corners[half as usize] == corners[other as usize];
        let is_listed = |rims: &FxHashSet<_>, half: u32| !rims.is_empty() && rims.contains(&edge(mesh, half));
        let join_within = |mut sets: Sets<&mut [u32]>| {
            let (faces, mut left) = (sets.members(), Vec::new());
            for half in 3 * faces.start..3 * faces.end {
                let is_done = match edges.partner(half) {
                    Some(other) if other > half => true,
                    Some(other) if other >= 3 * faces.start && !is_listed(&double_rims, half) => {
                        let opposed = opposed(half, other);
                        !is_doubled_back(surface, half, other, opposed)
                            && sets.join_facing(half / 3, other / 3, opposed)
                    }
                    _ => false,
                };
                if !is_done {
                    left.push(half);
                }
            }
            left
        };
        let mut sets = Sets::new(surface.faces());
        // What is left lies across two chunks, or ends a patch.
        let left: Vec<Vec<u32>> = sets.chunks().map(join_within).collect();

        let mut loose = Vec::new();
        for half in left.into_iter().flatten() {
            let Some(other) = edges.partner(half) else {
                loose.push(half);
                continue;
            };
            let opposed = opposed(half, other);
            if is_doubled_back(surface, half, other, opposed) {
                double_rims.insert(edge(mesh, half));
            }
            // A one-sided surface is cut where its two directions meet.
            if is_listed(&double_rims, half) || !sets.join_facing(half / 3, other / 3, opposed) {
                loose.extend([half, other]);
            }
        }
        drop(edges);

        let before: Vec<[u32; 2]> = loose.iter().map(|&half| ends(&surface.mesh, half)).collect();
        let (of_face, count) = sets.label_turning(|face| surface.flip(face));
        for (half, before) in loose.iter_mut().zip(before) {
            if ends(&surface.mesh, *half) != before {
                // Turning a face exchanges its first and last half-edges.
                *half = *half / 3 * 3 + 2 - *half % 3;
            }
        }
        // A patch that both arrives at a junction and leaves it does not end there.
        let run = |half: u32| (of_face[half as usize / 3], ends(&surface.mesh, half));
        let borders = uncancelled(loose, |&half| run(half));
        Self { of_face, count, borders, double_rims }
    }
}
