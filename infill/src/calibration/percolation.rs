//! Finds where a periodic region first runs on from cell to cell, as its threshold rises.
//!
//! Grid points join in order of their level. Each remembers how many cells it lies from its root,
//! so a link between two points with one root but different offsets closes a loop round the cell.

use glam::{IVec3, UVec3, Vec3};
use trabec_mesh::places;

/// A multiple of 24, so that the grid meets the symmetry points of cubic lattices.
const SIDE: i32 = 48;
pub const POINTS: usize = (SIDE * SIDE * SIDE) as usize;

fn place(index: usize) -> IVec3 {
    let index = index as i32;
    IVec3::new(index % SIDE, index / SIDE % SIDE, index / (SIDE * SIDE))
}

/// A grid point, in cells.
pub fn point(index: usize) -> Vec3 {
    place(index).as_vec3() / SIDE as f32
}

/// The grid point whose joining makes the points of lower level endless.
pub fn bottleneck(levels: &[f32]) -> usize {
    let mut order: Vec<usize> = (0..POINTS).collect();
    order.sort_unstable_by(|&a, &b| levels[a].total_cmp(&levels[b]).then(a.cmp(&b)));
    let mut links: Vec<Option<(usize, IVec3)>> = vec![None; POINTS];
    for index in order {
        links[index] = Some((index, IVec3::ZERO));
        // Across faces and edges, since struts often run diagonally.
        let steps = places(UVec3::splat(3)).map(|step| step.as_ivec3() - 1);
        for step in steps.filter(|step| (1..=2).contains(&step.length_squared())) {
            let (beside, side) = (place(index) + step, IVec3::splat(SIDE));
            let neighbour = beside.rem_euclid(side).dot(IVec3::new(1, SIDE, SIDE * SIDE)) as usize;
            let Some(((root, offset), (other, other_offset))) =
                find(&mut links, index).zip(find(&mut links, neighbour))
            else {
                continue;
            };
            let between = other_offset - beside.div_euclid(side) - offset;
            if root != other {
                links[root] = Some((other, between));
            } else if between != IVec3::ZERO {
                return index;
            }
        }
    }
    unreachable!("the whole grid is endless")
}

/// A point's root and its offset from it, or `None` if it has not joined yet. Halves the path as it goes.
fn find(links: &mut [Option<(usize, IVec3)>], mut index: usize) -> Option<(usize, IVec3)> {
    let mut total = IVec3::ZERO;
    loop {
        let (parent, offset) = links[index]?;
        if parent == index {
            return Some((index, total));
        }
        let (grandparent, further) = links[parent]?;
        links[index] = Some((grandparent, offset + further));
        (index, total) = (grandparent, total + offset + further);
    }
}
