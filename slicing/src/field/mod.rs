//! Slices a formula, with work that follows its edges.
//!
//! The image is cut into square tiles. Interval bounds show that most are all solid or all empty.
//! The columns of the others, along one band of tiles, are packed side by side into a short row
//! that has the same steps as the full one. Vector code evaluates every pixel of that row, so no
//! thin feature can be stepped over, and edges get their greys whichever way they run.

mod band;
mod depth;
mod edges;
mod ridges;
mod tiles;
mod waves;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use glam::DVec2;
use trabec_infill::formula::{Expr, Graph, GridTapes, Interval, Row, Values};
use trabec_infill::{Infill, Waves};
use trabec_mesh::DepthField;

use self::band::Band;
use self::depth::CornerDepths;
use self::tiles::Tiles;
use self::waves::{CornerWaves, WaveTapes};
use crate::{Layer, Raster};

/// In pixels.
const LARGEST_TILE: usize = 8;
/// Depth is interpolated across a tile. With a tile this much smaller than the wall, that moves the
/// wall's inner face by under 0.7% of its thickness.
const TILES_PER_WALL: f64 = 5.99;
/// With fewer tiles to a wave, its values at their corners could pass for those of a longer one.
const TILES_PER_WAVE: f64 = 3.0;

/// A formula of x, y, z and depth, ready to slice on one raster.
#[derive(Debug)]
pub struct Field {
    raster: Raster,
    antialias: bool,
    /// A tile's side in pixels.
    tile: usize,
    /// With the depths that shape the part.
    depth: Option<(Arc<DepthField>, Range<f32>)>,
    waves: Option<WaveTapes>,
    /// To the least and greatest value in a tile. The extra inputs are the same bounds on its depth, and
    /// on its interpolated pattern.
    bounds: GridTapes,
    /// To the value at a pixel. The extra inputs are the depth on the band's first row, its rise
    /// from one row to the next, the pixel's row in the band, and the interpolated pattern.
    values: GridTapes,
    level: Level,
}

/// Working memory, kept by each thread from layer to layer.
#[derive(Default)]
struct Scratch {
    tiles: Tiles,
    depths: CornerDepths,
    waves: CornerWaves,
    band: Band,
    /// How many steps the last layer had, as a guess at the next one's.
    steps: usize,
}

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

/// The tiles that cover a mask, with a pixel to spare on either side.
#[derive(Clone, Copy)]
struct Frame {
    /// The first tile's first column. Tiles keep to one grid, whatever the mask.
    left: i32,
    tiles: usize,
    top: u32,
    bands: usize,
    z: f32,
}

impl Field {
    /// For a formula of x, y and z alone.
    pub fn new(formula: &Graph, raster: Raster, antialias: bool) -> Self {
        Self::tiled(formula, LARGEST_TILE, raster, antialias)
    }

    pub fn of_infill(
        infill: &Infill,
        depth: Option<Arc<DepthField>>,
        raster: Raster,
        antialias: bool,
    ) -> Self {
        let side = |tile: usize| tile as f64 * raster.pixel_size().max_element();
        let largest = infill.depths().map_or(f64::MAX, |depths| f64::from(depths.start) / TILES_PER_WALL);
        let tile = [LARGEST_TILE, 4].into_iter().find(|&tile| side(tile) <= largest).unwrap_or(2);
        let worth_interpolating = |waves: &&Waves| {
            let pattern = &waves.pattern.substitute(&Expr::inputs::<3>())[..1];
            f64::from(waves.shortest) >= TILES_PER_WAVE * side(tile)
                && GridTapes::new(pattern, 0).points.has_sines()
        };
        let waves = infill.waves().filter(worth_interpolating);
        Self {
            depth: depth.zip(infill.depths()),
            waves: waves.map(|waves| WaveTapes::new(&waves.pattern, &raster, tile)),
            ..Self::tiled(waves.map_or(infill.graph(), |waves| &waves.rest), tile, raster, antialias)
        }
    }

    fn tiled(formula: &Graph, tile: usize, raster: Raster, antialias: bool) -> Self {
        let [column, row, z, first, second, third, fourth] = Expr::inputs();
        // A tile's bounds take in the pixel on either side: see `Band::pack`.
        let reach = (raster.pixel_size() * (DVec2::new(2.0, 0.0) + tile as f64) / 2.0).as_vec2();
        let [x, y] = raster
            .model_axes([Interval::around(column.clone(), reach.x), Interval::around(row.clone(), reach.y)]);
        let depths = Interval::between(first.clone(), second.clone());
        let pattern = Interval::between(third.clone(), fourth.clone());
        let Interval { low, high, .. } =
            formula.interval(&[x, y, Interval::around(z.clone(), 0.0), depths, pattern]);
        let [x, y] = raster.model_axes([column, row]);
        let value = &formula.substitute(&[x, y, z, first + second * third, fourth])[..1];
        Self {
            raster,
            antialias,
            tile,
            depth: None,
            waves: None,
            bounds: GridTapes::new(&[low, high], 4),
            values: GridTapes::new(value, 4),
            level: Level::new(),
        }
    }

