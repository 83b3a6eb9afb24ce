//! Rows of numbers, padded so that vector code needs no special case at their ends.

use std::ops::{Deref, DerefMut};

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// A tape works on up to this many vectors at a time.
pub(super) const BLOCK: usize = 16;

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

/// It derefs to its numbers, padded to whole [`Lanes`].
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Has a block to spare. It never shrinks, so that a row which is reused is not cleared each time.
    store: Vec<Lanes>,
    vectors: usize,
}

/// A tape's input along a row.
#[derive(Clone, Copy, Debug)]
pub enum Values<'a> {
    /// From [`Row::values`], since a tape may read on into the padding.
    Each(&'a [f32]),
    All(f32),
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
        if self.store.len() < self.vectors + BLOCK {
            self.store.resize(self.vectors + BLOCK, Lanes::default());
        }
        self
    }

    #[inline]
    pub fn vectors(&self) -> &[Lanes] {
        &self.store[..self.vectors]
    }

    #[inline]
    pub fn values(&self) -> Values<'_> {
        self.values_from(0)
    }

    #[inline]
    pub fn values_from(&self, start: usize) -> Values<'_> {
        Values::Each(&bytemuck::cast_slice(&self.store)[start..])
    }

    #[inline]
    pub(super) fn with_padding(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.store)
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
