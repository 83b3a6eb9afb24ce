//! Reading the field: at one point, or along a line by walking from cell to cell.
//!
//! Along an axis the field is linear within each cell, so a line costs one interpolated face a cell
//! and one multiplication a sample.

use std::ops::Range;

use glam::Vec3;

use super::DepthField;
use super::block::{Block, Corners, face, face_weights};

/// Samples are written this many at a time. Later cells overwrite what runs past the end of a cell.
const BATCH: usize = 8;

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
            self.walk::<AXIS>(self.grid.block(), line, out, first..end);
        }
        // Beyond the grid the field no longer changes along the line.
        for beyond in [0..first, end..out.len()].into_iter().filter(|beyond| !beyond.is_empty()) {
            let value = self.sample(start + step * beyond.start as f32);
            out[beyond].fill(value);
        }
    }

    /// Fills a run of samples that lie within one block, and may spoil those after it.
    fn walk<const AXIS: usize>(&self, block: Block, line: Line, out: &mut [f32], samples: Range<usize>) {
        let (along, across) = (line.start[AXIS], 1 - AXIS);
        let mut at = line.start;
        at[AXIS] += line.step * samples.start as f32;
        let (cell, mut within) = block.locate(at);
        let strides = block.strides().as_usizevec3();
        let weights = face_weights(within[across], within.z);
        let value_at = |node| face(&self.values, node, strides[across], strides.z).dot(weights);

        let (mut node, mut low_face, mut next) = (block.node(cell), cell[AXIS] as f32, samples.start);
        let mut low = value_at(node);
        for cells_left in (0..block.cells[AXIS] - cell[AXIS]).rev() {
            let high = value_at(node + strides[AXIS]);
            let past = ((low_face + 1.0 - along) * line.density + 1.0) as u32 as usize;
            let end = if cells_left == 0 { samples.end } else { past.min(samples.end) };
            if next < end {
                within[AXIS] = along - low_face;
                if let Some(brick) = self.brick(node) {
                    let side = brick.cells.x as f32;
                    let line =
                        Line { start: within * side, step: line.step * side, density: line.density / side };
                    self.walk::<AXIS>(brick, line, out, next..end);
                } else {
                    let first = low + (high - low) * (within[AXIS] + line.step * next as i32 as f32);
                    ramp(&mut out[next..], end - next, first, (high - low) * line.step);
                }
                if end == samples.end {
                    return;
                }
                next = end;
            }
            (node, low_face, low) = (node + strides[AXIS], low_face + 1.0, high);
        }
    }
}

/// Writes at least `count` evenly rising values.
#[inline]
fn ramp(out: &mut [f32], count: usize, first: f32, rise: f32) {
    let mut done = 0;
    while let Some(batch) = out[done..].first_chunk_mut::<BATCH>() {
        let base = first + rise * done as i32 as f32;
        *batch = std::array::from_fn(|i| base + rise * i as f32);
        done += BATCH;
        if done >= count {
            return;
        }
    }
    (done..count).for_each(|i| out[i] = first + rise * i as f32);
}
