//! A layer as the files see it: one line of runs from the first pixel to the last, with no rows.
//!
//! Rows hold only a few runs each, so a loop over them would spend its time on their ends. These two
//! plain arrays are made with vector instructions and one addition for each row.

use crate::Layer;

pub struct Runs {
    /// The first, the last and any between two rows may be zero.
    pub lengths: Vec<u32>,
    pub greys: Vec<u8>,
}

impl Runs {
    /// The layer with `margin` more black pixels at the start of each row.
    #[inline(always)]
    pub fn of(layer: &Layer, margin: u32) -> Self {
        let (steps, rows, stride) = (layer.steps(), layer.lit_rows(), layer.width() + margin);
        let (mut lengths, mut greys) = (vec![0; steps.len() + 1], vec![0; steps.len() + 1]);
        // Each run ends at a step and begins at the one before.
        let ends = steps.iter().skip(1);
        for ((length, start), end) in lengths[1..].iter_mut().zip(steps).zip(ends) {
            *length = end.column().wrapping_sub(start.column());
        }
        for (grey, step) in greys[1..].iter_mut().zip(steps) {
            *grey = step.grey();
        }
        let mut add = |run: usize, pixels: u32| lengths[run] = lengths[run].wrapping_add(pixels);
        let [first, last] = [steps.first(), steps.last()].map(|step| margin + step.map_or(0, |s| s.column()));
        add(0, rows.start * stride + first);
        add(steps.len(), ((layer.height() - rows.end) * stride).wrapping_sub(last));
        let mut row_end = 0;
        for row in rows {
            row_end += layer.row(row).len();
            add(row_end, stride);
        }
        Self { lengths, greys }
    }

    /// The same pixels in runs no longer than `longest`, none of them empty.
    pub fn split(&self, longest: u32) -> Self {
        let pieces = |(&length, &grey): (&u32, &u8)| {
            (0..length).step_by(longest as usize).map(move |done| (longest.min(length - done), grey))
        };
        let (lengths, greys) = self.lengths.iter().zip(&self.greys).flat_map(pieces).unzip();
        Self { lengths, greys }
    }
}
