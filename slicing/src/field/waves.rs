//! A pattern that cannot be tabulated by row and column, such as a mapped or turned one, costs several
//! sines at each point. So it is evaluated at the tiles' corners alone, and pixels follow the cubics
//! through those.
//!
//! A tile is *rough* where that could move an edge: beside a crease of the cell map, or where the
//! corners' fourth differences are large for the slope. Its pixels are evaluated one by one.

use std::ops::Range;

use glam::DVec2;
use trabec_infill::formula::{Expr, Graph, Registers, Row, Tape, Values};

use super::{Frame, LARGEST_TILE};
use crate::Raster;

/// A tile's first corner is the middle of a block of this many each way. Its cubics use all but the first.
const BLOCK: usize = 5;
/// In pixels, how far interpolation may move an edge.
const MOST_SHIFT: f32 = 0.06;
/// Twice a cubic's greatest error, as a share of the fourth difference.
const ERROR_PER_DIFFERENCE: f32 = 3.0 / 64.0;

#[derive(Debug)]
pub struct WaveTapes {
    /// From a column's coordinate, a row's and z, to the pattern and the number of its smooth piece.
    exact: Tape,
    /// From a block of the pattern's values and a block of pieces, to a tile's least and greatest value
    /// and whether it is rough.
    judge: Tape,
}

impl WaveTapes {
    pub fn new(pattern: &Graph, raster: &Raster, tile: usize) -> Self {
        let [column, row, z] = Expr::inputs();
        let [x, y] = raster.model_axes([column, row]);
        Self { exact: Tape::new(&pattern.substitute(&[x, y, z])), judge: Tape::new(&judge(tile as f32)) }
    }
}

fn judge(tile: f32) -> [Expr; 3] {
    let index = |x: isize, y: isize| (y + 2) as usize * BLOCK + (x + 2) as usize;
    let at = |x, y| Expr::input(index(x, y));
    let greatest = |sizes: &mut dyn Iterator<Item = Expr>| {
        sizes.map(|size| size.abs()).reduce(|a, b| a.max(b)).expect("there are several")
    };
    let [bends, ripples] = {
        let along = [&at as &dyn Fn(isize, isize) -> Expr, &|y, x| at(x, y)].map(|at| {
            let second = |x, y| at(x - 1, y) + at(x + 1, y) - at(x, y) * 2.0;
            let fourth = |y| second(-1, y) + second(1, y) - second(0, y) * 2.0;
            let corners = [(0, 0), (0, 1), (1, 0), (1, 1)];
            [greatest(&mut corners.into_iter().map(|(x, y)| second(x, y))), greatest(&mut (0..2).map(fourth))]
        });
        [0, 1].map(|order| &along[0][order] + &along[1][order])
    };

    // The plane that fits the corners best, about the middle of the tile's pixels.
    let middle = (tile - 1.0) / 2.0 / tile;
    let twist = at(0, 0) + at(1, 1) - at(0, 1) - at(1, 0);
    let down = at(0, 1) - at(0, 0);
    let across = at(1, 0) - at(0, 0) + &twist * middle;
    let value = at(0, 0) + (&across + &down) * middle;
    let [across, down, twist] = [across, down + &twist * middle, twist].map(|rise| rise.abs());

    let least_slope = (across.max(&down) - (&bends + &twist) * 0.5) * (1.0 / tile);
    let piece = |x, y| Expr::input(BLOCK * BLOCK + index(x, y));
    let creases = greatest(&mut (0..16).map(|corner| piece(corner % 4 - 1, corner / 4 - 1) - piece(0, 0)));
    let rough = (ripples * ERROR_PER_DIFFERENCE - least_slope * MOST_SHIFT).max(creases - 0.5).step();

    // A tile's bounds take in the pixel on either side. A curve strays from its chord by an eighth of the
    // second difference, and a crease by half of it.
    let reach = 0.5 + 1.0 / tile;
    let stray = bends * (&rough * 0.5 + 0.25);
    let radius = (across + twist * 0.5) * reach + down * 0.5 + stray;
    [&value - &radius, value + radius, rough]
}

/// The weights of the values at -1, 0, 1 and 2 in the cubic through them.
#[inline(always)]
fn weights(at: f32) -> [f32; 4] {
    let [a, b, c, d] = [at + 1.0, at, at - 1.0, at - 2.0];
    [-b * c * d / 6.0, a * c * d / 2.0, -a * b * d / 2.0, a * b * c / 6.0]
}

/// The pattern and its pieces along one row of corners. Corner `i + 2` is the first of tile `i`.
#[derive(Default)]
struct Line {
    row: Option<i64>,
    values: [Row; 2],
}

#[derive(Default)]
pub struct CornerWaves {
    registers: Registers,
    /// The corners' coordinates along a row.
    corners: Row,
    lines: [Line; BLOCK],
    /// The results of [`WaveTapes::judge`], from this tile on.
    first_tile: usize,
    verdicts: [Row; 3],
    /// The last four lines, interpolated at each packed column.
    packed: [Row; 4],
    /// Where the rough tiles are among the packed ones. Then their pixels, tile by tile.
    rough: Vec<usize>,
    coordinates: [Row; 2],
    exact: [Row; 2],
    rows: [Row; LARGEST_TILE + 2],
}

