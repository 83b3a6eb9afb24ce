//! A grey image held as the places where its grey changes, so that its size follows its edges.

use std::ops::Range;

/// A pixel counts as solid from this grey up.
pub const SOLID_FROM: u8 = 128;

/// From this column on, until the row's next step, pixels have this grey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Step(u32);

impl Step {
    /// The grey is in this many low bits, under the column.
    pub(crate) const GREY_BITS: u32 = u8::BITS;

    #[inline]
    pub fn new(column: u32, grey: u8) -> Self {
        Self(column << Self::GREY_BITS | u32::from(grey))
    }

    #[inline]
    pub fn column(self) -> u32 {
        self.0 >> Self::GREY_BITS
    }

    #[inline]
    pub fn grey(self) -> u8 {
        self.0 as u8
    }
}

/// One cross-section, row 0 at the top.
///
/// Every row starts black. Its steps have strictly rising columns, each changes the grey, and the
/// last returns to black, at column `width` at the latest. A black row has no steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    width: u32,
    height: u32,
    /// Rows above this one, and rows past the end of `row_ends`, are black.
    first_row: u32,
    row_ends: Vec<u32>,
    steps: Vec<Step>,
}

impl Layer {
    pub fn black(width: u32, height: u32) -> Self {
        Self::with_room(width, height, 0)
    }

    /// A black layer that can take this many steps without growing.
    pub fn with_room(width: u32, height: u32, steps: usize) -> Self {
        Self { width, height, first_row: 0, row_ends: Vec::new(), steps: Vec::with_capacity(steps) }
    }

    /// Reads an image of one byte a pixel.
    pub fn from_pixels(width: u32, pixels: &[u8]) -> Self {
        let mut layer = Self::black(width, pixels.len() as u32 / width);
        for (row, greys) in (0..).zip(pixels.chunks(width as usize)) {
            layer.push_row(row, |steps| {
                let mut last = 0;
                for (column, &grey) in (0..).zip(greys.iter().chain(&[0])) {
                    if grey != std::mem::replace(&mut last, grey) {
                        steps.push(Step::new(column, grey));
                    }
                }
            });
        }
        layer
    }

    /// Adds a row below all earlier ones. `append` pushes its steps after those of the earlier rows.
    #[inline]
    pub fn push_row(&mut self, row: u32, append: impl FnOnce(&mut Vec<Step>)) {
        let before = self.steps.len();
        append(&mut self.steps);
        if self.steps.len() == before {
            return;
        }
        if before == 0 {
            self.first_row = row;
        }
        if self.lit_rows().end != row {
            self.row_ends.resize((row - self.first_row) as usize, before as u32);
        }
        self.row_ends.push(self.steps.len() as u32);
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// From the first row that is not black to the last.
    #[inline]
    pub fn lit_rows(&self) -> Range<u32> {
        self.first_row..self.first_row + self.row_ends.len() as u32
    }

    /// From the first column that is not black to the last. `None` in a black layer.
    pub fn lit_columns(&self) -> Option<Range<u32>> {
        let ends = self.lit_rows().filter_map(|row| self.row(row).first().zip(self.row(row).last()));
        ends.map(|(first, last)| first.column()..last.column())
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// Every row's steps, one row after another.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[Step] {
        let index = row.wrapping_sub(self.first_row) as usize;
        let Some(&end) = self.row_ends.get(index) else { return &[] };
        let start = if index == 0 { 0 } else { self.row_ends[index - 1] };
        &self.steps[start as usize..end as usize]
    }

    pub fn grey_at(&self, column: u32, row: u32) -> u8 {
        let steps = self.row(row);
        steps[..steps.partition_point(|step| step.column() <= column)].last().map_or(0, |step| step.grey())
    }

    /// The lit area in pixels, a grey pixel counting in proportion.
    pub fn coverage(&self) -> f64 {
        // A row's last step is black, so the pairs that straddle two rows add nothing.
        let lit = |(step, next): (&Step, &Step)| {
            u64::from(step.grey()) * u64::from(next.column().wrapping_sub(step.column()))
        };
        self.steps.iter().zip(self.steps.iter().skip(1)).map(lit).sum::<u64>() as f64 / 255.0
    }

    /// The image at one byte a pixel. This visits every pixel, so no export uses it.
    pub fn to_pixels(&self) -> Vec<u8> {
        let mut pixels = vec![0; self.width as usize * self.height as usize];
        for (row, greys) in (0..).zip(pixels.chunks_mut(self.width as usize)) {
            for pair in self.row(row).windows(2) {
                greys[pair[0].column() as usize..pair[1].column() as usize].fill(pair[0].grey());
            }
        }
        pixels
    }
}
