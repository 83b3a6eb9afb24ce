//! Depth below the model's surface at the corners of a band's tiles. Pixels interpolate between them.

use std::ops::Range;

use glam::DVec2;
use trabec_infill::formula::{Row, Values};
use trabec_mesh::DepthField;

use super::Frame;
use crate::Raster;

/// Corners along one row, at the centres of the tiles' first pixels.
#[derive(Default)]
struct Line {
    row: Option<u32>,
    known: Range<usize>,
    /// Corner `i` belongs to tile `i - 1`, since a tile's bounds reach into the one before.
    depths: Vec<f32>,
}

#[derive(Default)]
pub struct CornerDepths {
    upper: Line,
    lower: Line,
    bounds: [Row; 2],
}

impl CornerDepths {
    /// Call this between layers.
    pub fn forget(&mut self) {
        self.lower.row = None;
    }

    #[inline(always)]
    pub fn sample<const TILE: usize>(
        &mut self,
        field: &DepthField,
        raster: &Raster,
        frame: &Frame,
        top: u32,
        tiles: Range<usize>,
    ) {
        let corners = tiles.start..tiles.end + 2;
        let sample = |line: &mut Line, row: u32, corners: Range<usize>| {
            let at = |corner: usize| {
                let column = f64::from(frame.left) + (corner as f64 - 1.0) * TILE as f64;
                raster.to_model(DVec2::new(column, row.into()) + 0.5)
            };
            let (start, next) = (at(corners.start), at(corners.start + 1));
            line.depths.resize(frame.tiles + 2, 0.0);
            let step = (next - start).as_vec2().extend(0.0);
            field.sample_line(start.as_vec2().extend(frame.z), step, &mut line.depths[corners]);
        };
        // The last band's lower line is this one's upper, though it may not reach as far.
        std::mem::swap(&mut self.upper, &mut self.lower);
        let known = if self.upper.row == Some(top) { self.upper.known.clone() } else { 0..0 };
        for missing in
            [corners.start..known.start.min(corners.end), known.end.max(corners.start)..corners.end]
        {
            if !missing.is_empty() {
                sample(&mut self.upper, top, missing);
            }
        }
        sample(&mut self.lower, top + TILE as u32, corners.clone());
        (self.lower.row, self.lower.known) = (Some(top + TILE as u32), corners.clone());

        // The bounds hold for the interpolated depth itself, so they need no trust in its slope.
        // The margin of half a pixel only makes room for greys.
        let margin = raster.pixel_size().length() as f32 / 2.0;
        let count = tiles.len();
        let [low, high] = self.bounds.each_mut().map(|row| &mut row.reset(count)[..count]);
        let [[u0, u1, u2], [l0, l1, l2]] = [&self.upper, &self.lower]
            .map(|line| [0, 1, 2].map(|by| &line.depths[corners.start + by..][..count]));
        for i in 0..count {
            let beside = |before: f32, corner: f32| corner + (before - corner) / TILE as f32;
            let others = [u2[i], l1[i], l2[i], beside(u0[i], u1[i]), beside(l0[i], l1[i])];
            low[i] = others.into_iter().fold(u1[i], f32::min) - margin;
            high[i] = others.into_iter().fold(u1[i], f32::max) + margin;
        }
    }

    /// The least and greatest depth in each of the sampled tiles.
    pub fn bounds(&self) -> [Values<'_>; 2] {
        self.bounds.each_ref().map(Row::values)
    }

    /// For each column of a tile: the depth on the band's first row, and its rise with each row.
    #[inline(always)]
    pub fn across<const TILE: usize>(&self, tile: usize) -> [[f32; TILE]; 2] {
        let along = |line: &Line| -> [f32; TILE] {
            let (start, end) = (line.depths[tile + 1], line.depths[tile + 2]);
            std::array::from_fn(|column| start + (end - start) * (column as f32 / TILE as f32))
        };
        let (upper, lower) = (along(&self.upper), along(&self.lower));
        [upper, std::array::from_fn(|column| (lower[column] - upper[column]) / TILE as f32)]
    }
}
