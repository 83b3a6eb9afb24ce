//! Finds the tiles of a band whose pixels must be evaluated, as one bit for each tile.

use std::ops::Range;

use fearless_simd::prelude::*;
use trabec_infill::formula::{Lanes, Registers, Row, Values};

use super::{Field, Frame, Tables};
use crate::Layer;

const BITS: usize = u64::BITS as usize;

#[derive(Default)]
pub struct Tiles {
    /// The tiles that the mask touches, or comes within a pixel of.
    covered: Vec<u64>,
    edges: Vec<u64>,
    bounds: [Row; 2],
    registers: Registers,
}

impl Tiles {
    /// Returns the tiles from the first covered one to the last, starting on a whole vector.
    #[inline(always)]
    pub fn find_covered<const TILE: usize>(
        &mut self,
        mask: &Layer,
        top: u32,
        frame: &Frame,
    ) -> Option<Range<usize>> {
        self.covered.clear();
        self.covered.resize(frame.tiles.div_ceil(BITS), 0);
        let tile = |column: i32| (column - frame.left) as usize / TILE;
        let (mut marked, mut span) = ([1, 0], frame.tiles..0);
        for row in top..top + TILE as u32 {
            for lit in mask.row(row).split_inclusive(|step| step.grey() == 0) {
                let [first, last] =
                    [tile(lit[0].column() as i32 - 1), tile(lit[lit.len() - 1].column() as i32)];
                if first < marked[0] || last > marked[1] {
                    for word in first / BITS..=last / BITS {
                        let from = u64::MAX << first.saturating_sub(word * BITS);
                        self.covered[word] |=
                            from & u64::MAX >> (word * BITS + BITS - 1).saturating_sub(last);
                    }
                    (marked, span) = ([first, last], span.start.min(first)..span.end.max(last + 1));
                }
            }
        }
        (!span.is_empty()).then_some(span.start / Lanes::COUNT * Lanes::COUNT..span.end)
    }

    /// Marks the covered tiles that may hold an edge. The ends of each covered stretch are marked
    /// too: their pixels tell whether the uniform tiles beside them are solid or empty.
    #[inline(always)]
    pub fn find_edges<S: Simd>(
        &mut self,
        simd: S,
        field: &Field,
        tables: &Tables,
        band: usize,
        span: Range<usize>,
        extras: &[Values],
    ) {
        let first_vector = span.start / Lanes::COUNT;
        let columns = tables.columns.iter().map(|table| table.values_from(span.start));
        let inputs: Vec<_> = extras.iter().copied().chain(columns).chain(tables.on_row(band)).collect();
        field.bounds.points.run(&inputs, span.len(), &mut self.registers, &mut self.bounds);

        // The bounds are rounded like any other number, so they are not trusted right at zero.
        let doubt = field.raster.pixel_size().min_element() as f32 / 64.0;
        self.edges.clear();
        self.edges.resize(self.covered.len(), u64::MAX);
        let [low, high] = self.bounds.each_ref().map(Row::vectors);
        for (index, (low, high)) in (first_vector..).zip(low.iter().zip(high)) {
            let uniform = low.load(simd).simd_gt(doubt) | high.load(simd).simd_lt(-doubt);
            let tile = index * Lanes::COUNT;
            self.edges[tile / BITS] ^= uniform.to_bitmask() << (tile % BITS);
        }
        let word = |index: usize| self.covered.get(index).copied().unwrap_or(0);
        for (index, edges) in self.edges.iter_mut().enumerate() {
            let before = word(index) << 1 | word(index.wrapping_sub(1)) >> (BITS - 1);
            let after = word(index) >> 1 | word(index + 1) << (BITS - 1);
            *edges = word(index) & (*edges | !(before & after));
        }
    }

    pub fn with_edges(&self) -> &[u64] {
        &self.edges
    }
}
