//! From a formula's values along a packed row to the steps of that row, without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use trabec_infill::formula::{Lanes, Row};

use crate::{SOLID_FROM, Step};

/// Marks the padding after the last column, which a mask is black at.
const NOWHERE: u32 = u32::MAX;

/// The columns of a packed row.
#[derive(Default)]
pub struct Columns {
    /// A black [`Step`] at each, as bits.
    steps: Vec<u32>,
    /// Zero beside a gap, where the neighbour in the row is not the neighbour in the image, and one elsewhere.
    softness: Row,
}

impl Columns {
    #[inline(always)]
    pub fn pack<const TILE: usize>(&mut self, tiles: &[usize], left: i32) {
        let softness = self.softness.reset(tiles.len() * TILE);
        softness.fill(1.0);
        self.steps.clear();
        self.steps.resize(softness.len(), bytemuck::cast(Step::new(NOWHERE, 0)));
        let packed = self.steps.as_chunks_mut::<TILE>().0.iter_mut().zip(softness.as_chunks_mut::<TILE>().0);
        for (index, (&tile, (steps, softness))) in tiles.iter().zip(packed).enumerate() {
            let start = left + (tile * TILE) as i32;
            *steps = std::array::from_fn(|i| bytemuck::cast(Step::new((start + i as i32).max(0) as u32, 0)));
            softness[0] = f32::from(tiles.get(index.wrapping_sub(1)) == Some(&tile.wrapping_sub(1)));
            softness[TILE - 1] = f32::from(tiles.get(index + 1) == Some(&(tile + 1)));
        }
    }

    /// Writes the steps of a row that is white where `values` are negative, and counts them.
    #[inline(always)]
    pub fn hard_steps<S: Simd>(&self, simd: S, values: &Row, out: &mut [u32]) -> usize {
        let mut writer = Writer::new(simd, out);
        let (white, black) = (u32x16::splat(simd, u8::MAX.into()), u32x16::splat(simd, 0));
        for (value, steps) in values.vectors().iter().zip(self.steps.as_chunks().0) {
            writer.write(simd, steps, value.load(simd).simd_lt(0.0).select(white, black));
        }
        writer.count
    }

    /// The same for the middle of three rows, with greys. A value over its slope is the distance to
    /// the edge in pixels, and coverage falls from one to zero across the pixel that the edge is in.
    #[inline(always)]
    pub fn grey_steps<S: Simd>(&self, simd: S, rows: &[Row; 3], out: &mut [u32]) -> usize {
        let mut writer = Writer::new(simd, out);
        let steps = self.steps.as_chunks().0;
        let [above, middle, below] = rows.each_ref().map(|row| &row.vectors()[..steps.len()]);
        let softness = &self.softness.vectors()[..steps.len()];
        let mut before = f32x16::splat(simd, 0.0);
        for index in 0..steps.len() {
            let value = middle[index].load(simd);
            let after = middle[(index + 1).min(steps.len() - 1)].load(simd);
            let (left, right) = (before.slide::<{ Lanes::COUNT - 1 }>(value), value.slide::<1>(after));
            let (up, down) = (above[index].load(simd), below[index].load(simd));
            let (across, along) = (change(left, value, right), change(up, value, down));
            let slope = (across * across + along * along).sqrt() * softness[index].load(simd);
            // Where struts have just merged, or above a flat inner face, the value nears zero with no edge.
            let buried = left.max(right).max(up.max(down)).max(value).simd_lt(0.0);
            let slope = buried.select(f32x16::splat(simd, 0.0), slope);
            let from_edge = (value.abs() * 255.0 / slope.max_precise(1e-30)).min(f32::from(SOLID_FROM - 1));
            let from_edge: u32x16<S> = from_edge.to_int::<fearless_simd::i32x16<S>>().bitcast();
            let solid = from_edge + u32::from(SOLID_FROM);
            writer.write(simd, &steps[index], value.simd_lt(0.0).select(solid, solid ^ u32::from(u8::MAX)));
            before = value;
        }
        writer.count
    }
}

/// How fast the value changes at a pixel, from its two neighbours along one axis. The steeper side
/// counts, since a thin sheet has a crease along its middle.
#[inline(always)]
fn change<S: Simd>(before: f32x16<S>, value: f32x16<S>, after: f32x16<S>) -> f32x16<S> {
    (before.max(after) - value).max(value - before.min(after))
}

struct Writer<'a, S: Simd> {
    out: &'a mut [u32],
    count: usize,
    greys: u32x16<S>,
}

impl<'a, S: Simd> Writer<'a, S> {
    #[inline(always)]
    fn new(simd: S, out: &'a mut [u32]) -> Self {
        Self { out, count: 0, greys: u32x16::splat(simd, 0) }
    }

    #[inline(always)]
    fn write(&mut self, simd: S, steps: &[u32; Lanes::COUNT], greys: u32x16<S>) {
        let changes = greys.simd_ne(self.greys.slide::<{ Lanes::COUNT - 1 }>(greys));
        let steps = (u32x16::load_array_ref(simd, steps) | greys).compress(changes);
        steps.store_slice(&mut self.out[self.count..self.count + Lanes::COUNT]);
        self.count += changes.to_bitmask().count_ones() as usize;
        self.greys = greys;
    }
}
