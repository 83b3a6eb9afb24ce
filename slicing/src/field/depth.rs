//! Depth below the model's surface at the corners of a band's tiles. Pixels interpolate between them.

use std::ops::Range;

use glam::DVec2;
use trabec_infill::formula::{Row, Values};
use trabec_mesh::DepthField;

use super::Frame;
use crate::Raster;
use crate::order::{greater, lesser};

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
    /// The sampled tiles. For each, its least and greatest depth, and the height of any ridge in it.
    tiles: Range<usize>,
    bounds: [Row; 2],
    ridges: Vec<f32>,
}

impl CornerDepths {
    /// Call this between layers.
    pub fn forget(&mut self) {
        self.lines.iter_mut().for_each(|line| line.row = None);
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
        let corners = tiles.start..tiles.end + 3;
        let sample = |line: &mut Line, row: i64, corners: Range<usize>| {
            let at = |corner: usize| {
                let column = f64::from(frame.left) + (corner as f64 - 1.0) * TILE as f64;
                raster.to_model(DVec2::new(column, row as f64) + 0.5)
            };
            let (start, next) = (at(corners.start), at(corners.start + 1));
            line.depths.resize(frame.tiles + 3, 0.0);
            let step = (next - start).as_vec2().extend(0.0);
            field.sample_line(start.as_vec2().extend(frame.z), step, &mut line.depths[corners]);
        };
        // Three of the last band's lines serve again, though they may not reach as far.
        self.lines.rotate_left(1);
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

        // The bounds hold for the interpolated depth itself, so they need no trust in its slope.
        // The margin of half a pixel only makes room for greys.
        let margin = raster.pixel_size().length() as f32 / 2.0;
        let count = tiles.len();
        let [low, high] = self.bounds.each_mut().map(|row| &mut row.reset(count)[..count]);
        self.ridges.resize(count, 0.0);
        let [[_, a1, a2, _], [u0, u1, u2, u3], [l0, l1, l2, l3], [_, b1, b2, _]] = self
            .lines
            .each_ref()
            .map(|line| [0, 1, 2, 3].map(|by| &line.depths[corners.start + by..][..count]));
        for (i, ridge) in self.ridges[..count].iter_mut().enumerate() {
            // Between the middle two of four values in a line, a ridge is at most a quarter of this high.
            let arch = |a: &[f32], b: &[f32], c: &[f32], d: &[f32]| b[i] + c[i] - a[i] - d[i];
            let arches =
                [arch(u0, u1, u2, u3), arch(l0, l1, l2, l3), arch(a1, u1, l1, b1), arch(a2, u2, l2, b2)];
            *ridge = arches.into_iter().fold(0.0, greater) / 4.0;
            let beside = |before: f32, corner: f32| corner + (before - corner) / TILE as f32;
            let others = [u2[i], l1[i], l2[i], beside(u0[i], u1[i]), beside(l0[i], l1[i])];
            low[i] = others.into_iter().fold(u1[i], lesser) - margin;
            high[i] = others.into_iter().fold(u1[i], greater) + margin + *ridge;
        }
        self.tiles = tiles;
    }

    pub fn tiles(&self) -> Range<usize> {
        self.tiles.clone()
    }

    /// Whether a tile has a ridge among the `shaping` depths. A pixel's side is `pixel` long.
    #[inline(always)]
    pub fn has_ridge(&self, tile: usize, shaping: &Range<f32>, pixel: f32) -> bool {
        let index = tile - self.tiles.start;
        self.ridges[index] > RIDGE * pixel
            && self.bounds[0][index] < shaping.end
            && self.bounds[1][index] > shaping.start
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
