//! A layer's image in the run-length code of .goo files.
//!
//! Runs carry on from one row to the next. Each is assembled in one word and stored whole, with no
//! branch on its grey or its length, since along an edge neither can be predicted.

use std::hint::select_unpredictable as select;

use fearless_simd::{Level, dispatch};

use crate::Layer;

const START: u8 = 0x55;
const LONGEST_RUN: u32 = (1 << 28) - 1;
/// A run takes up to five bytes, and is stored as eight.
const RUN_BYTES: usize = 5;
/// Room for the start, the checksum, the last run, and the pieces of runs that are too long.
const FRAME_BYTES: usize = 128;

/// Appends the image's start byte, runs and checksum.
pub fn encode(layer: &Layer, out: &mut Vec<u8>) {
    out.push(START);
    let start = out.len();
    out.resize(start + layer.step_count() * RUN_BYTES + FRAME_BYTES, 0);
    let (size, sum) = dispatch!(Level::new(), _ => put_runs(layer, &mut out[start..]));
    out.truncate(start + size);
    out.push(!sum);
}

/// Returns the number of bytes written, and their sum.
#[inline(always)]
fn put_runs(layer: &Layer, out: &mut [u8]) -> (usize, u8) {
    let mut runs = Runs { out, at: 0, position: 0, previous: 0 };
    let mut grey = 0;
    for row in layer.lit_rows() {
        let first_pixel = row * layer.width();
        for step in layer.row(row) {
            runs.run_to(first_pixel + step.column(), grey);
            grey = step.grey();
        }
    }
    runs.run_to(layer.width() * layer.height(), 0);
    (runs.at, runs.out[..runs.at].iter().fold(0, |sum, &byte| sum.wrapping_add(byte)))
}

struct Runs<'a> {
    out: &'a mut [u8],
    at: usize,
    position: u32,
    previous: u8,
}

impl Runs<'_> {
    #[inline(always)]
    fn run_to(&mut self, end: u32, grey: u8) {
        let mut length = end - std::mem::replace(&mut self.position, end);
        // Empty where one row ends lit and the next begins lit.
        if !(1..=LONGEST_RUN).contains(&length) {
            std::hint::cold_path();
            while length > LONGEST_RUN {
                self.put(LONGEST_RUN, grey);
                length -= LONGEST_RUN;
            }
            if length == 0 {
                return;
            }
        }
        self.put(length, grey);
    }

    #[inline(always)]
    fn put(&mut self, length: u32, grey: u8) {
        // The first byte has the kind, how many bytes of length follow, and the length's low four bits.
        let more = (length.ilog2() + 4) / 8;
        let high = u64::from(length >> 4).swap_bytes() >> 8 >> (56 - 8 * more);
        let first = u64::from(more << 4 | length & 15);
        let is_grey = grey.wrapping_add(1) > 1;
        let word = select(
            is_grey,
            first | 0x40 | u64::from(grey) << 8 | high << 16,
            first | u64::from(grey & 0xc0) | high << 8,
        );
        // One grey pixel close to the one before is a single byte.
        let change = grey.abs_diff(self.previous);
        let small_step = is_grey & (length == 1) & (change < 16) & (self.at > 0);
        let step = 0x80 | u8::from(grey < self.previous) << 5 | change;
        self.out[self.at..self.at + 8].copy_from_slice(&select(small_step, step.into(), word).to_le_bytes());
        self.at += (1 + more + u32::from(is_grey) - u32::from(small_step)) as usize;
        self.previous = grey;
    }
}
