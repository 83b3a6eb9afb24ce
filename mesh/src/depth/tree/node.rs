//! An inner node of the tree: the boxes of up to sixteen children, all tested at once.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};

use super::lanes::{self, LANES, Points, Row};
use super::{Enclosure, Ray};

#[derive(Clone, Copy)]
pub enum Child {
    Node(u32),
    Leaf(u32),
}

#[repr(C, align(64))]
pub struct Node {
    axes: [[Row; 3]; 3],
    middle: [Row; 3],
    half: [Row; 3],
    pub(super) children: [Child; LANES],
    pub(super) count: u32,
}

impl Node {
    pub(super) fn new(children: impl IntoIterator<Item = (Child, Enclosure)>) -> Self {
        let zero = [[0.0; LANES]; 3];
        let mut node =
            Self { axes: [zero; 3], middle: zero, half: zero, children: [Child::Leaf(0); _], count: 0 };
        for (lane, (child, enclosure)) in children.into_iter().enumerate() {
            node.axes.iter_mut().zip(enclosure.axes).for_each(|(rows, axis)| lanes::set(rows, lane, axis));
            lanes::set(&mut node.middle, lane, enclosure.middle);
            lanes::set(&mut node.half, lane, enclosure.half);
            node.children[lane] = child;
            node.count += 1;
        }
        node
    }

    /// From each of the points to one child's box.
    #[inline(always)]
    pub(super) fn distances_squared<S: Simd>(&self, simd: S, child: usize, points: Points<S>) -> f32x16<S> {
        let mut sum = f32x16::splat(simd, 0.0);
        for k in 0..3 {
            let along = points.dot(Points::splat(simd, lanes::get(&self.axes[k], child)));
            let beyond = ((along - self.middle[k][child]).abs() - self.half[k][child]).max(0.0);
            sum = beyond.mul_add(beyond, sum);
        }
        sum
    }

    /// One axis of each box, with its centre and half width along it.
    #[inline(always)]
    fn slab<S: Simd>(&self, simd: S, k: usize) -> (Points<S>, f32x16<S>, f32x16<S>) {
        let (middle, half) = (&self.middle[k], &self.half[k]);
        (Points::load(simd, &self.axes[k]), f32x16::from_slice(simd, middle), f32x16::from_slice(simd, half))
    }
}

/// Something that a search can look for among the boxes.
pub trait Shape {
    /// One bit for each child that the shape may touch.
    fn touches<S: Simd>(&self, simd: S, node: &Node) -> u64;
}

impl Shape for Ray {
    #[inline(always)]
    fn touches<S: Simd>(&self, simd: S, node: &Node) -> u64 {
        let origin = Points::splat(simd, self.origin);
        let (mut enter, mut leave) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, f32::INFINITY));
        for k in 0..3 {
            let (axis, middle, half) = node.slab(simd, k);
            let (ahead, pace) = (middle - axis.dot(origin), (axis.0[self.axis] * self.sign).recip());
            let (near, far) = ((ahead - half) * pace, (ahead + half) * pace);
            (enter, leave) = (enter.max(near.min(far)), leave.min(near.max(far)));
        }
        (enter.simd_le(leave) & enter.simd_lt(f32::INFINITY)).to_bitmask()
    }
}

impl Shape for Enclosure {
    /// Looks for a gap along the axes of either box.
    #[inline(always)]
    fn touches<S: Simd>(&self, simd: S, node: &Node) -> u64 {
        let centre = self.centre();
        let zero = f32x16::splat(simd, 0.0);
        let (mut gap, mut own_offsets, mut own_reaches) = (zero, [zero; 3], [zero; 3]);
        for k in 0..3 {
            let (axis, middle, half) = node.slab(simd, k);
            let offset = middle - axis.dot(Points::splat(simd, centre));
            let mut reach = half;
            for j in 0..3 {
                let cosine = axis.dot(Points::splat(simd, self.axes[j]));
                reach = cosine.abs().mul_add(self.half[j], reach);
                own_offsets[j] = cosine.mul_add(offset, own_offsets[j]);
                own_reaches[j] = cosine.abs().mul_add(half, own_reaches[j]);
            }
            gap = gap.max(offset.abs() - reach);
        }
        for j in 0..3 {
            gap = gap.max(own_offsets[j].abs() - own_reaches[j] - self.half[j]);
        }
        gap.simd_le(0.0).to_bitmask()
    }
}