impl CornerWaves {
    pub fn begin_layer(&mut self, raster: &Raster, frame: &Frame, tile: usize) {
        self.lines.iter_mut().for_each(|line| line.row = None);
        let first = f64::from(frame.left) - 2.0 * tile as f64;
        for (corner, place) in self.corners.reset(frame.tiles + BLOCK).iter_mut().enumerate() {
            *place = coordinates(raster, first + (corner * tile) as f64, 0.0)[0];
        }
    }

    #[inline(always)]
    pub fn sample<const TILE: usize>(
        &mut self,
        tapes: &WaveTapes,
        raster: &Raster,
        frame: &Frame,
        top: u32,
        tiles: Range<usize>,
    ) {
        self.lines.rotate_left(1);
        for (line, band) in self.lines.iter_mut().zip(-2..) {
            let row = i64::from(top) + band * TILE as i64;
            if line.row.replace(row) != Some(row) {
                let row = Values::All(coordinates(raster, 0.0, row as f64)[1]);
                let inputs = [self.corners.values(), row, Values::All(frame.z)];
                tapes.exact.run(&inputs, frame.tiles + BLOCK, &mut self.registers, &mut line.values);
            }
        }
        let inputs: [_; 2 * BLOCK * BLOCK] = std::array::from_fn(|input| {
            let (block, line, corner) = (input / BLOCK / BLOCK, input / BLOCK % BLOCK, input % BLOCK);
            self.lines[line].values[block].values_from(tiles.start + corner)
        });
        tapes.judge.run(&inputs, tiles.len(), &mut self.registers, &mut self.verdicts);
        self.first_tile = tiles.start;
    }

    /// The least and greatest value in each of the sampled tiles.
    pub fn bounds(&self) -> [Values<'_>; 2] {
        [self.verdicts[0].values(), self.verdicts[1].values()]
    }

    /// Prepares [`Self::row`] for these of the sampled tiles, side by side.
    #[inline(always)]
    pub fn pack<const TILE: usize>(
        &mut self,
        tapes: &WaveTapes,
        raster: &Raster,
        frame: &Frame,
        top: u32,
        tiles: &[usize],
    ) {
        let by_corner: [[f32; TILE]; 4] =
            std::array::from_fn(|corner| std::array::from_fn(|i| weights(i as f32 / TILE as f32)[corner]));
        for (packed, line) in self.packed.iter_mut().zip(&self.lines[1..]) {
            let line = &line.values[0][..];
            for (packed, &tile) in
                packed.reset(tiles.len() * TILE).as_chunks_mut::<TILE>().0.iter_mut().zip(tiles)
            {
                let (corners, [a, b, c, d]) = (&line[tile + 1..][..4], &by_corner);
                for i in 0..TILE {
                    packed[i] = a[i] * corners[0] + b[i] * corners[1] + c[i] * corners[2] + d[i] * corners[3];
                }
            }
        }

        let is_rough = &self.verdicts[2][..];
        self.rough.clear();
        self.rough.extend((0..tiles.len()).filter(|&index| is_rough[tiles[index] - self.first_tile] > 0.0));
        let count = self.rough.len() * (TILE + 2) * TILE;
        let [columns, rows] =
            self.coordinates.each_mut().map(|row| row.reset(count).as_chunks_mut::<TILE>().0);
        for (done, &index) in self.rough.iter().enumerate() {
            let left = f64::from(frame.left) + (tiles[index] * TILE) as f64;
            let across = std::array::from_fn(|i| coordinates(raster, left + i as f64, 0.0)[0]);
            for row in 0..TILE + 2 {
                let down = coordinates(raster, 0.0, f64::from(top) + row as f64 - 1.0)[1];
                (columns[done * (TILE + 2) + row], rows[done * (TILE + 2) + row]) = (across, [down; TILE]);
            }
        }
        let inputs = [self.coordinates[0].values(), self.coordinates[1].values(), Values::All(frame.z)];
        tapes.exact.run(&inputs, count, &mut self.registers, &mut self.exact);

        let exact = self.exact[0].as_chunks::<TILE>().0;
        for (row, out) in self.rows[..TILE + 2].iter_mut().enumerate() {
            let (out, weights) = (out.reset(tiles.len() * TILE), weights((row as f32 - 1.0) / TILE as f32));
            let [a, b, c, d] = self.packed.each_ref().map(|line| &line[..out.len()]);
            for i in 0..out.len() {
                out[i] = a[i] * weights[0] + b[i] * weights[1] + c[i] * weights[2] + d[i] * weights[3];
            }
            for (done, &index) in self.rough.iter().enumerate() {
                out.as_chunks_mut().0[index] = exact[done * (TILE + 2) + row];
            }
        }
    }

    /// The pattern at the packed columns, on a row of the band or the one on either side of it.
    pub fn row(&self, row: i32) -> Values<'_> {
        self.rows[(row + 1) as usize].values()
    }
}

/// The model coordinates that a pixel's column and its row stand for.
#[inline(always)]
fn coordinates(raster: &Raster, column: f64, row: f64) -> [f32; 2] {
    raster.model_axes(raster.to_model(DVec2::new(column, row) + 0.5).as_vec2().to_array())
}
