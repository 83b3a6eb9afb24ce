//! Which faces meet along each edge.
//!
//! Half-edge `3f + k` runs from corner `k` of face `f` to the next corner. The half-edges on one
//! edge are linked in a ring, whichever way they run.

use std::iter::successors;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use crate::Mesh;
use crate::mesh::CHUNK;

const NONE: u32 = u32::MAX;
/// A share of a shuffled mesh costs a pass over all of it, so more than this would gain nothing.
const MOST_SHARES: usize = 8;

pub struct Edges {
    next: Vec<u32>,
}

impl Edges {
    pub fn new(mesh: &Mesh) -> Self {
        let span = |chunk: &[[u32; 3]]| {
            let corners = chunk.as_flattened().iter();
            corners.fold([NONE, 0], |[least, most], &corner| [least.min(corner), most.max(corner)])
        };
        let spans: Vec<[u32; 2]> = mesh.triangles.par_chunks(CHUNK).map(span).collect();
        let halves = (0..3 * mesh.triangles.len()).into_par_iter().with_min_len(CHUNK);
        let next: Vec<AtomicU32> = halves.map(|_| AtomicU32::new(NONE)).collect();
        // Each thread takes the edges whose lower vertex is in its share. No two write the same link.
        let shares = rayon::current_num_threads().min(MOST_SHARES).min(spans.len());
        let start = |share: usize| (share * mesh.vertices.len() / shares) as u32;
        (0..shares)
            .into_par_iter()
            .for_each(|share| link(mesh, &spans, start(share)..start(share + 1), &next));
        Self { next: next.into_iter().map(AtomicU32::into_inner).collect() }
    }

    pub fn all(&self) -> Range<u32> {
        0..self.next.len() as u32
    }

    /// Whether each edge has exactly two faces, and those are not one face doubled.
    pub fn is_manifold(&self) -> bool {
        let is_sound = |half: u32, next: &[u32; 3]| {
            let is_paired = |side: usize| {
                next[side] != half + side as u32 && self.next[next[side] as usize] == half + side as u32
            };
            is_paired(0) && is_paired(1) && is_paired(2) && next[0] / 3 != next[1] / 3
        };
        let chunks = self.next.as_chunks::<3>().0.par_chunks(CHUNK).enumerate();
        chunks.all(|(chunk, faces)| {
            faces.iter().enumerate().all(|(i, next)| is_sound(3 * (chunk * CHUNK + i) as u32, next))
        })
    }

    /// The half-edges that have no other face beside them.
    pub fn open(&self) -> Vec<u32> {
        self.all().filter(|&half| self.is_open(half)).collect()
    }

    #[inline]
    pub fn is_open(&self, half: u32) -> bool {
        self.next[half as usize] == half
    }

    /// The other half-edge, where exactly two faces meet.
    #[inline]
    pub fn partner(&self, half: u32) -> Option<u32> {
        let other = self.next[half as usize];
        (other != half && self.next[other as usize] == half).then_some(other)
    }

    /// Whether it is the one half-edge of its edge that stands for them all.
    #[inline]
    pub fn leads(&self, half: u32) -> bool {
        // Rings were built in rising order, so only the highest member steps back.
        self.next[half as usize] <= half
    }

    /// All the half-edges on its edge, starting with itself.
    pub fn ring(&self, start: u32) -> impl Iterator<Item = u32> {
        successors(Some(start), move |&half| Some(self.next[half as usize]).filter(|&half| half != start))
    }
}

/// Links the rings of the edges whose lower vertex is one of `lows`. `spans` bound each chunk's vertices.
fn link(mesh: &Mesh, spans: &[[u32; 2]], lows: Range<u32>, next: &[AtomicU32]) {
    let replace = |half: u32, with: u32| {
        let before = next[half as usize].load(Relaxed);
        next[half as usize].store(with, Relaxed);
        before
    };
    // `next` first lists the half-edges by their lower vertex.
    let (mut heads, mut highest) = (vec![NONE; lows.len()], lows.start);
    for (chunk, (triangles, &[least, most])) in mesh.triangles.chunks(CHUNK).zip(spans).enumerate() {
        if least >= lows.end || most < lows.start {
            continue;
        }
        highest = highest.max(most);
        for (face, &[a, b, c]) in ((chunk * CHUNK) as u32..).zip(triangles) {
            let list = |low: u32, half: u32, heads: &mut [u32]| {
                if let Some(head) = heads.get_mut(low.wrapping_sub(lows.start) as usize) {
                    replace(half, std::mem::replace(head, half));
                }
            };
            list(a.min(b), 3 * face, &mut heads);
            list(b.min(c), 3 * face + 1, &mut heads);
            list(c.min(a), 3 * face + 2, &mut heads);
        }
    }
    // Within a list, those with the same higher vertex form a ring. No search is needed, so a
    // vertex with a million edges costs no more than any other.
    let mut latest = vec![(NONE, 0); (highest - lows.start) as usize + 1];
    for (low, mut half) in lows.clone().zip(heads) {
        while half != NONE {
            let (seen_from, first) = &mut latest[(edge(mesh, half)[1] - lows.start) as usize];
            *first = if *seen_from == low { *first } else { half };
            *seen_from = low;
            let following = replace(half, half);
            replace(half, replace(*first, half));
            half = following;
        }
    }
}

#[inline]
pub fn ends(mesh: &Mesh, half: u32) -> [u32; 2] {
    let (corners, half) = (mesh.triangles.as_flattened(), half as usize);
    [corners[half], corners[if half % 3 == 2 { half - 2 } else { half + 1 }]]
}

/// Its ends, the lower first.
#[inline]
pub fn edge(mesh: &Mesh, half: u32) -> [u32; 2] {
    let [from, to] = ends(mesh, half);
    [from.min(to), from.max(to)]
}

/// The corner of a half-edge's face that is not on it.
#[inline]
pub fn apex(mesh: &Mesh, half: u32) -> u32 {
    mesh.triangles[half as usize / 3][(half as usize + 2) % 3]
}
