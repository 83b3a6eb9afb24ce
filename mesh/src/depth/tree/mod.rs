//! A sixteen-way tree of oriented boxes over triangles, for distances, winding numbers and overlaps.

mod build;
mod enclosure;
mod lanes;
mod node;
mod packet;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u32x16};
use glam::Vec3;

pub use enclosure::Enclosure;
use lanes::{LANES, Points};
use node::{Child, Node, Shape};
pub use packet::Packet;

pub type Triangle = [Vec3; 3];

#[derive(Clone, Copy)]
pub struct Plane {
    normal: Vec3,
    offset: f32,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    pub fn height(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }
}

/// A half line parallel to an axis.
#[derive(Clone, Copy)]
pub struct Ray {
    origin: Vec3,
    axis: usize,
    sign: f32,
}

impl Ray {
    /// Along the axis nearest to a direction.
    pub fn along(origin: Vec3, direction: Vec3) -> Self {
        let axis = direction.abs().max_position();
        Self { origin, axis, sign: direction[axis].signum() }
    }
}

pub struct Tree {
    /// The root comes first.
    nodes: Vec<Node>,
    packets: Vec<Packet>,
}

/// The state of a search for the nearest triangle, in squared distances.
struct Search {
    point: Vec3,
    nearest: f32,
    /// Boxes at least this far away are skipped.
    horizon: f32,
    shrink: f32,
}

impl Tree {
    pub fn packets(&self) -> &[Packet] {
        &self.packets
    }

    /// The distance to the nearest triangle, or exactly `limit` if none is nearer.
    ///
    /// Once one is found, others are sought only if they are nearer by the share `slack`.
    pub fn distance(&self, point: Vec3, limit: f32, slack: f32) -> f32 {
        let start = limit * limit;
        let mut search = Search { point, nearest: start, horizon: start, shrink: (1.0 - slack).powi(2) };
        dispatch!(Level::new(), simd => self.approach(simd, 0, &mut search));
        if search.nearest < start { search.nearest.sqrt() } else { limit }
    }

    /// The winding number at the ray's origin.
    pub fn winding(&self, ray: Ray) -> i32 {
        let mut winding = 0;
        self.for_each_leaf(&ray, &mut |leaf| winding += self.packets[leaf].winding(ray));
        winding
    }

    /// Visits every leaf that the shape touches, and a few that it only comes near.
    pub fn for_each_leaf(&self, shape: &impl Shape, visit: &mut impl FnMut(usize)) {
        self.visit_from(0, shape, visit);
    }

    fn visit_from(&self, node: u32, shape: &impl Shape, visit: &mut impl FnMut(usize)) {
        let node = &self.nodes[node as usize];
        for lane in lanes::chosen(dispatch!(Level::new(), simd => shape.touches(simd, node)), node.count) {
            match node.children[lane] {
                Child::Node(child) => self.visit_from(child, shape, visit),
                Child::Leaf(leaf) => visit(leaf as usize),
            }
        }
    }

    /// Searches a node's children, nearest first.
    fn approach<S: Simd>(&self, simd: S, node: u32, search: &mut Search) {
        const LANE_BITS: u32 = LANES as u32 - 1;
        let node = &self.nodes[node as usize];
        simd.vectorize(
            #[inline(always)]
            || {
                let point = Points::splat(simd, search.point);
                // Positive floats sort as integers, so with the lane in the low bits one minimum gives both.
                let lanes = u32x16::from_fn(simd, |lane| lane as u32);
                let mut queue = node.distances_squared(simd, point).to_bits() & !LANE_BITS | lanes;
                loop {
                    let next = queue.reduce_min();
                    if next >= search.horizon.to_bits() {
                        break;
                    }
                    queue = queue.simd_eq(next).select(u32x16::splat(simd, u32::MAX), queue);
                    match node.children[(next & LANE_BITS) as usize] {
                        Child::Node(child) => self.approach(simd, child, search),
                        Child::Leaf(leaf) => {
                            let distance = self.packets[leaf as usize].distance_squared(simd, point);
                            if distance < search.nearest {
                                (search.nearest, search.horizon) = (distance, distance * search.shrink);
                            }
                        }
                    }
                }
            },
        );
    }
}
