//! Deflates a layer's PNG again, in which long stretches of one grey have become zero bytes.
//!
//! A vector comparison finds the other bytes, and each is written together with the zeros before it.
//! Straight sides make rows repeat, so it also looks for earlier copies: once a block, and at every
//! byte for as long as that keeps paying.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::bits::{BitWriter, Bits};
use super::code::{
    Code, END_OF_BLOCK, FRAME_BYTES, LONGEST_CODE, LONGEST_COPY, SHORTEST_COPY, SYMBOLS, length_symbol,
};

const BLOCK: usize = 64;
const FARTHEST_COPY: usize = 32_768;
const HASH_BITS: u32 = 12;
/// Copies are looked up by their first five bytes.
const KEY_MASK: u64 = (1 << 40) - 1;
/// Each copy found earns this many looks at single bytes, and only so many can be saved up.
const LOOKS_EARNED: u32 = 48;
const MOST_LOOKS: u32 = 256;
/// A copy's distance costs about as much as two literals, so it must replace more than this many.
const WORTHWHILE_COPY: usize = 3;
/// The code is fitted to this many evenly spaced blocks.
const SAMPLED_BLOCKS: usize = 512;

/// Appends a raw deflate stream. Any data will do, though only mostly zero data shrinks much.
pub fn deflate_sparse(data: &[u8], out: &mut Vec<u8>) {
    dispatch!(Level::new(), simd => {
        let code = Code::new(&weights(simd, data));
        let blocks = data.as_chunks::<BLOCK>().0;
        let mut literals = BLOCK;
        for block in blocks {
            literals += nonzero(simd, block).count_ones() as usize;
        }
        // Each literal may follow three zeros, and every block may hold a copy.
        let start = out.len();
        out.resize(start + FRAME_BYTES + (literals + blocks.len()) * LONGEST_CODE as usize / 2, 0);
        let written = deflate(simd, data, &code, &mut out[start..]);
        out.truncate(start + written);
    });
}

/// A bit for each byte of a block that is not zero.
#[inline(always)]
fn nonzero<S: Simd>(simd: S, block: &[u8; BLOCK]) -> u64 {
    !u8x64::from_slice(simd, block).simd_eq(0).to_bitmask()
}

#[inline(always)]
fn weights<S: Simd>(simd: S, data: &[u8]) -> [u32; SYMBOLS] {
    let mut weights = [1; SYMBOLS];
    // The sample shows no copies but of zeros, so every length keeps a fair share.
    weights[END_OF_BLOCK + 1..].fill(40);
    let blocks = data.as_chunks::<BLOCK>().0;
    for block in blocks.iter().step_by(blocks.len() / SAMPLED_BLOCKS + 1) {
        let (mut others, mut next) = (nonzero(simd, block), 0);
        weights[length_symbol(LONGEST_COPY).0] += u32::from(others == 0);
        while others != 0 {
            let at = others.trailing_zeros() as usize;
            let zeros = at - next;
            if zeros > SHORTEST_COPY {
                weights[length_symbol(zeros - 1).0] += 4;
            }
            weights[0] += 4 * if zeros > SHORTEST_COPY { 1 } else { zeros as u32 };
            weights[usize::from(block[at])] += 4;
            (others, next) = (others & (others - 1), at + 1);
        }
    }
    weights
}

/// Returns the number of bytes written.
#[inline(always)]
fn deflate<S: Simd>(simd: S, data: &[u8], code: &Code, out: &mut [u8]) -> usize {
    let zero = code.symbols[0];
    let gaps: [Bits; 2 * BLOCK] = std::array::from_fn(|count| {
        if count > SHORTEST_COPY { zero.then(code.copy(count - 1, 1)) } else { zero.repeated(count) }
    });
    let mut out = BitWriter::new(out);
    code.begin(&mut out);
    let mut seen = [0; 1 << HASH_BITS];
    // All before `next` is written, and all from there to `start` is zero.
    let (mut next, mut start, mut looks) = (0, 0, 0);
    while let Some(block) = data[start..].first_chunk() {
        let (mut others, mut reach) = (nonzero(simd, block), BLOCK);
        if others != 0 {
            let first = start + others.trailing_zeros() as usize;
            if let Some((copied, distance)) = earlier_copy(data, next, first, &mut seen) {
                put_zeros(&mut out, code, &gaps, copied.start - next);
                next = copied.start + put_copies(&mut out, code, copied.len(), distance);
                (start, looks) = (next, (looks + LOOKS_EARNED).min(MOST_LOOKS));
                continue;
            }
            put_zeros(&mut out, code, &gaps, first - next);
            next = first;
            if looks > 0 {
                // Write this one byte, and begin the next block at the byte after it.
                let later = others & (others - 1);
                (others, reach, looks) = (others ^ later, later.trailing_zeros() as usize, looks - 1);
            }
        }
        while others != 0 {
            let at = others.trailing_zeros() as usize % BLOCK;
            out.put(gaps[(start + at - next) % BLOCK].then(code.symbols[usize::from(block[at])]));
            (others, next) = (others & (others - 1), start + at + 1);
        }
        start += reach;
    }
    put_zeros(&mut out, code, &gaps, start - next);
    for &byte in &data[start..] {
        out.put(code.symbols[usize::from(byte)]);
    }
    out.put(code.symbols[END_OF_BLOCK]);
    out.byte_count()
}

#[inline(always)]
fn put_zeros(out: &mut BitWriter, code: &Code, gaps: &[Bits], mut count: usize) {
    if count >= gaps.len() {
        out.put(code.symbols[0]);
        count -= 1 + put_copies(out, code, count - 1, 1);
    }
    out.put(gaps[count]);
}

/// Copies all of `length` bytes but a remainder too short to copy, and returns how many.
#[inline(always)]
fn put_copies(out: &mut BitWriter, code: &Code, length: usize, distance: usize) -> usize {
    let (longest, left) = (code.copy(LONGEST_COPY, distance), length % LONGEST_COPY);
    for _ in 0..length / LONGEST_COPY {
        out.put(longest);
    }
    if left < SHORTEST_COPY {
        return length - left;
    }
    out.put(code.copy(left, distance));
    length
}

/// The bytes from `at` on that were seen not long ago, and how far back. They take in the zeros
/// from `next` to `at` if those match too.
#[inline(always)]
fn earlier_copy(
    data: &[u8],
    next: usize,
    at: usize,
    seen: &mut [u32; 1 << HASH_BITS],
) -> Option<(Range<usize>, usize)> {
    let word = |at: usize| data[at..].first_chunk().map(|bytes| u64::from_le_bytes(*bytes));
    let key = word(at)? & KEY_MASK;
    let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS);
    let distance = at - std::mem::replace(&mut seen[hash as usize], at as u32) as usize;
    if word(at - distance)? & KEY_MASK != key || !(1..=FARTHEST_COPY).contains(&distance) {
        return None;
    }
    let mut end = at;
    while let Some(difference) = word(end).zip(word(end - distance)).map(|(a, b)| a ^ b) {
        end += difference.trailing_zeros() as usize / 8;
        if difference != 0 {
            break;
        }
    }
    data[at..end].iter().filter(|&&byte| byte != 0).nth(WORTHWHILE_COPY)?;
    let zeros_match = at - next <= BLOCK
        && next >= distance
        && data[next - distance..at - distance].iter().all(|&byte| byte == 0);
    Some((if zeros_match { next } else { at }..end, distance))
}
