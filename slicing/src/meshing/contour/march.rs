//! Marching cubes on one block of a grid, with each vertex on the surface itself.

use std::ops::Range;

use glam::{UVec3, Vec3, uvec3};
use trabec_mesh::Bounds;

use super::cubes::TRIANGLES;
use super::field::Sampler;
use super::{Skin, Vertex};
use crate::meshing::links::NONE;

const ROOT_STEPS: usize = 5;
/// Vertices keep this share of an edge away from its ends, so that no two are the same.
const CLEARANCE: f32 = 0.002;

/// The planes of nodes along each axis, which need not be evenly spaced.
pub struct Grid {
    pub planes: [Vec<f32>; 3],
    /// Whether the last plane is the first again, a period on.
    pub wraps: bool,
}

impl Grid {
    /// `spacing` is asked how far the next plane is, given an axis and the coordinate of the last.
    pub fn over(bounds: Bounds, spacing: impl Fn(usize, f32) -> f32) -> Self {
        let planes = [0, 1, 2].map(|axis| {
            let next = |&last: &f32| (last < bounds.max[axis]).then(|| last + spacing(axis, last));
            std::iter::successors(Some(bounds.min[axis]), next).collect()
        });
        Self { planes, wraps: false }
    }

    pub fn cubes(&self) -> UVec3 {
        UVec3::from(self.planes.each_ref().map(|planes| planes.len() as u32 - 1))
    }

    #[inline]
    pub fn position(&self, node: UVec3) -> Vec3 {
        let [x, y, z] = &self.planes;
        Vec3::new(x[node.x as usize], y[node.y as usize], z[node.z as usize])
    }

    #[inline]
    fn wrapped(&self, node: UVec3) -> UVec3 {
        if self.wraps { node % self.cubes() } else { node }
    }
}

/// Every place in a box, X fastest.
pub fn places(size: UVec3) -> impl Iterator<Item = UVec3> {
    (0..size.z).flat_map(move |z| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec3(x, y, z))))
}

/// A vertex that another block may have too, and the node and axis of its edge.
pub type Seam = (u32, (UVec3, u8));

/// The two ends of an edge that the surface crosses, with their values.
type Bracket = [(Vec3, f32); 2];

/// `is_wanted` is asked about the lowest corner of each cube that the surface crosses.
pub fn march(
    sampler: &mut Sampler,
    grid: &Grid,
    block: Range<UVec3>,
    is_wanted: impl Fn(Vec3) -> bool,
) -> (Skin, Vec<Seam>) {
    let cubes = block.end - block.start;
    let strides = uvec3(1, cubes.x + 1, (cubes.x + 1) * (cubes.y + 1));
    let mut nodes = Vec::with_capacity((cubes + 1).element_product() as usize);
    places(cubes + 1).for_each(|node| nodes.push(grid.position(grid.wrapped(block.start + node))));
    let values = sampler.values(&nodes);
    let solid: Vec<u8> = values.iter().map(|&value| u8::from(value < 0.0)).collect();
    if !solid.contains(&(1 - solid[0])) {
        return Default::default();
    }

    let offset = |corner: u8| uvec3(1, 2, 4).map(|bit| u32::from(u32::from(corner) & bit != 0));
    let corners: [usize; 8] = std::array::from_fn(|corner| offset(corner as u8).dot(strides) as usize);
    let mut numbers = vec![[NONE; 3]; nodes.len()];
    let (mut brackets, mut seams, mut triangles) = (Vec::<Bracket>::new(), Vec::new(), Vec::new());
    let table = &*TRIANGLES;
    places(cubes).for_each(|cube| {
        let first = cube.dot(strides) as usize;
        let pattern = (0..8).fold(0, |bits, corner| bits | solid[first + corners[corner]] << corner);
        if pattern == 0 || pattern == u8::MAX || !is_wanted(nodes[first]) {
            return;
        }
        let mut vertex = |(corner, axis): (u8, u8)| {
            let number = &mut numbers[first + corners[usize::from(corner)]][usize::from(axis)];
            if *number == NONE {
                *number = brackets.len() as u32;
                brackets.push([corner, corner | 1 << axis].map(|end| {
                    (
                        grid.position(block.start + cube + offset(end)),
                        values[first + corners[usize::from(end)]],
                    )
                }));
                let node = cube + offset(corner);
                if (node.cmpeq(UVec3::ZERO) | node.cmpeq(cubes)).bitmask() & !(1 << axis) != 0 {
                    seams.push((*number, (grid.wrapped(block.start + node), axis)));
                }
            }
            *number
        };
        triangles.extend(table[usize::from(pattern)].iter().map(|edges| edges.map(&mut vertex)));
    });
    (Skin { vertices: crossings(sampler, &brackets), triangles }, seams)
}

/// By false position, in the Illinois manner, on all the edges at once.
fn crossings(sampler: &mut Sampler, edges: &[Bracket]) -> Vec<Vertex> {
    let mut brackets: Vec<_> = edges.iter().map(|[from, to]| [(0.0, from.1), (1.0, to.1)]).collect();
    let share = |[old, new]: [(f32, f32); 2]| new.0 + (old.0 - new.0) * (new.1 / (new.1 - old.1));
    let guesses = |brackets: &[_], clearance: f32| -> Vec<Vec3> {
        let guess = |([from, to], &bracket): (&Bracket, _)| {
            from.0 + (to.0 - from.0) * share(bracket).max(clearance).min(1.0 - clearance)
        };
        edges.iter().zip(brackets).map(guess).collect()
    };
    for _ in 0..ROOT_STEPS {
        let values = sampler.values(&guesses(&brackets, 0.0));
        for (bracket, &value) in brackets.iter_mut().zip(values) {
            let [old, new] = *bracket;
            let kept = if (value < 0.0) == (new.1 < 0.0) { (old.0, old.1 / 2.0) } else { new };
            *bracket = [kept, (share(*bracket), value)];
        }
    }
    let points = guesses(&brackets, CLEARANCE);
    sampler.probes(&points).zip(&points).map(|(probe, &point)| Vertex::smooth(point, probe)).collect()
}