    /// The part of `mask` where the formula is negative, at the height `z`.
    pub fn within(&self, mask: &Layer, z: f32) -> Layer {
        let Some(frame) = self.frame(mask, z) else { return mask.clone() };
        SCRATCH.with_borrow_mut(|scratch| {
            let layer = match self.tile {
                LARGEST_TILE => {
                    dispatch!(self.level, simd => self.slice::<_, LARGEST_TILE>(simd, mask, frame, scratch))
                }
                4 => dispatch!(self.level, simd => self.slice::<_, 4>(simd, mask, frame, scratch)),
                _ => dispatch!(self.level, simd => self.slice::<_, 2>(simd, mask, frame, scratch)),
            };
            scratch.steps = layer.step_count();
            layer
        })
    }

    fn frame(&self, mask: &Layer, z: f32) -> Option<Frame> {
        let (rows, tile) = (mask.lit_rows(), self.tile as u32);
        let (start, end) = mask.lit_columns().map(|columns| (columns.start as i32, columns.end as i32))?;
        let (left, top) = ((start - 1).div_euclid(tile as i32) * tile as i32, rows.start / tile * tile);
        let (tiles, bands) =
            ((end - left) as usize / self.tile + 1, (rows.end - top).div_ceil(tile) as usize);
        Some(Frame { left, tiles, top, bands, z })
    }

    #[inline(always)]
    fn slice<S: fearless_simd::Simd, const TILE: usize>(
        &self,
        simd: S,
        mask: &Layer,
        frame: Frame,
        scratch: &mut Scratch,
    ) -> Layer {
        let Scratch { tiles, depths, waves, band, steps } = scratch;
        let (corner, side) = (DVec2::new(frame.left.into(), frame.top.into()), TILE as f64);
        let by_tile =
            self.tables(&self.bounds, corner + side / 2.0, side, [frame.tiles, frame.bands], frame.z);
        // Slopes need the row above the first band and the row below the last.
        let counts = [frame.tiles * TILE, frame.bands * TILE + 2];
        let by_pixel = self.tables(&self.values, corner + DVec2::new(0.5, -0.5), 1.0, counts, frame.z);

        let mut layer = Layer::with_room(mask.width(), mask.height(), *steps + *steps / 4);
        depths.forget();
        if self.waves.is_some() {
            waves.begin_layer(&self.raster, &frame, TILE);
        }
        for index in 0..frame.bands {
            let top = frame.top + (index * TILE) as u32;
            let Some(span) = tiles.find_covered::<TILE>(mask, top, &frame) else { continue };
            if let Some(depth) = &self.depth {
                depths.sample::<S, TILE>(simd, depth, &self.raster, &frame, top, span.clone());
            }
            if let Some(tapes) = &self.waves {
                waves.sample::<TILE>(tapes, &self.raster, &frame, top, span.clone());
            }
            let extras = [depths.bounds(), waves.bounds()];
            tiles.find_edges(simd, self, &by_tile, index, span, extras.as_flattened());
            band.pack::<TILE>(tiles.with_edges(), self, &frame, top, &by_pixel, depths);
            if let Some(tapes) = &self.waves {
                waves.pack::<TILE>(tapes, &self.raster, &frame, top, band.tiles());
            }
            band.write_rows::<S, TILE>(simd, self, &by_pixel, waves, index * TILE, top, mask, &mut layer);
        }
        layer
    }

    /// For a grid of points from `start` in the image, `stride` pixels apart.
    fn tables(&self, tapes: &GridTapes, start: DVec2, stride: f64, counts: [usize; 2], z: f32) -> Tables {
        let [columns, rows] = [(0, &tapes.columns), (1, &tapes.rows)].map(|(axis, tape)| {
            let coordinates = Row::from_fn(counts[axis], |index| {
                let model = self.raster.to_model(start + index as f64 * stride);
                self.raster.model_axes(model.to_array())[axis] as f32
            });
            tape.rows(&[coordinates.values(), coordinates.values(), Values::All(z)], counts[axis])
        });
        Tables { columns, rows }
    }
}

/// The parts of a formula that vary only by column, and only by row.
struct Tables {
    columns: Vec<Row>,
    rows: Vec<Row>,
}

impl Tables {
    #[inline]
    fn on_row(&self, row: usize) -> impl Iterator<Item = Values<'_>> {
        self.rows.iter().map(move |table| Values::All(table[row]))
    }
}
