//! The triangles of marching cubes for each pattern of solid corners, worked out rather than listed.
//!
//! Solid corners that face each other across a side are joined. No triangle has an inner edge in a side
//! of its cube, so the cube next door cannot repeat that edge.

use std::sync::LazyLock;

/// An edge of the cube: its lower corner, with a bit for each axis, and its axis.
pub type Edge = (u8, u8);

/// By the solid corners, with a bit for each.
pub static TRIANGLES: LazyLock<[Vec<[Edge; 3]>; 256]> = LazyLock::new(|| std::array::from_fn(triangles));

fn triangles(solid: usize) -> Vec<[Edge; 3]> {
    let is_solid = |corner: u8| solid >> corner & 1 == 1;
    let mut segments = Vec::new();
    for (axis, high) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
        let (u, v): (u8, u8) = (1 << ((axis + 2 - high) % 3), 1 << ((axis + 1 + high) % 3));
        // Anticlockwise, seen from outside the cube.
        let corner = |index: usize| [0, u, u | v, v][index % 4] | high << axis;
        let edge = |index: usize| {
            let (from, to) = (corner(index), corner(index + 1));
            (from & to, (from ^ to).trailing_zeros() as u8)
        };
        for exit in (0..4).filter(|&index| is_solid(corner(index)) && !is_solid(corner(index + 1))) {
            let entry = (exit + 1..).find(|&index| is_solid(corner(index + 1))).expect("a corner is solid");
            segments.push((edge(entry), edge(exit)));
        }
    }
    let mut triangles = Vec::new();
    while let Some((first, mut end)) = segments.pop() {
        let mut ring = vec![first];
        while let Some(place) = segments.iter().position(|segment| segment.0 == end) {
            ring.push(end);
            end = segments.swap_remove(place).1;
        }
        triangles.extend(spanned(&ring).expect("every ring can be spanned through the cube's inside"));
    }
    triangles
}

fn spanned(ring: &[Edge]) -> Option<Vec<[Edge; 3]>> {
    let last = ring.len() - 1;
    let share_a_side = |(a, along_a): Edge, (b, along_b): Edge| {
        (0..3).any(|axis| axis != along_a && axis != along_b && (a ^ b) >> axis & 1 == 0)
    };
    let may_join = |from: usize, to: usize| to == from + 1 || !share_a_side(ring[from], ring[to]);
    if last == 1 {
        return Some(Vec::new());
    }
    (1..last).filter(|&apex| may_join(0, apex) && may_join(apex, last)).find_map(|apex| {
        let own = vec![[ring[0], ring[apex], ring[last]]];
        Some([spanned(&ring[..=apex])?, own, spanned(&ring[apex..])?].concat())
    })
}
