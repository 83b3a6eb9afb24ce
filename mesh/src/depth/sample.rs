//! Reading the field: at one point, or along a line.
//!
//! Along an axis the field is linear within each cell. So sixteen samples at once are the value where
//! they start, plus the rise across each cell that they reach, times how far into it each lies.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, f32x16};
use glam::Vec3;

use super::block::{Block, Corners, face_weights};
use super::{COARSE_SIDE, DepthField};

const BATCH: usize = 16;

/// The field where a line passes from cell to cell.
type Knots = [f32; COARSE_SIDE as usize + 4];

/// Evenly spaced samples that run up an axis, in the cells of one block.
#[derive(Clone, Copy)]
struct Line {
    /// Where sample 0 would be, and where the line passes in the other two axes.
    start: Vec3,
    step: f32,
    /// The reciprocal of `step`.
    density: f32,
}

impl DepthField {
    pub fn sample(&self, point: Vec3) -> f32 {
        let (mut block, mut at) = (self.grid.block(), (point - self.grid.origin) / self.grid.spacing);
        loop {
            let (cell, within) = block.locate(at);
            let node = block.node(cell);
            match self.brick(node) {
                Some(brick) => (block, at) = (brick, within * brick.cells.x as f32),
                None => return Corners::of(&self.values, block, node).interpolate(within),
            }
        }
    }

    /// Sets `out[i]` to the depth at `start + i * step`. It is fast when the step is along X or Y.
    pub fn sample_line(&self, start: Vec3, step: Vec3, out: &mut [f32]) {
        match step.cmpne(Vec3::ZERO).bitmask() {
            0b001 => self.sample_along::<0>(start, step, out),
            0b010 => self.sample_along::<1>(start, step, out),
            _ => self.sample_each(start, step, out, 0..out.len()),
        }
    }

    #[inline]
    fn brick(&self, node: usize) -> Option<Block> {
        Block::from_link(*self.links.get(node)?)
    }

    fn sample_each(&self, start: Vec3, step: Vec3, out: &mut [f32], samples: Range<usize>) {
        samples.for_each(|i| out[i] = self.sample(start + step * i as f32));
    }

    fn sample_along<const AXIS: usize>(&self, start: Vec3, step: Vec3, out: &mut [f32]) {
        if step[AXIS] < 0.0 {
            self.sample_along::<AXIS>(start + step * (out.len() as f32 - 1.0), -step, out);
            return out.reverse();
        }
        let spacing = self.grid.spacing;
        let line = Line {
            start: (start - self.grid.origin) / spacing,
            step: step[AXIS] / spacing,
            density: spacing / step[AXIS],
        };
        let [first, end] = [0, self.grid.cells[AXIS]]
            .map(|face| (((face as f32 - line.start[AXIS]) * line.density).ceil() as usize).min(out.len()));
        if first < end {
            let knots = &mut [0.0; _];
            dispatch!(Level::new(), simd => self.trace::<_, AXIS>(simd, self.grid.block(), line, out, first..end, knots));
        }
        // Beyond the grid the field no longer changes along the line.
        for beyond in [0..first, end..out.len()].into_iter().filter(|beyond| !beyond.is_empty()) {
            let value = self.sample(start + step * beyond.start as f32);
            out[beyond].fill(value);
        }
    }

    /// Fills a run of samples that lie within one block, and then those in its bricks again.
    fn trace<S: Simd, const AXIS: usize>(
        &self,
        simd: S,
        block: Block,
        line: Line,
        out: &mut [f32],
        samples: Range<usize>,
        knots: &mut Knots,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let along = |sample: usize| line.start[AXIS] + line.step * sample as i32 as f32;
                let mut at = line.start;
                at[AXIS] = along(samples.start);
                let (cell, mut within) = block.locate(at);
                let last = (along(samples.end - 1) as u32).clamp(cell[AXIS], block.cells[AXIS] - 1);
                let (node, cells) = (block.node(cell), (last - cell[AXIS]) as usize + 1);
                let strides = block.strides().as_usizevec3();
                let stride = if AXIS == 0 { 1 } else { strides.y };

                let [near, far] = [strides[1 - AXIS], strides.z];
                let row = |offset: usize| &self.values[node + offset..][..=cells * stride];
                let (a, b, c, d) = (row(0), row(near), row(far), row(near + far));
                let weights = face_weights(within[1 - AXIS], within.z);
                for (i, knot) in knots[..=cells].iter_mut().enumerate() {
                    let i = i * stride;
                    *knot = a[i] * weights.x + b[i] * weights.y + (c[i] * weights.z + d[i] * weights.w);
                }
                let start = line.start[AXIS] - cell[AXIS] as f32;
                interpolate(simd, &knots[..=cells], start, line.step, out, samples.clone());

                let links = self.links.get(node..=node + (cells - 1) * stride).unwrap_or_default();
                for (i, &link) in links.iter().step_by(stride).enumerate() {
                    let Some(brick) = Block::from_link(link) else { continue };
                    within[AXIS] = start - i as i32 as f32;
                    let past = |face: f32| ((face - within[AXIS]) * line.density).ceil() as u32 as usize;
                    let run = past(0.0).max(samples.start)..past(1.0).min(samples.end);
                    if !run.is_empty() {
                        let side = brick.cells.x as f32;
                        let line = Line {
                            start: within * side,
                            step: line.step * side,
                            density: line.density / side,
                        };
                        self.trace::<S, AXIS>(simd, brick, line, out, run, knots);
                    }
                }
            },
        );
    }
}

/// Sets each of the samples `i` to the value at `start + i * step`, between knots at 0, 1, 2 and so on.
#[inline(always)]
fn interpolate<S: Simd>(
    simd: S,
    knots: &[f32],
    start: f32,
    step: f32,
    out: &mut [f32],
    samples: Range<usize>,
) {
    let lanes = f32x16::from_fn(simd, |lane| lane as f32);
    let reach = ((BATCH - 1) as f32 * step).min(knots.len() as f32) as u32 as usize + 3;
    for first in samples.clone().step_by(BATCH) {
        let at = start + step * first as i32 as f32;
        let cell = (at as u32 as usize).min(knots.len() - 1);
        let mut into = lanes.mul_add(step, at - cell as i32 as f32);
        let mut values = f32x16::splat(simd, knots[cell]);
        for pair in knots[cell..knots.len().min(cell + reach)].windows(2) {
            values = into.max(0.0).min(1.0).mul_add(pair[1] - pair[0], values);
            into -= 1.0;
        }
        let count = samples.end - first;
        match out.get_mut(first..first + BATCH) {
            Some(batch) => {
                let wanted = lanes.simd_lt(count as i32 as f32);
                wanted.select(values, f32x16::from_slice(simd, batch)).store_slice(batch);
            }
            None => out[first..samples.end].copy_from_slice(&values.as_slice()[..count]),
        }
    }
}
