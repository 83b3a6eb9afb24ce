//! A sixteen-way tree of oriented boxes over triangles, for distances, winding numbers and overlaps.

mod build;
mod enclosure;
mod lanes;
mod nearest;
mod node;
mod packet;

use fearless_simd::{Level, dispatch};
use glam::Vec3;

pub use enclosure::Enclosure;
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

impl Tree {
    pub fn packets(&self) -> &[Packet] {
        &self.packets
    }

    /// The winding number at the ray's origin.
    pub fn winding(&self, ray: Ray) -> i32 {
        let mut winding = 0;
        self.for_each_leaf(&ray, &mut |leaf| winding += self.packets[leaf].winding(ray));
        winding
    }

    /// Whether any triangle reaches into a box. One that only comes near may count too.
    pub fn reaches(&self, enclosure: &Enclosure) -> bool {
        self.any_leaf(0, enclosure, &mut |leaf| self.packets[leaf].reaches(enclosure))
    }

    /// Visits every leaf that the shape touches, and a few that it only comes near.
    pub fn for_each_leaf(&self, shape: &impl Shape, visit: &mut impl FnMut(usize)) {
        self.any_leaf(0, shape, &mut |leaf| {
            visit(leaf);
            false
        });
    }

    fn any_leaf(&self, node: u32, shape: &impl Shape, test: &mut impl FnMut(usize) -> bool) -> bool {
        let node = &self.nodes[node as usize];
        let touched = dispatch!(Level::new(), simd => shape.touches(simd, node));
        lanes::chosen(touched, node.count).any(|lane| match node.children[lane] {
            Child::Node(child) => self.any_leaf(child, shape, test),
            Child::Leaf(leaf) => test(leaf as usize),
        })
    }
}
