//! The triangles of marching cubes for each pattern of solid corners, worked out rather than listed.
//!
//! No triangle has an inner edge in a side of its cube, so the cube next door cannot repeat that edge.

use std::sync::LazyLock;

use glam::{IVec3, UVec3};

/// The lower and the higher of two corners, each with a bit for each axis.
pub type Edge = [u8; 2];

/// By the solid corners, with a bit for each. `None` where both kinds face each other across a side.
pub static TRIANGLES: LazyLock<[Option<Vec<[Edge; 3]>>; 256]> =
    LazyLock::new(|| std::array::from_fn(|solid| triangles(solid as u8)));

/// From a cube's lowest corner to one that has a bit for each axis.
#[inline]
pub fn offset(corner: u8) -> UVec3 {
    UVec3::from([0, 1, 2].map(|axis| u32::from(corner >> axis & 1)))
}

/// One of the six sides of a cube.
#[derive(Clone, Copy)]
pub struct Side {
    pub axis: usize,
    pub is_high: bool,
}

impl Side {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..6).map(|side| Self { axis: side / 2, is_high: side % 2 == 1 })
    }

    /// From its lowest corner, and anticlockwise as seen from outside.
    fn corner(self, index: usize) -> u8 {
        let high = usize::from(self.is_high);
        let (u, v): (u8, u8) = (1 << ((self.axis + 2 - high) % 3), 1 << ((self.axis + 1 + high) % 3));
        [0, u, u | v, v][index % 4] | u8::from(self.is_high) << self.axis
    }

    pub fn outwards(self) -> IVec3 {
        IVec3::AXES[self.axis] * if self.is_high { 1 } else { -1 }
    }

    pub fn triangles(self) -> [[u8; 3]; 2] {
        [[0, 1, 2], [0, 2, 3]].map(|indices| indices.map(|index| self.corner(index)))
    }

    pub fn edge(self, index: usize) -> Edge {
        let (from, to) = (self.corner(index), self.corner(index + 1));
        [from & to, from | to]
    }

    /// The one that the cube's tetrahedra have.
    pub fn diagonal(self) -> Edge {
        [self.corner(0), self.corner(2)]
    }

    /// Where the surface's rim crosses it, from one edge to another.
    pub fn segments(self, solid: u8) -> impl Iterator<Item = [Edge; 2]> {
        let is_solid = move |index: usize| solid >> self.corner(index) & 1 == 1;
        (0..4).filter(move |&index| is_solid(index) && !is_solid(index + 1)).map(move |exit| {
            let entry = (exit + 1..).find(|&index| is_solid(index + 1)).expect("a corner is solid");
            [self.edge(entry), self.edge(exit)]
        })
    }
}

fn triangles(solid: u8) -> Option<Vec<[Edge; 3]>> {
    if Side::all().any(|side| side.segments(solid).count() > 1) {
        return None;
    }
    let mut segments: Vec<_> = Side::all().flat_map(|side| side.segments(solid)).collect();
    let mut triangles = Vec::new();
    while let Some([first, mut end]) = segments.pop() {
        let mut ring = vec![first];
        while let Some(place) = segments.iter().position(|segment| segment[0] == end) {
            ring.push(end);
            end = segments.swap_remove(place)[1];
        }
        triangles.extend(spanned(&ring).expect("every ring can be spanned through the cube's inside"));
    }
    Some(triangles)
}

fn spanned(ring: &[Edge]) -> Option<Vec<[Edge; 3]>> {
    let last = ring.len() - 1;
    let share_a_side = |[a, b]: Edge, [c, d]: Edge| (a & c) ^ (b | d) != 0b111;
    let may_join = |from: usize, to: usize| to == from + 1 || !share_a_side(ring[from], ring[to]);
    if last == 1 {
        return Some(Vec::new());
    }
    (1..last).filter(|&apex| may_join(0, apex) && may_join(apex, last)).find_map(|apex| {
        let own = vec![[ring[0], ring[apex], ring[last]]];
        Some([spanned(&ring[..=apex])?, own, spanned(&ring[apex..])?].concat())
    })
}
