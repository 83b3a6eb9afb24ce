//! The functions that vectors have no instruction for, good to about single precision.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;

#[inline(always)]
pub fn zigzag<S: Simd>(a: S::f32s) -> S::f32s {
    (a - a.round_ties_even()).abs()
}

#[inline(always)]
pub fn sin<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    cos_of_turns(simd, a * (1.0 / TAU) - 0.25)
}

#[inline(always)]
pub fn cos<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    cos_of_turns(simd, a * (1.0 / TAU))
}

/// The cosine is the sine of the way left to a quarter turn, where Taylor's series is quick.
#[inline(always)]
fn cos_of_turns<S: Simd>(simd: S, turns: S::f32s) -> S::f32s {
    const SERIES: [f32; 6] =
        [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0];
    let x = (zigzag::<S>(turns) - 0.25) * -TAU;
    x * polynomial(simd, x * x, SERIES)
}

/// Coefficients from the constant term up.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(simd: S, x: S::f32s, coefficients: [f32; N]) -> S::f32s {
    let mut sum = S::f32s::splat(simd, coefficients[N - 1]);
    for &coefficient in coefficients[..N - 1].iter().rev() {
        sum = sum * x + coefficient;
    }
    sum
}
