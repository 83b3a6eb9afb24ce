//! Depth below the model's surface at the corners of a band's tiles. Pixels interpolate between them.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::DVec2;
use trabec_infill::formula::{Lanes, Row, Values};
use trabec_mesh::DepthField;

use super::Frame;
use crate::Raster;

/// In pixels: a ridge may rise this far above the corners' interpolation before it is read in full.
const RIDGE: f32 = 0.25;

/// Corners along one row, at the centres of the tiles' first pixels.
#[derive(Default)]
struct Line {
    row: Option<i64>,
    known: Range<usize>,
    /// Corner `i` belongs to tile `i - 1`, since a tile's bounds reach into the one before.
    depths: Vec<f32>,
}

#[derive(Default)]
pub struct CornerDepths {
    /// The first rows of the band above, of this band, and of the two below.
    lines: [Line; 4],
    /// The sampled tiles, and the least and greatest depth in each.
    tiles: Range<usize>,
    bounds: [Row; 2],
    /// Those that have a ridge among the depths that shape the part.
    ridged: Vec<usize>,
}

impl CornerDepths {
    /// Call this between layers.
    pub fn forget(&mut self) {
        self.lines.iter_mut().for_each(|line| line.row = None);
    }

    #[inline(always)]
    pub fn sample<S: Simd, const TILE: usize>(
        &mut self,
        simd: S,
        (field, shaping): &(Arc<DepthField>, Range<f32>),
        raster: &Raster,
        frame: &Frame,
        top: u32,
        tiles: Range<usize>,
    ) {
        let corners = tiles.start..tiles.end + 3;
        let sample = |line: &mut Line, row: i64, corners: Range<usize>| {
            let at = |corner: usize| {
                let column = f64::from(frame.left) + (corner as f64 - 1.0) * TILE as f64;
                raster.to_model(DVec2::new(column, row as f64) + 0.5)
            };
            let (start, next) = (at(corners.start), at(corners.start + 1));
            line.depths.resize(frame.tiles + 3 + Lanes::COUNT, 0.0);
            let step = (next - start).as_vec2().extend(0.0);
            field.sample_line(start.as_vec2().extend(frame.z), step, &mut line.depths[corners]);
        };
        // Three of the last band's lines serve again, though they may not reach as far.
        (0..3).for_each(|line| self.lines.swap(line, line + 1));
        for (line, band) in self.lines.iter_mut().zip(-1..) {
            let row = i64::from(top) + band * TILE as i64;
            let known = if line.row == Some(row) { line.known.clone() } else { 0..0 };
            for missing in
                [corners.start..known.start.min(corners.end), known.end.max(corners.start)..corners.end]
            {
                if !missing.is_empty() {
                    sample(line, row, missing);
                }
            }
            (line.row, line.known) = (Some(row), corners.clone());
        }

        self.tiles = tiles;
        self.bound::<S, TILE>(simd, raster, shaping);
    }

    /// The bounds hold for the interpolated depth itself, so they need no trust in its slope.
    #[inline(always)]
    fn bound<S: Simd, const TILE: usize>(&mut self, simd: S, raster: &Raster, shaping: &Range<f32>) {
        // The margin of half a pixel only makes room for greys.
        let margin = raster.pixel_size().length() as f32 / 2.0;
        let least_ridge = RIDGE * raster.pixel_size().min_element() as f32;
        let [lows, highs] =
            self.bounds.each_mut().map(|row| row.reset(self.tiles.len()).chunks_exact_mut(Lanes::COUNT));
        self.ridged.clear();
        for ((lows, highs), first) in lows.zip(highs).zip(self.tiles.clone().step_by(Lanes::COUNT)) {
            let mut corners = [[f32x16::splat(simd, 0.0); 4]; 4];
            for (corners, line) in corners.iter_mut().zip(&self.lines) {
                let depths = &line.depths[first..first + Lanes::COUNT + 3];
                for (by, corner) in corners.iter_mut().enumerate() {
                    *corner = f32x16::from_slice(simd, &depths[by..by + Lanes::COUNT]);
                }
            }
            let [[_, a1, a2, _], [u0, u1, u2, u3], [l0, l1, l2, l3], [_, b1, b2, _]] = corners;
            // Between the middle two of four values in a line, a ridge is at most a quarter of their arch high.
            let (across, down) =
                ((u1 + u2 - u0 - u3).max(l1 + l2 - l0 - l3), (u1 + l1 - a1 - b1).max(u2 + l2 - a2 - b2));
            let ridge = across.max(down).max(0.0) * 0.25;
            let (upper, lower) = (u1 + (u0 - u1) * (1.0 / TILE as f32), l1 + (l0 - l1) * (1.0 / TILE as f32));
            let low = u1.min(u2).min(l1.min(l2)).min(upper.min(lower)) - margin;
            let high = u1.max(u2).max(l1.max(l2)).max(upper.max(lower)) + margin + ridge;
            low.store_slice(lows);
            high.store_slice(highs);
            let ridged =
                (ridge.simd_gt(least_ridge) & low.simd_lt(shaping.end) & high.simd_gt(shaping.start))
                    .to_bitmask();
            if ridged != 0 {
                let lanes = first..self.tiles.end.min(first + Lanes::COUNT);
                self.ridged.extend(lanes.filter(|tile| ridged >> (tile - first) & 1 == 1));
            }
        }
    }

    pub fn tiles(&self) -> Range<usize> {
        self.tiles.clone()
    }

    pub fn ridged(&self) -> &[usize] {
        &self.ridged
    }

    /// The least and greatest depth in each of the sampled tiles.
    pub fn bounds(&self) -> [Values<'_>; 2] {
        self.bounds.each_ref().map(Row::values)
    }

    /// For each column of a tile: the depth on the band's first row, its rise with each row from
    /// there, and its rise from the row above.
    #[inline(always)]
    pub fn across<const TILE: usize>(&self, tile: usize) -> [[f32; TILE]; 3] {
        let along = |line: &Line| -> [f32; TILE] {
            let (start, end) = (line.depths[tile + 1], line.depths[tile + 2]);
            std::array::from_fn(|column| start + (end - start) * (column as f32 / TILE as f32))
        };
        let rise =
            |from: [f32; TILE], to: [f32; TILE]| std::array::from_fn(|i| (to[i] - from[i]) / TILE as f32);
        let (above, upper, lower) = (along(&self.lines[0]), along(&self.lines[1]), along(&self.lines[2]));
        [upper, rise(upper, lower), rise(above, upper)]
    }
}
