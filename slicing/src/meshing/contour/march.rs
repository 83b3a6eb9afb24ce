//! Marching cubes on one block of a grid, with each vertex on the surface itself.

use std::ops::Range;

use glam::{UVec3, Vec3, uvec3};
use trabec_mesh::places;

use super::Skin;
use super::cubes::TRIANGLES;
use super::field::Sampler;
use super::grid::Grid;
use super::roots::crossings;
use crate::meshing::links::NONE;

/// A vertex that another block may have too, and the node and axis of its edge.
pub type Seam = (u32, (UVec3, u8));

/// Which corners are joined where both kinds face each other across a side: those of whatever is thinnest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joined {
    Solid,
    Empty,
}

/// `is_wanted` is asked about the lowest corner of each cube that the surface crosses.
pub fn march(
    sampler: &mut Sampler,
    grid: &Grid,
    block: Range<UVec3>,
    joined: Joined,
    is_wanted: impl Fn(Vec3) -> bool,
) -> (Skin, Vec<Seam>) {
    let cubes = block.end - block.start;
    let [xs, ys, zs] = [0, 1, 2].map(|axis| {
        let plane = |index| grid.planes[axis][grid.wrapped(UVec3::splat(index))[axis] as usize];
        (block.start[axis]..=block.end[axis]).map(plane).collect::<Vec<_>>()
    });
    let (mut values, mut slab) = (Vec::with_capacity((cubes + 1).element_product() as usize), Vec::new());
    for &z in &zs {
        slab.clear();
        ys.iter().for_each(|&y| slab.extend(xs.iter().map(|&x| Vec3::new(x, y, z))));
        values.extend_from_slice(sampler.values(&slab));
    }
    let is_reversed = joined == Joined::Empty;
    let marks: Vec<u8> = values.iter().map(|&value| u8::from((value < 0.0) != is_reversed)).collect();
    if !marks.contains(&(1 - marks[0])) {
        return Default::default();
    }

    let strides = uvec3(1, cubes.x + 1, (cubes.x + 1) * (cubes.y + 1));
    let offset = |corner: u8| UVec3::from([0, 1, 2].map(|axis| u32::from(corner >> axis & 1)));
    let steps: [usize; 8] = std::array::from_fn(|corner| offset(corner as u8).dot(strides) as usize);
    let (mut numbers, table) = (vec![[NONE; 3]; marks.len()], &*TRIANGLES);
    let (mut brackets, mut seams, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    places(cubes).for_each(|cube| {
        let first = cube.dot(strides) as usize;
        let pattern = (0..8).fold(0, |bits, corner| bits | marks[first + steps[corner]] << corner);
        if pattern == 0 || pattern == u8::MAX || !is_wanted(grid.position(block.start + cube)) {
            return;
        }
        let mut vertex = |(corner, axis): (u8, u8)| {
            let number = &mut numbers[first + steps[usize::from(corner)]][usize::from(axis)];
            if *number == NONE {
                *number = brackets.len() as u32;
                let ends = [corner, corner | 1 << axis].map(|end| cube + offset(end));
                brackets.push(
                    ends.map(|end| (grid.position(block.start + end), values[end.dot(strides) as usize])),
                );
                if (ends[0].cmpeq(UVec3::ZERO) | ends[0].cmpeq(cubes)).bitmask() & !(1 << axis) != 0 {
                    seams.push((*number, (grid.wrapped(block.start + ends[0]), axis)));
                }
            }
            *number
        };
        let corners = table[usize::from(pattern)].iter().map(|edges| edges.map(&mut vertex));
        triangles.extend(corners.map(|[a, b, c]| if is_reversed { [a, c, b] } else { [a, b, c] }));
    });
    (Skin { vertices: crossings(sampler, &brackets), triangles }, seams)
}
