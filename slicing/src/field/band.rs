//! One band of tiles, packed down to the columns that may hold an edge.

use fearless_simd::Simd;
use trabec_infill::formula::{Lanes, Registers, Row, Values};

use super::depth::CornerDepths;
use super::edges::Columns;
use super::ridges::Ridges;
use super::waves::CornerWaves;
use super::{Field, Frame, Tables};
use crate::overlay::mask_row;
use crate::{Layer, Step};

#[derive(Default)]
pub struct Band {
    tiles: Vec<usize>,
    columns: Columns,
    /// The formula's column tables, and the depth with its rises, at the packed columns.
    tables: Vec<Row>,
    depths: [Row; 3],
    ridges: Ridges,
    /// The formula's values on three rows running, the latest last.
    values: [Row; 3],
    registers: Registers,
    steps: Vec<u32>,
}

impl Band {
    /// `marked` has a bit for each tile to keep.
    ///
    /// A dropped tile's bounds cover the pixel on either side of it. So those two pixels have its
    /// grey, and leaving it out from between them loses no step.
    #[inline(always)]
    pub fn pack<const TILE: usize>(
        &mut self,
        marked: &[u64],
        field: &Field,
        frame: &Frame,
        top: u32,
        tables: &Tables,
        depths: &CornerDepths,
    ) {
        self.tiles.clear();
        for (index, mut word) in marked.iter().copied().enumerate() {
            while word != 0 {
                self.tiles.push(index * u64::BITS as usize + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        self.ridges.find(field, depths, &mut self.tiles);
        let (tiles, len) = (&self.tiles, self.tiles.len() * TILE);
        self.columns.pack::<TILE>(tiles, frame.left);
        self.tables.resize_with(tables.columns.len(), Row::default);
        for (packed, table) in self.tables.iter_mut().zip(&tables.columns) {
            let table = table.as_chunks::<TILE>().0;
            for (packed, &tile) in packed.reset(len).as_chunks_mut().0.iter_mut().zip(tiles) {
                *packed = table[tile];
            }
        }
        if field.depth.is_some() {
            let [first, rise, rise_above] =
                self.depths.each_mut().map(|row| row.reset(len).as_chunks_mut::<TILE>().0);
            for (index, &tile) in tiles.iter().enumerate() {
                [first[index], rise[index], rise_above[index]] = depths.across(tile);
            }
            self.ridges.read::<TILE>(field, frame, top, tiles, &self.depths);
        }
    }

    pub fn tiles(&self) -> &[usize] {
        &self.tiles
    }

    /// Adds the band's rows to `layer`. `table_row` is the row above `top` in the tables.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "they would be grouped for this call alone")]
    pub fn write_rows<S: Simd, const TILE: usize>(
        &mut self,
        simd: S,
        field: &Field,
        tables: &Tables,
        waves: &CornerWaves,
        table_row: usize,
        top: u32,
        mask: &Layer,
        layer: &mut Layer,
    ) {
        let len = self.tiles.len() * TILE;
        self.steps.resize(self.steps.len().max(len + 2 * Lanes::COUNT), 0);
        let [first, rise, rise_above] = self.depths.each_ref().map(Row::values);
        let mut inputs = vec![first, rise, Values::All(0.0), Values::All(0.0)];
        inputs.extend(self.tables.iter().map(Row::values));
        let packed_inputs = inputs.len();

        // Greys come from slopes, so a row is written once the row below it has its values.
        let margin = i32::from(field.antialias);
        for row in -margin..TILE as i32 + margin {
            (inputs[1], inputs[2]) = (if row < 0 { rise_above } else { rise }, Values::All(row as f32));
            if let Some(exact) = self.ridges.row(row) {
                (inputs[0], inputs[1]) = (exact, Values::All(0.0));
            }
            inputs[3] = waves.row(row);
            inputs.truncate(packed_inputs);
            inputs.extend(tables.on_row(table_row + (row + 1) as usize));
            self.values.swap(0, 1);
            self.values.swap(1, 2);
            field.values.points.run(&inputs, len, &mut self.registers, &mut self.values[2..]);
            let Ok(ready) = u32::try_from(row - margin) else { continue };
            let count = if field.antialias {
                self.columns.grey_steps(simd, &self.values, &mut self.steps)
            } else {
                self.columns.hard_steps(simd, &self.values[2], &mut self.steps)
            };
            let steps: &[Step] = bytemuck::cast_slice(&self.steps[..count]);
            layer.push_row(top + ready, |out| mask_row(steps, mask.row(top + ready), out));
        }
    }
}
