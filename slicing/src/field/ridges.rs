//! The depth, pixel by pixel, in the tiles that lie on a ridge of it.
//!
//! Interpolation would cut the top off a ridge, and so blunt the edges of the cavity.

use glam::DVec2;
use trabec_infill::formula::{Row, Values};

use super::depth::CornerDepths;
use super::{Field, Frame};

#[derive(Default)]
pub struct Ridges {
    tiles: Vec<usize>,
    /// X, Y, Z and depth at their pixels, on one row.
    exact: [Row; 4],
    /// The depth at all the packed columns, from the row above the band to the row below it.
    rows: Vec<Row>,
}

impl Ridges {
    /// Adds the tiles beside them to those that are `kept`, since bounds hold only for interpolated pixels next door.
    #[inline(always)]
    pub fn find(&mut self, field: &Field, depths: &CornerDepths, kept: &mut Vec<usize>) {
        self.tiles.clear();
        if field.depth.is_some() {
            self.tiles.extend(depths.ridged().iter().filter(|tile| kept.binary_search(tile).is_ok()));
        }
        if !self.tiles.is_empty() {
            let beside = self.tiles.iter().flat_map(|&tile| [tile.wrapping_sub(1), tile + 1]);
            kept.extend(beside.filter(|tile| depths.tiles().contains(tile)));
            kept.sort();
            kept.dedup();
        }
    }

    /// `interpolated` has the depth at the packed columns on the band's first row, and its rises below and above.
    #[inline(always)]
    pub fn read<const TILE: usize>(
        &mut self,
        field: &Field,
        frame: &Frame,
        top: u32,
        kept: &[usize],
        interpolated: &[Row; 3],
    ) {
        let Some((depth, _)) = field.depth.as_ref().filter(|_| !self.tiles.is_empty()) else { return };
        self.rows.resize_with(TILE + 2, Row::default);
        for (packed, row) in self.rows.iter_mut().zip(-1_i32..) {
            let packed = packed.reset(kept.len() * TILE);
            let (first, rise) = (&interpolated[0], &interpolated[if row < 0 { 2 } else { 1 }]);
            for (depth, (first, rise)) in packed.iter_mut().zip(first.iter().zip(rise.iter())) {
                *depth = first + rise * row as f32;
            }
            let [x, y, z, depths] = self.exact.each_mut().map(|row| row.reset(self.tiles.len() * TILE));
            for (index, column) in
                self.tiles.iter().flat_map(|tile| tile * TILE..(tile + 1) * TILE).enumerate()
            {
                let pixel =
                    DVec2::new(f64::from(frame.left) + column as f64, f64::from(top) + f64::from(row));
                (x[index], y[index]) = field.raster.to_model(pixel + 0.5).as_vec2().into();
            }
            z.fill(frame.z);
            depth.sample_points([x, y, z], depths);
            for (tile, depths) in self.tiles.iter().zip(depths.as_chunks::<TILE>().0) {
                packed.as_chunks_mut().0[kept.partition_point(|other| other < tile)] = *depths;
            }
        }
    }

    /// `None` in a band that has no ridge.
    #[inline(always)]
    pub fn row(&self, row: i32) -> Option<Values<'_>> {
        (!self.tiles.is_empty()).then(|| self.rows[(row + 1) as usize].values())
    }
}
