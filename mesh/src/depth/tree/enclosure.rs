//! Boxes turned to lie flat on the triangles within them.
//!
//! From deep inside a model a wide patch of surface is almost equally near, and only bounds that hug
//! it can rule most of it out.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, f32x16};
use glam::Vec3;

use super::Packet;
use super::lanes::Points;
use crate::Bounds;
use crate::polygon::sides;

/// How many packets of a large group have a say in which way its box faces.
const VOTERS: usize = 16;
/// Room for rounding, as a share of the coordinates' size.
const ROUNDING: f32 = 1e-6;

#[derive(Clone, Copy)]
pub struct Enclosure {
    pub(super) axes: [Vec3; 3],
    /// The centre, measured along the axes.
    pub(super) middle: Vec3,
    pub(super) half: Vec3,
}

impl Enclosure {
    pub fn of_polygon(corners: &[Vec3], normal: Vec3) -> Self {
        let axes = frame(normal, longest_edge(corners));
        Self::new(
            axes,
            Bounds::around(corners.iter().map(|&corner| axes.map(|axis| axis.dot(corner)).into())),
        )
    }

    pub(super) fn of_packets(packets: &[Packet]) -> Self {
        let normal = dispatch!(Level::new(), simd => mean_normal(simd, packets));
        // Slivers lie along their edges. Other groups were split along the world's axes.
        let edge = longest_edge(&packets[packets.len() / 2].triangle(0));
        let ends = packets[0].triangle(0)[0].distance(packets[packets.len() - 1].triangle(0)[0]);
        let width = if let [packet] = packets { packet.bounds().size().length() } else { ends };
        let along = if edge.length() > 0.6 * width { edge } else { Vec3::AXES[normal.abs().min_position()] };
        let axes = frame(normal, along);
        Self::new(axes, extents(packets, axes))
    }

    /// A cube with one face centred on `base`, and its body in the direction `up`.
    pub fn cube_on(base: Vec3, up: Vec3, half: f32) -> Self {
        let axes = frame(up, Vec3::ZERO);
        Self { axes, middle: axes.map(|axis| axis.dot(base + up * half)).into(), half: Vec3::splat(half) }
    }

    #[inline]
    pub(super) fn centre(&self) -> Vec3 {
        self.axes[0] * self.middle.x + self.axes[1] * self.middle.y + self.axes[2] * self.middle.z
    }

    pub fn grown(self, by: f32) -> Self {
        Self { half: self.half + by, ..self }
    }

    fn new(axes: [Vec3; 3], extents: Bounds) -> Self {
        let (middle, half) = (extents.centre(), extents.size() / 2.0);
        Self { axes, middle, half }.grown(ROUNDING * (middle.abs() + half).element_sum())
    }
}

/// The bounds of the packets as measured along three axes.
pub(super) fn extents(packets: &[Packet], axes: [Vec3; 3]) -> Bounds {
    dispatch!(Level::new(), simd => {
        let mut spans = [[f32x16::splat(simd, f32::MAX), f32x16::splat(simd, f32::MIN)]; 3];
        for packet in packets {
            for (so_far, axis) in spans.iter_mut().zip(axes) {
                let [low, high] = packet.span(simd, axis);
                *so_far = [so_far[0].min(low), so_far[1].max(high)];
            }
        }
        let mut bounds = Bounds::EMPTY;
        for (axis, [low, high]) in spans.into_iter().enumerate() {
            (bounds.min[axis], bounds.max[axis]) = (low.reduce_min(), high.reduce_max());
        }
        bounds
    })
}

/// The two sides of a thin plate agree rather than cancel.
#[inline(always)]
fn mean_normal<S: Simd>(simd: S, packets: &[Packet]) -> Vec3 {
    let [a, b, c] = packets[packets.len() / 2].triangle(0);
    let leader = Points::splat(simd, (b - a).cross(c - a));
    let mut sum = Points::splat(simd, Vec3::ZERO);
    for packet in packets.iter().step_by(packets.len().div_ceil(VOTERS)) {
        let [a, b, c] = packet.load(simd);
        let normal = (b - a).cross(c - a);
        sum = sum.less(normal, f32x16::splat(simd, 1.0).copysign(normal.dot(leader)));
    }
    sum.sum().as_dvec3().normalize_or(glam::DVec3::Z).as_vec3()
}

/// Three unit axes at right angles: the normal first, then the nearest to `along`.
fn frame(normal: Vec3, along: Vec3) -> [Vec3; 3] {
    let across = normal.cross(along.normalize_or_zero());
    let across =
        if across.length_squared() > 0.01 { across.normalize() } else { normal.any_orthonormal_vector() };
    [normal, across.cross(normal), across]
}

fn longest_edge(corners: &[Vec3]) -> Vec3 {
    let longer = |p: Vec3, q: Vec3| if p.length_squared() > q.length_squared() { p } else { q };
    sides(corners).map(|[from, to]| to - from).fold(Vec3::ZERO, longer)
}
