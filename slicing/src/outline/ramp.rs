//! How much of each pixel lies to the right of an edge, and the grey for that, for several pixels at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::Edge;
use crate::SOLID_FROM;
use crate::order::greater;

pub const LANES: usize = 8;

/// The part of an edge within a row or a strip of one, from a cluster's left side.
pub struct Ramp {
    pub left: f32,
    pub right: f32,
    half_steepness: f32,
}

impl Ramp {
    #[inline(always)]
    pub fn new(edge: &Edge, above: f32, below: f32, origin: u32) -> Self {
        let (left, right) = edge.reach(above, below);
        let half_steepness = 0.5 / greater(right - left, 1e-6);
        Self { left: left - origin as f32, right: right - origin as f32, half_steepness }
    }

    /// The area to the right of the edge and to the left of `x`, for a height of one.
    #[inline(always)]
    fn area_before<S: Simd>(&self, simd: S, x: f32x8<S>) -> f32x8<S> {
        let along = (x.min(f32x8::splat(simd, self.right)) - self.left).max(0.0);
        along * along * self.half_steepness + (x - self.right).max(0.0)
    }

    #[inline(always)]
    pub fn shares<S: Simd>(&self, simd: S, pixels: f32x8<S>) -> f32x8<S> {
        self.area_before(simd, pixels + 1.0) - self.area_before(simd, pixels)
    }
}

/// The left sides of the pixels from `start` on.
#[inline(always)]
pub fn pixels<S: Simd>(simd: S, start: u32) -> f32x8<S> {
    f32x8::from_fn(simd, |lane| lane as f32) + start as f32
}

/// `centres` is one where a pixel's centre is inside. Each grey is kept on its centre's side of the
/// threshold, so that anti-aliasing never changes what is solid.
#[inline(always)]
pub fn greys<S: Simd>(simd: S, areas: f32x8<S>, centres: f32x8<S>) -> u32x8<S> {
    let least = centres * f32::from(SOLID_FROM);
    // The faintest greys cure nothing and cost a run each, so the scale overshoots black and white by two.
    let greys = (areas * 259.0 - 1.5).max(least).min(least + f32x8::splat(simd, f32::from(SOLID_FROM - 1)));
    greys.to_int::<i32x8<S>>().bitcast()
}
