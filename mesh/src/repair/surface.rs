//! A mesh under repair, which remembers which way the file had each face.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::edges::{Edges, apex};
use crate::Mesh;
use crate::mesh::CHUNK;

#[derive(Default)]
pub struct Surface {
    pub mesh: Mesh,
    /// For each face, the file's copies of it that face this way less those that face the other.
    pub votes: Vec<i8>,
}

impl Surface {
    pub fn new(mesh: Mesh) -> Self {
        Self { votes: vec![1; mesh.triangles.len()], mesh }
    }

    pub fn faces(&self) -> usize {
        self.votes.len()
    }

    /// That of a half-edge's face.
    #[inline]
    pub fn vote_at(&self, half: u32) -> i8 {
        self.votes[half as usize / 3]
    }

    pub fn push(&mut self, triangle: [u32; 3], vote: i8) {
        self.mesh.triangles.push(triangle);
        self.votes.push(vote);
    }

    #[inline]
    pub fn flip(&mut self, face: usize) {
        self.mesh.triangles[face].swap(1, 2);
        self.votes[face] = self.votes[face].saturating_neg();
    }

    /// Returns how many faces were removed.
    pub fn retain(&mut self, keep: impl Fn(usize, [u32; 3]) -> bool + Sync) -> usize {
        let before = self.faces();
        let is_whole = |(chunk, triangles): (usize, &[[u32; 3]])| {
            (chunk * CHUNK..).zip(triangles).all(|(face, &triangle)| keep(face, triangle))
        };
        let chunks = self.mesh.triangles.par_chunks(CHUNK).enumerate();
        let first = chunks.position_first(|chunk| !is_whole(chunk)).map_or(before, |chunk| chunk * CHUNK);
        let mut kept = first;
        for face in first..before {
            let triangle = self.mesh.triangles[face];
            if keep(face, triangle) {
                (self.mesh.triangles[kept], self.votes[kept]) = (triangle, self.votes[face]);
                kept += 1;
            }
        }
        self.mesh.triangles.truncate(kept);
        self.votes.truncate(kept);
        before - kept
    }

    /// Removes the faces that name a vertex twice, and counts them.
    pub fn drop_collapsed(&mut self) -> usize {
        self.retain(|_, [a, b, c]| a != b && b != c && c != a)
    }

    /// Keeps one face of each set that has the same corners, and counts the others.
    pub fn merge_doubles(&mut self, edges: &Edges) -> usize {
        let mut originals = FxHashMap::default();
        let mut is_copy = vec![false; self.faces()];
        for (face, is_copy) in is_copy.iter_mut().enumerate() {
            let half = 3 * face as u32;
            let differs = |other| apex(&self.mesh, other) != apex(&self.mesh, half);
            if edges.partner(half).map_or(edges.is_open(half), differs) {
                continue;
            }
            let mut corners = self.mesh.triangles[face];
            corners.sort_unstable();
            let original = *originals.entry(corners).or_insert(face);
            if original != face {
                let agree = rises(self.mesh.triangles[face]) == rises(self.mesh.triangles[original]);
                let vote = self.votes[face].saturating_mul(if agree { 1 } else { -1 });
                self.votes[original] = self.votes[original].saturating_add(vote);
                *is_copy = true;
            }
        }
        self.retain(|face, _| !is_copy[face])
    }

    /// The mesh without the vertices that no face uses.
    pub fn into_compact_mesh(self) -> Mesh {
        let Mesh { vertices, mut triangles } = self.mesh;
        let mut renumbered = vec![u32::MAX; vertices.len()];
        let mut used = Vec::new();
        for corner in triangles.as_flattened_mut() {
            let number = &mut renumbered[*corner as usize];
            if *number == u32::MAX {
                *number = used.len() as u32;
                used.push(vertices[*corner as usize]);
            }
            *corner = *number;
        }
        Mesh { vertices: used, triangles }
    }
}

/// Whether the corners go round in the order of their numbers.
fn rises([a, b, c]: [u32; 3]) -> bool {
    u8::from(a < b) + u8::from(b < c) + u8::from(c < a) == 2
}
