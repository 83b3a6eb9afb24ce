//! Boolean operations on rows and layers. A pixel is solid in the result just as it would be
//! without anti-aliasing, since greys combine by their least and greatest.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::{Layer, Step};

/// Appends one row's steps, leaving out those that change nothing.
pub(crate) struct RowWriter<'a> {
    steps: &'a mut Vec<Step>,
    grey: u8,
}

impl<'a> RowWriter<'a> {
    #[inline]
    pub fn new(steps: &'a mut Vec<Step>) -> Self {
        Self { steps, grey: 0 }
    }

    #[inline]
    pub fn set(&mut self, column: u32, grey: u8) {
        if grey != self.grey {
            self.steps.push(Step::new(column, grey));
            self.grey = grey;
        }
    }

    /// [`Self::set`] for as many of `columns` as there are `greys`, without a branch.
    #[inline(always)]
    pub fn set_each<S: Simd>(&mut self, simd: S, columns: Range<u32>, greys: u32x8<S>) {
        let each = u32x8::from_fn(simd, |lane| lane as u32) + columns.start;
        let before = u32x8::splat(simd, self.grey.into()).slide::<7>(greys);
        let changes = greys.simd_ne(before) & each.simd_lt(columns.end);
        let steps: [u32; 8] = (each << Step::GREY_BITS | greys).compress(changes).into();
        let end = self.steps.len() + changes.to_bitmask().count_ones() as usize;
        self.steps.extend_from_slice(bytemuck::cast_slice(&steps));
        self.steps.truncate(end);
        // The row before ended in black, as this one began.
        self.grey = self.steps.last().map_or(0, |step| step.grey());
    }
}

/// Lays `top` over `base`. Where `top` is `clear` the base is copied in bulk, and where it is the
/// opposite the base is skipped, so the work follows the steps of `top`.
#[inline]
fn overlay(mut base: &[Step], top: &[Step], clear: u8, mix: impl Fn(u8, u8) -> u8, out: &mut Vec<Step>) {
    let mut out = RowWriter::new(out);
    let (mut start, mut over, mut under) = (0, 0, 0);
    for next in top.iter().copied().chain([Step::new(u32::MAX, 0)]) {
        if next.column() > start {
            while let [step, rest @ ..] = base
                && step.column() <= start
            {
                (under, base) = (step.grey(), rest);
            }
            out.set(start, mix(under, over));
            if base.first().is_some_and(|step| step.column() < next.column()) {
                let (covered, rest) =
                    base.split_at(base.partition_point(|step| step.column() < next.column()));
                (under, base) = (covered[covered.len() - 1].grey(), rest);
                if over == clear {
                    out.steps.extend_from_slice(covered);
                    out.grey = under;
                } else if over != !clear {
                    covered.iter().for_each(|step| out.set(step.column(), mix(step.grey(), over)));
                }
            }
        }
        (start, over) = (next.column(), next.grey());
    }
}

/// `row` need not end in black, and its steps need not differ where `mask` is black.
#[inline]
pub(crate) fn mask_row(row: &[Step], mask: &[Step], out: &mut Vec<Step>) {
    overlay(row, mask, u8::MAX, u8::min, out);
}

impl Layer {
    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |base, top, out| overlay(base, top, 0, u8::max, out))
    }

    pub fn subtract(&self, other: &Self) -> Self {
        self.combine(other, |base, top, out| overlay(base, top, 0, |under, over| under.min(!over), out))
    }

    pub fn intersect(&self, other: &Self) -> Self {
        self.combine(other, mask_row)
    }

    fn combine(&self, top: &Self, combine_row: impl Fn(&[Step], &[Step], &mut Vec<Step>)) -> Self {
        let mut layer = Self::with_room(self.width(), self.height(), self.step_count() + top.step_count());
        let lit = [self.lit_rows(), top.lit_rows()].into_iter().filter(|rows| !rows.is_empty());
        for row in lit.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default() {
            layer.push_row(row, |steps| combine_row(self.row(row), top.row(row), steps));
        }
        layer
    }
}
