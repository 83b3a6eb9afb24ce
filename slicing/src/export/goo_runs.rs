//! A layer's image in the run-length code of .goo files.
//!
//! A run's code is at most four bytes, so a batch of them is worked out side by side in vector
//! lanes, and all that is left to do in order is to close the gaps between them.

use fearless_simd::{Level, dispatch};

use super::runs::Runs;
use crate::Layer;

const START: u8 = 0x55;
const LONGEST_RUN: u32 = (1 << 28) - 1;
const BATCH: usize = 512;

/// Appends the image's start byte, runs and checksum.
pub fn encode(layer: &Layer, out: &mut Vec<u8>) {
    dispatch!(Level::new(), _ => {
        let mut runs = Runs::of(layer, 0);
        if layer.width() * layer.height() > LONGEST_RUN {
            runs = runs.split(LONGEST_RUN);
        }
        out.reserve(3 * runs.lengths.len());
        out.push(START);
        let start = out.len();
        put_runs(&runs, out);
        let mut sum = 0u8;
        for &byte in &out[start..] {
            sum = sum.wrapping_add(byte);
        }
        out.push(!sum);
    });
}

#[inline(always)]
fn put_runs(Runs { lengths, greys }: &Runs, out: &mut Vec<u8>) {
    let (word, size) = code(lengths[0], greys[0], None);
    out.extend(&word.to_le_bytes()[..size as usize]);
    let (mut words, mut sizes, mut bytes) = ([0; BATCH], [0; BATCH], [0; 4 * BATCH + 3]);
    for start in (1..lengths.len()).step_by(BATCH) {
        let count = BATCH.min(lengths.len() - start);
        let (lengths, greys) = (&lengths[start - 1..][..=count], &greys[start - 1..][..=count]);
        for run in 0..count {
            let before = (lengths[run] > 0).then_some(greys[run]);
            (words[run], sizes[run]) = code(lengths[run + 1], greys[run + 1], before);
        }
        let mut at = 0;
        for (word, &size) in words[..count].iter().zip(&sizes) {
            // The remainder changes nothing, but spares a check of the bounds.
            bytes[at % (4 * BATCH)..][..4].copy_from_slice(&word.to_le_bytes());
            at += size as usize;
        }
        out.extend_from_slice(&bytes[..at]);
    }
}

/// A run's bytes, the first in the lowest place, and how many there are.
#[inline(always)]
fn code(length: u32, grey: u8, before: Option<u8>) -> (u32, u32) {
    let (grey, previous) = (u32::from(grey), u32::from(before.unwrap_or(0)));
    // The first byte has the kind, how many bytes of length follow, and the length's low four bits.
    let more = u32::from(length >> 4 > 0) + u32::from(length >> 12 > 0) + u32::from(length >> 20 > 0);
    let high = (length >> 4).swap_bytes() >> 8 >> (24 - 8 * more);
    let first = more << 4 | length & 15;
    let change = grey.abs_diff(previous);
    if length == 0 {
        (0, 0)
    } else if (grey == 0) | (grey == 255) {
        (first | grey & 0xc0 | high << 8, 1 + more)
    } else if before.is_some() & (length == 1) & (change < 16) {
        (0x80 | u32::from(grey < previous) << 5 | change, 1)
    } else {
        // Grey ends with its row, so it never needs a third byte of length.
        (first | 0x40 | grey << 8 | high << 16, 2 + more)
    }
}
