//! The longer operations on vectors, good to about single precision.
//!
//! `black_box` hides how many vectors there are, so that the compiler does not unroll these loops.

use std::f32::consts::{FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2, TAU};
use std::hint::black_box;

use fearless_simd::prelude::*;

use super::Values;
use super::op::{EXPONENTS, TINY, Unary};

const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: f32 = 127.0;
/// Added to a small whole number, this leaves the number in the low bits of the sum.
const SHIFTER: f32 = (1 << MANTISSA_BITS) as f32;

#[inline(always)]
pub fn apply<S: Simd>(simd: S, op: Unary, vectors: &mut [S::f32s]) {
    macro_rules! each {
        (|$a:ident| $value:expr) => {
            for slot in black_box(vectors) {
                let $a = *slot;
                *slot = $value;
            }
        };
    }
    match op {
        Unary::Abs => each!(|a| a.abs()),
        Unary::Square => each!(|a| a * a),
        Unary::Sqrt => each!(|a| a.max(0.0).sqrt()),
        Unary::Sin => each!(|a| sin(simd, a)),
        Unary::Cos => each!(|a| cos(simd, a)),
        Unary::Zigzag => each!(|a| zigzag::<S>(a)),
        Unary::Floor => each!(|a| a.floor()),
        Unary::Step => each!(|a| step(simd, a)),
        Unary::Recip => each!(|a| a / (a * a).max(TINY * TINY)),
        Unary::Exp => each!(|a| exp(simd, a)),
        Unary::Ln => each!(|a| ln(simd, a)),
    }
}

/// Replaces each of `vectors` by its arctangent with `other`, which is either x or y.
#[inline(always)]
pub fn angles<S: Simd>(simd: S, vectors: &mut [S::f32s], other: Values, other_is_x: bool) {
    for (index, slot) in black_box(vectors).iter_mut().enumerate() {
        let other = match other {
            Values::Each(numbers) => {
                S::f32s::from_slice(simd, &numbers[index * S::f32s::LEN..][..S::f32s::LEN])
            }
            Values::All(number) => S::f32s::splat(simd, number),
        };
        let (y, x) = if other_is_x { (*slot, other) } else { (other, *slot) };
        *slot = atan2(simd, y, x);
    }
}

#[inline(always)]
pub fn smooth_min<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    let overlap = ((a - b).abs() - 1.0).min(0.0);
    a.min(b) - overlap * overlap * 0.25
}

#[inline(always)]
fn step<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    a.simd_ge(0.0).select(S::f32s::splat(simd, 1.0), S::f32s::splat(simd, 0.0))
}

/// A power of two, built from its bits, times Taylor's series for what is left.
#[inline(always)]
fn exp<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    const SERIES: [f32; 7] = [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0];
    let doublings = a.max(EXPONENTS[0]).min(EXPONENTS[1]) * LOG2_E;
    let whole = doublings.round_ties_even();
    let power = S::f32s::from_bits((whole + (SHIFTER + EXPONENT_BIAS)).to_bits() << MANTISSA_BITS);
    power * polynomial(simd, (doublings - whole) * LN_2, SERIES)
}

/// The exponent from the bits, and the series of 2 artanh for the mantissa over √2.
#[inline(always)]
fn ln<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    let bits = a.max(TINY).to_bits();
    let exponent = S::f32s::from_bits(bits >> MANTISSA_BITS | SHIFTER.to_bits()) - (SHIFTER + EXPONENT_BIAS);
    let mantissa = S::f32s::from_bits(bits & ((1 << MANTISSA_BITS) - 1) | 1f32.to_bits());
    let ratio = (mantissa - SQRT_2) / (mantissa + SQRT_2);
    (exponent + 0.5) * LN_2 + ratio * polynomial(simd, ratio * ratio, [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0])
}

/// The angle from the nearest diagonal, by a least-squares fit to the arctangent from -1 to 1.
#[inline(always)]
fn atan2<S: Simd>(simd: S, y: S::f32s, x: S::f32s) -> S::f32s {
    const FIT: [f32; 8] = [
        0.999_999_2,
        -0.333_295_38,
        0.199_430_78,
        -0.138_920_25,
        0.096_016_12,
        -0.055_381_067,
        0.021_508_8,
        -0.003_960_127_5,
    ];
    let across = x.abs().max(f32::MIN_POSITIVE);
    let tangent = (y.abs() - across) / (y.abs() + across);
    let angle = tangent * polynomial(simd, tangent * tangent, FIT) + FRAC_PI_4;
    x.simd_lt(0.0).select(-angle + PI, angle).copysign(y)
}

#[inline(always)]
fn zigzag<S: Simd>(a: S::f32s) -> S::f32s {
    (a - a.round_ties_even()).abs()
}

#[inline(always)]
fn sin<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    cos_of_turns(simd, a * (1.0 / TAU) - 0.25)
}

#[inline(always)]
fn cos<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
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
