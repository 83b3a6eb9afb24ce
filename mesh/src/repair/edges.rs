//! Which faces meet along each edge.
//!
//! Half-edge `3f + k` runs from corner `k` of face `f` to the next corner. The half-edges on one
//! edge are linked in a ring, whichever way they run.

use std::iter::successors;

use crate::Mesh;

const NONE: u32 = u32::MAX;
/// Two faces lie on each other if the cosine of the wedge between them is over this.
const FOLDED: f64 = 0.98;

pub struct Edges {
    next: Vec<u32>,
}

impl Edges {
    pub fn new(mesh: &Mesh) -> Self {
        // `next` first lists the half-edges by their lower vertex.
        let mut heads = vec![NONE; mesh.vertices.len()];
        let mut next = Vec::with_capacity(3 * mesh.triangles.len());
        for &[a, b, c] in &mesh.triangles {
            let first = next.len() as u32;
            let mut list = |low: u32, half| std::mem::replace(&mut heads[low as usize], half);
            next.extend([list(a.min(b), first), list(b.min(c), first + 1), list(c.min(a), first + 2)]);
        }
        // Within a list, those with the same higher vertex form a ring. No search is needed, so a
        // vertex with a million edges costs no more than any other.
        let mut latest = vec![(NONE, 0); mesh.vertices.len()];
        for (low, mut half) in (0..).zip(heads) {
            while half != NONE {
                let [from, to] = ends(mesh, half);
                let (seen_from, first) = &mut latest[from.max(to) as usize];
                *first = if *seen_from == low { *first } else { half };
                *seen_from = low;
                let following = std::mem::replace(&mut next[half as usize], half);
                next.swap(half as usize, *first as usize);
                half = following;
            }
        }
        Self { next }
    }

    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.next.len() as u32
    }

    /// Whether each edge has exactly two faces, and those are not one face doubled.
    pub fn is_manifold(&self) -> bool {
        let is_sound = |(face, next): (usize, &[u32; 3])| {
            let half = 3 * face as u32;
            (half..half + 3).all(|half| self.partner(half).is_some()) && next[0] / 3 != next[1] / 3
        };
        self.next.as_chunks::<3>().0.iter().enumerate().all(is_sound)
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

    /// Each edge's half-edges, starting with the highest.
    pub fn rings(&self) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        // Rings were built in rising order, so only the highest member steps back.
        self.all().filter(|&half| self.next[half as usize] <= half).map(move |start| {
            successors(Some(start), move |&half| Some(self.next[half as usize]).filter(|&half| half != start))
        })
    }
}

#[inline]
pub fn ends(mesh: &Mesh, half: u32) -> [u32; 2] {
    let (corners, half) = (mesh.triangles.as_flattened(), half as usize);
    [corners[half], corners[if half % 3 == 2 { half - 2 } else { half + 1 }]]
}

/// The corner of a half-edge's face that is not on it.
#[inline]
pub fn apex(mesh: &Mesh, half: u32) -> u32 {
    mesh.triangles[half as usize / 3][(half as usize + 2) % 3]
}

/// Whether the faces of two half-edges on one edge lie on each other.
pub fn is_fold(mesh: &Mesh, one: u32, other: u32) -> bool {
    let at = |vertex: u32| mesh.vertices[vertex as usize].as_dvec3();
    let [from, to] = ends(mesh, one).map(at);
    let normal = |half: u32| (to - from).cross(at(apex(mesh, half)) - from).normalize_or_zero();
    normal(one).dot(normal(other)) > FOLDED
}
