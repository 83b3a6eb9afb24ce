//! The regions into which patches divide space.
//!
//! Round an edge where several faces meet, each wedge between two of them joins a side of one patch
//! to a side of another. The sides joined in this way bound one cell, and agree in direction whatever
//! the file said. A flap has both its sides in the same cell, where they cancel.

use std::f64::consts::TAU;

use super::edges::{apex, edge, ends};
use super::groups::Groups;
use super::patches::Patches;
use crate::Mesh;
use crate::sets::Sets;

/// Faces less than this many radians apart coincide, and rounding must not decide their order.
const COINCIDENT: f64 = 2e-3;

/// One side of a patch: twice its number, plus one for the back.
#[derive(Clone, Copy, PartialEq)]
pub struct Side(u32);

impl Side {
    pub fn new(patch: usize, back: bool) -> Self {
        Self(2 * patch as u32 + u32::from(back))
    }

    pub fn patch(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_back(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn sign(self) -> f64 {
        if self.is_back() { -1.0 } else { 1.0 }
    }

    pub fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// For each edge at which patches end: going round it, the side of each that faces onward.
pub struct Junctions(Vec<Vec<Side>>);

impl Junctions {
    pub fn new(mesh: &Mesh, patches: &Patches) -> Self {
        let edge = |half: u32| edge(mesh, half);
        let junction = |halves: &[u32]| {
            let [low, high] = edge(halves[0]);
            let axis = (mesh.at(high) - mesh.at(low)).normalize();
            let (u, v) = (axis.any_orthonormal_vector(), axis.cross(axis.any_orthonormal_vector()));
            let spoke = |&half: &u32| {
                let outward = mesh.at(apex(mesh, half)) - mesh.at(low);
                let side = Side::new(patches.of_face[half as usize / 3] as usize, ends(mesh, half)[0] != low);
                (outward.dot(v).atan2(outward.dot(u)), side)
            };
            in_order(halves.iter().map(spoke).collect())
        };
        // Rims that merely lie on each other close nothing, so each stays an open edge.
        let together =
            |halves: &[u32]| if patches.double_rims.contains(&edge(halves[0])) { 1 } else { halves.len() };
        let edges = patches.borders.chunk_by(|&a, &b| edge(a) == edge(b));
        Self(edges.flat_map(|halves| halves.chunks(together(halves))).map(junction).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Vec<Side>> {
        self.0.iter()
    }

    /// Each cell as the sides that face into it. If space `leaks` round open edges, every cell is closed.
    pub fn cells(&self, patches: usize, leaks: bool) -> Vec<Vec<Side>> {
        let mut sets = Sets::new(2 * patches);
        for spokes in self.0.iter().filter(|spokes| leaks || spokes.len() > 1) {
            for (side, next) in spokes.iter().zip(spokes.iter().cycle().skip(1)) {
                sets.join(side.0, next.other().0);
            }
        }
        let (cell_of, count) = sets.label();
        let bounds = |side: &Side| cell_of[side.0 as usize] != cell_of[side.other().0 as usize];
        let sides =
            |members: &[u32]| members.iter().map(|&side| Side(side)).filter(bounds).collect::<Vec<_>>();
        Groups::new(&cell_of, count).iter().map(sides).filter(|cell| !cell.is_empty()).collect()
    }
}

/// Sorts by angle. Coincident faces are ordered as if each patch stood off along its normal by a
/// distance of its own, which gives the same answer all along their seam.
fn in_order(mut spokes: Vec<(f64, Side)>) -> Vec<Side> {
    spokes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let turn = |from: &(f64, Side), to: &(f64, Side)| (to.0 - from.0).rem_euclid(TAU);
    let count = spokes.len();
    let after_a_gap = (0..count).find(|&i| turn(&spokes[(i + count - 1) % count], &spokes[i]) >= COINCIDENT);
    spokes.rotate_left(after_a_gap.unwrap_or(0));
    for together in spokes.chunk_by_mut(|a, b| turn(a, b) < COINCIDENT) {
        together.sort_by_key(|(_, side)| (side.patch() as i64 + 1) * side.sign() as i64);
    }
    spokes.into_iter().map(|(_, side)| side).collect()
}
