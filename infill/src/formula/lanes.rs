//! Rows of numbers, and each operation carried out on a whole row with vector instructions.
//!
//! Nothing here fuses a multiplication with an addition, so every processor gives the same bits.

use std::f32::consts::TAU;
use std::ops::{Deref, DerefMut};

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::op::{Binary, Unary};

/// As many numbers as the widest vector holds, aligned for it.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; Lanes::COUNT]);

impl Lanes {
    pub const COUNT: usize = 16;

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }
}

/// Numbers padded to whole vectors. It derefs to all of them, with the padding.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Never shrinks, so that a row which is reused is not cleared over and over.
    store: Vec<Lanes>,
    vectors: usize,
}

impl Row {
    pub fn from_fn(len: usize, mut value: impl FnMut(usize) -> f32) -> Self {
        let mut row = Self::default();
        row.reset(len)[..len].iter_mut().enumerate().for_each(|(index, slot)| *slot = value(index));
        row
    }

    /// Makes room for `len` numbers, whose values are whatever was there.
    #[inline]
    pub fn reset(&mut self, len: usize) -> &mut [f32] {
        self.vectors = len.div_ceil(Lanes::COUNT);
        if self.store.len() < self.vectors {
            self.store.resize(self.vectors, Lanes::default());
        }
        self
    }

    #[inline]
    pub fn vectors(&self) -> &[Lanes] {
        &self.store[..self.vectors]
    }

    #[inline]
    pub fn values(&self) -> Values<'_> {
        Values::Each(self.vectors())
    }
}

impl Deref for Row {
    type Target = [f32];

    #[inline]
    fn deref(&self) -> &[f32] {
        bytemuck::cast_slice(self.vectors())
    }
}

impl DerefMut for Row {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.store[..self.vectors])
    }
}

/// An operand along a row.
#[derive(Clone, Copy, Debug)]
pub enum Values<'a> {
    Each(&'a [Lanes]),
    All(f32),
}

/// Vector code must be inlined into the function that was compiled for the processor at hand.
macro_rules! each {
    ($simd:ident, $out:ident, |$a:ident| $value:expr) => {
        match $a {
            Values::Each(row) => {
                for (out, a) in $out.iter_mut().zip(row) {
                    let $a = a.load($simd);
                    ($value).store_array(&mut out.0);
                }
            }
            Values::All(a) => {
                let $a = f32x16::splat($simd, a);
                $out.fill(Lanes(($value).to_array()));
            }
        }
    };
    ($simd:ident, $out:ident, |$a:ident, $b:ident| $value:expr) => {
        match ($a, $b) {
            (Values::Each(left), Values::Each(right)) => {
                for ((out, a), b) in $out.iter_mut().zip(left).zip(right) {
                    let ($a, $b) = (a.load($simd), b.load($simd));
                    ($value).store_array(&mut out.0);
                }
            }
            (_, Values::All(b)) => {
                let $b = f32x16::splat($simd, b);
                each!($simd, $out, |$a| $value)
            }
            (Values::All(a), _) => {
                let $a = f32x16::splat($simd, a);
                each!($simd, $out, |$b| $value)
            }
        }
    };
}

impl Row {
    #[inline(always)]
    pub(super) fn set_unary<S: Simd>(&mut self, simd: S, op: Unary, a: Values) {
        let out = &mut self.store[..self.vectors];
        match op {
            Unary::Abs => each!(simd, out, |a| a.abs()),
            Unary::Square => each!(simd, out, |a| a * a),
            Unary::Sqrt => each!(simd, out, |a| a.max(0.0).sqrt()),
            Unary::Sin => each!(simd, out, |a| cos_of_turns(a * (1.0 / TAU) - 0.25)),
            Unary::Cos => each!(simd, out, |a| cos_of_turns(a * (1.0 / TAU))),
            Unary::Zigzag => each!(simd, out, |a| zigzag(a)),
        }
    }

    #[inline(always)]
    pub(super) fn set_binary<S: Simd>(&mut self, simd: S, op: Binary, a: Values, b: Values) {
        let out = &mut self.store[..self.vectors];
        match op {
            Binary::Add => each!(simd, out, |a, b| a + b),
            Binary::Sub => each!(simd, out, |a, b| a - b),
            Binary::Mul => each!(simd, out, |a, b| a * b),
            Binary::Min => each!(simd, out, |a, b| a.min(b)),
            Binary::Max => each!(simd, out, |a, b| a.max(b)),
        }
    }
}

#[inline(always)]
fn zigzag<S: Simd>(a: f32x16<S>) -> f32x16<S> {
    (a - a.round_ties_even()).abs()
}

/// The cosine is the sine of the way left to a quarter turn, where Taylor's series is good to 1e-7.
#[inline(always)]
fn cos_of_turns<S: Simd>(turns: f32x16<S>) -> f32x16<S> {
    let x = (zigzag(turns) - 0.25) * -TAU;
    x * polynomial(x * x, [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0])
}

/// Coefficients from the constant term up.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: f32x16<S>, coefficients: [f32; N]) -> f32x16<S> {
    let mut sum = f32x16::splat(x.token(), coefficients[N - 1]);
    for &coefficient in coefficients[..N - 1].iter().rev() {
        sum = sum * x + coefficient;
    }
    sum
}
