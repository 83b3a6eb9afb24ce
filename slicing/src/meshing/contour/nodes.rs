//! A field's values at the nodes of one block, and the edges between those that may hide a fold.

use std::ops::Range;

use glam::{IVec3, UVec3, Vec3, uvec3};
use trabec_mesh::places;

use super::cubes::offset;
use super::field::Sampler;
use super::folds::Node;
use super::grid::Grid;

/// Nodes beyond the block on every side, so that its neighbours judge a shared node just as it does.
const RIM: u32 = 2;
/// As shares of the rise over one cube: second and fourth differences that a smooth field stays under.
const BENT: f32 = 0.55;
const ROUGH: f32 = 0.2;
/// The diagonal of a cube, in sides.
const DIAGONAL: f32 = 1.74;

/// Nodes are numbered from the lowest one of the rim, X fastest.
pub struct Nodes<'a> {
    pub grid: &'a Grid,
    pub block: Range<UVec3>,
    strides: UVec3,
    /// From the number of a cube's lowest corner to those of all eight.
    steps: [u32; 8],
    values: Vec<f32>,
}

impl<'a> Nodes<'a> {
    pub fn new(sampler: &mut Sampler, grid: &'a Grid, block: Range<UVec3>) -> Self {
        let size = block.end - block.start + 1 + 2 * RIM;
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            let plane = |index: u32| grid.plane(axis, (block.start[axis] + index) as i32 - RIM as i32);
            (0..size[axis]).map(plane).collect::<Vec<_>>()
        });
        let (mut values, mut slab) = (Vec::with_capacity(size.element_product() as usize), Vec::new());
        for &z in &zs {
            slab.clear();
            ys.iter().for_each(|&y| slab.extend(xs.iter().map(|&x| Vec3::new(x, y, z))));
            values.extend_from_slice(sampler.values(&slab));
        }
        let strides = uvec3(1, size.x, size.x * size.y);
        Self {
            grid,
            block,
            strides,
            steps: std::array::from_fn(|corner| offset(corner as u8).dot(strides)),
            values,
        }
    }

    pub fn count(&self) -> u32 {
        self.values.len() as u32
    }

    pub fn cubes(&self) -> UVec3 {
        self.block.end - self.block.start
    }

    /// `place` counts from the block's first node.
    #[inline]
    pub fn number(&self, place: UVec3) -> u32 {
        (place + RIM).dot(self.strides)
    }

    /// What to add to the number of a cube's lowest corner, for a corner that has a bit for each axis.
    #[inline]
    pub fn step(&self, corner: u8) -> u32 {
        self.steps[usize::from(corner)]
    }

    /// A cube goes by the number of its lowest corner.
    #[inline]
    pub fn corners<const N: usize>(&self, cube: u32, corners: [u8; N]) -> [u32; N] {
        corners.map(|corner| cube + self.step(corner))
    }

    /// A bit for each solid corner of a cube.
    #[inline]
    pub fn pattern(&self, cube: u32) -> u8 {
        (0..8).fold(0, |bits, corner| {
            bits | u8::from(self.values[(cube + self.step(corner)) as usize] < 0.0) << corner
        })
    }

    /// Those that have an edge or a diagonal, some of which may lie in the rim.
    pub fn cubes_round(&self, [low, high]: [u32; 2]) -> impl Iterator<Item = u32> {
        let span = self.place(high) - self.place(low);
        (0..8).filter(move |&corner| offset(corner).dot(span) == 0).map(move |corner| low - self.step(corner))
    }

    #[inline]
    pub fn place(&self, number: u32) -> UVec3 {
        let UVec3 { y, z, .. } = self.strides;
        uvec3(number % y, number % z / y, number / z) - RIM
    }

    #[inline]
    pub fn node(&self, number: u32) -> Node {
        let position = self.grid.position(self.block.start + self.place(number));
        Node { position, value: self.values[number as usize] }
    }

    /// The edges of the cubes' tetrahedra that have a rough end. No side of a cube is longer than `spacing`.
    pub fn suspects(&self, spacing: f32) -> Vec<[u32; 2]> {
        let (last, mut edges) = (self.cubes().as_ivec3(), Vec::new());
        let is_near = |place: &UVec3| self.values[self.number(*place) as usize].abs() < DIAGONAL * spacing;
        for place in places(self.cubes() + 1).filter(is_near).filter(|&place| self.is_rough(place)) {
            let ends = (1..8)
                .flat_map(|corner| [1, -1].map(|way| place.as_ivec3() + offset(corner).as_ivec3() * way));
            for end in ends.filter(|end| end.clamp(IVec3::ZERO, last) == *end).map(IVec3::as_uvec3) {
                edges.push([place.min(end), place.max(end)].map(|place| self.number(place)));
            }
        }
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    #[inline]
    fn is_rough(&self, place: UVec3) -> bool {
        let number = self.number(place);
        let around = |steps: i32| {
            let value = |stride: u32| self.values[number.wrapping_add_signed(steps * stride as i32) as usize];
            Vec3::from(self.strides.to_array().map(value)) - self.values[number as usize]
        };
        let (before, after) = (around(-1), around(1));
        let (second, rise) = (before + after, (before.length_squared() + after.length_squared()) / 2.0);
        let fourth = around(-2) + around(2) - 4.0 * second;
        self.values[number as usize].powi(2) < DIAGONAL * DIAGONAL * rise
            && (second / BENT).length_squared().max((fourth / ROUGH).length_squared()) > rise
    }
}
