//! Sixteen points at once, stored and computed with one coordinate to a vector register.
//!
//! Everything is inlined, so that it compiles to the instructions that its caller was dispatched to.

use std::ops::Sub;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};
use glam::Vec3;

pub const LANES: usize = 16;

/// One number from each of sixteen things.
pub type Row = [f32; LANES];

#[derive(Clone, Copy)]
pub struct Points<S: Simd>(pub [f32x16<S>; 3]);

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &[Row; 3]) -> Self {
        Self([f32x16::from_slice(simd, x), f32x16::from_slice(simd, y), f32x16::from_slice(simd, z)])
    }

    #[inline(always)]
    pub fn splat(simd: S, point: Vec3) -> Self {
        Self([f32x16::splat(simd, point.x), f32x16::splat(simd, point.y), f32x16::splat(simd, point.z)])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x16<S> {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        x.mul_add(u, y.mul_add(v, z * w))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([y.mul_sub(w, z * v), z.mul_sub(u, x * w), x.mul_sub(v, y * u)])
    }

    #[inline(always)]
    pub fn scaled(self, by: f32x16<S>) -> Self {
        let [x, y, z] = self.0;
        Self([x * by, y * by, z * by])
    }

    /// `self - step * times`
    #[inline(always)]
    pub fn less(self, step: Self, times: f32x16<S>) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, step.0);
        Self([u.mul_add(-times, x), v.mul_add(-times, y), w.mul_add(-times, z)])
    }

    #[inline(always)]
    pub fn sum(self) -> Vec3 {
        let [x, y, z] = self.0;
        Vec3::new(x.reduce_sum(), y.reduce_sum(), z.reduce_sum())
    }
}

impl<S: Simd> Sub for Points<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([x - u, y - v, z - w])
    }
}

pub fn get(rows: &[Row; 3], lane: usize) -> Vec3 {
    Vec3::new(rows[0][lane], rows[1][lane], rows[2][lane])
}

pub fn set(rows: &mut [Row; 3], lane: usize, point: Vec3) {
    [rows[0][lane], rows[1][lane], rows[2][lane]] = point.to_array();
}

/// The lanes below `count` whose bit is set.
#[inline(always)]
pub fn chosen(bits: u64, count: u32) -> impl Iterator<Item = usize> {
    let mut bits = bits & ((1 << count) - 1);
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane % LANES)
    })
}
