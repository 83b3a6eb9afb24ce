//! The columns at which a layer's rows turn solid and void.
//!
//! Every row ends in black, so one sweep of vector code can run through all of a layer's steps.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use crate::{SOLID_FROM, Step};

const LANES: usize = 16;

pub struct Turns {
    columns: Vec<u32>,
    /// For each vector of steps: the turns before it, and a bit for each of its steps that is one.
    blocks: Vec<(u32, u32)>,
}

impl Turns {
    pub fn among(steps: &[Step]) -> Self {
        let (whole, rest) = bytemuck::cast_slice::<_, u32>(steps).as_chunks::<LANES>();
        let mut padded = [0; LANES];
        padded[..rest.len()].copy_from_slice(rest);
        let mut columns = Vec::with_capacity(steps.len() + LANES);
        let mut blocks = Vec::with_capacity(whole.len() + 1);
        dispatch!(Level::new(), simd => {
            let mut before = u32x16::splat(simd, 0);
            for steps in whole.iter().chain([&padded]) {
                let steps = u32x16::load_array_ref(simd, steps);
                let solid = steps & u32::from(SOLID_FROM);
                let turns = solid.simd_ne(before.slide::<{ LANES - 1 }>(solid));
                let (count, bits) = (columns.len(), turns.to_bitmask() as u32);
                columns.extend_from_slice(&<[u32; LANES]>::from((steps >> Step::GREY_BITS).compress(turns)));
                columns.truncate(count + bits.count_ones() as usize);
                blocks.push((count as u32, bits));
                before = solid;
            }
        });
        Self { columns, blocks }
    }

    pub fn len(&self) -> usize {
        self.columns.len()
    }

    /// The turns from one step up to another.
    #[inline]
    pub fn between(&self, steps: [usize; 2]) -> &[u32] {
        let [start, end] = steps.map(|step| {
            let (before, bits) = self.blocks[step / LANES];
            (before + (bits & ((1 << (step % LANES)) - 1)).count_ones()) as usize
        });
        &self.columns[start..end]
    }
}
