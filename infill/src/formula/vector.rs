//! The longer operations on vectors, good to about single precision.

use std::f32::consts::{FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2, TAU};
use std::hint::black_box;

use fearless_simd::prelude::*;

use super::Values;
use super::op::{EXPONENTS, TINY};

const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: f32 = 127.0;
/// Added to a small whole number, this leaves the number in the low bits of the sum.
const SHIFTER: f32 = (1 << MANTISSA_BITS) as f32;

/// Replaces each of `vectors` by its arctangent with `other`, which is either x or y.
///
/// `black_box` hides how many there are, so that the compiler does not unroll so long a loop.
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
pub fn step<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    a.simd_ge(0.0).select(S::f32s::splat(simd, 1.0), S::f32s::splat(simd, 0.0))
}

/// A power of two, built from its bits, times Taylor's series for what is left.
#[inline(always)]
pub fn exp<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    const SERIES: [f32; 7] = [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0];
    let doublings = a.max(EXPONENTS[0]).min(EXPONENTS[1]) * LOG2_E;
    let whole = doublings.round_ties_even();
    let power = S::f32s::from_bits((whole + (SHIFTER + EXPONENT_BIAS)).to_bits() << MANTISSA_BITS);
    power * polynomial(simd, (doublings - whole) * LN_2, SERIES)
}

/// The exponent from the bits, and the series of 2 artanh for the mantissa over √2.
#[inline(always)]
pub fn ln<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    let bits = a.max(TINY).to_bits();
    let exponent = S::f32s::from_bits(bits >> MANTISSA_BITS | SHIFTER.to_bits()) - (SHIFTER + EXPONENT_BIAS);
    let mantissa = S::f32s::from_bits(bits & ((1 << MANTISSA_BITS) - 1) | 1f32.to_bits());
    let ratio = (mantissa - SQRT_2) / (mantissa + SQRT_2);
    (exponent + 0.5) * LN_2 + ratio * polynomial(simd, ratio * ratio, [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0])
}

/// The angle from the nearest diagonal, by a least-squares fit to the arctangent from -1 to 1.
#[inline(always)]
fn atan2<S: Simd>(simd: S, y: S::f32s, x: S::f32s) -> S::f32s {
    const FIT: [f32; 7] =
        [0.999_995_65, -0.333_16, 0.197_968_81, -0.131_958_62, 0.078_999_095, -0.033_104_606, 0.006_658_075];
    let across = x.abs().max(f32::MIN_POSITIVE);
    let tangent = (y.abs() - across) / (y.abs() + across);
    let angle = tangent.mul_add(polynomial(simd, tangent * tangent, FIT), FRAC_PI_4);
    x.simd_lt(0.0).select(-angle + PI, angle).copysign(y)
}

#[inline(always)]
pub fn zigzag<S: Simd>(a: S::f32s) -> S::f32s {
    (a - a.round_ties_even()).abs()
}

#[inline(always)]
pub fn sin<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    cos_of_turns(simd, a.mul_add(1.0 / TAU, -0.25))
}

#[inline(always)]
pub fn cos<S: Simd>(simd: S, a: S::f32s) -> S::f32s {
    cos_of_turns(simd, a * (1.0 / TAU))
}

/// A least-squares fit in the way past a quarter turn, good to 1e-6.
#[inline(always)]
fn cos_of_turns<S: Simd>(simd: S, turns: S::f32s) -> S::f32s {
    const FIT: [f32; 4] = [-6.283_164, 41.337_13, -81.340_37, 70.989_78];
    let past = zigzag::<S>(turns) - 0.25;
    past * polynomial(simd, past * past, FIT)
}

/// Coefficients from the constant term up.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(simd: S, x: S::f32s, coefficients: [f32; N]) -> S::f32s {
    let mut sum = S::f32s::splat(simd, coefficients[N - 1]);
    for &coefficient in coefficients[..N - 1].iter().rev() {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}
