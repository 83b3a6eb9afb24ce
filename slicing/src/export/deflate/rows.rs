//! A PNG's zlib stream, straight from a layer's runs.
//!
//! A run is one literal and then copies of the byte before. The code makes the longest copy two zero
//! bits, which need no writing, so a run costs the same whatever its length. So does its Adler-32.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

use super::bits::{BitWriter, Bits};
use super::code::{
    Code, END_OF_BLOCK, FRAME_BYTES, LONGEST_CODE, LONGEST_COPY, SHORTEST_COPY, SYMBOLS, length_symbol,
};
use crate::Layer;
use crate::export::runs::Runs;

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const ADLER_MODULUS: u128 = 65_521;
const LONGEST_COPY_BITS: u32 = 2;
/// Besides its longest copies, a run is at worst three literals.
const RUN_BITS: usize = 3 * LONGEST_CODE as usize;

struct Tables {
    code: Code,
    /// Each byte once, twice and three times.
    literals: [[Bits; 256]; 3],
    /// By the bytes left after a run's literal and longest copies: how many more literals, and a copy.
    endings: [(usize, Bits); LONGEST_COPY],
}

static BLACK_AND_WHITE: LazyLock<Tables> = LazyLock::new(|| Tables::new(0));
static GREY: LazyLock<Tables> = LazyLock::new(|| Tables::new(9));

impl Tables {
    /// Weights are for a thousand edges, where every ending is as likely as any other.
    fn new(each_grey: u32) -> Self {
        let mut weights = [0; SYMBOLS];
        weights[1..255].fill(each_grey);
        (weights[0], weights[255], weights[END_OF_BLOCK]) = (500, 500, 1);
        (SHORTEST_COPY..LONGEST_COPY).for_each(|length| weights[length_symbol(length).0] += 4);
        weights[length_symbol(LONGEST_COPY).0] = 2 * weights.iter().sum::<u32>();
        let code = Code::new(&weights);
        let ending =
            |left| if left < SHORTEST_COPY { (left, Bits::default()) } else { (0, code.copy(left, 1)) };
        Self {
            literals: [1, 2, 3].map(|times| std::array::from_fn(|byte| code.symbols[byte].repeated(times))),
            endings: std::array::from_fn(ending),
            code,
        }
    }
}

/// Appends the layer's rows, each after the zero byte that tells a PNG reader it is unfiltered.
///
/// The black between one row's last edge and the next row's first is then a single run, however many
/// blank rows it spans.
pub fn zlib_rows(layer: &Layer, out: &mut Vec<u8>) {
    dispatch!(Level::new(), _ => {
        let runs = Runs::of(layer, 1);
        let size = (layer.width() + 1) * layer.height();
        let copies = size as usize / LONGEST_COPY;
        out.extend(ZLIB_HEADER);
        let start = out.len();
        out.resize(start + FRAME_BYTES + (runs.lengths.len() * RUN_BITS + copies * LONGEST_COPY_BITS as usize) / 8, 0);
        let written = deflate(&runs, &mut out[start..]);
        out.truncate(start + written);
        out.extend(adler32(&runs, size).to_be_bytes());
    });
}

/// Returns the number of bytes written.
#[inline(always)]
fn deflate(Runs { lengths, greys }: &Runs, out: &mut [u8]) -> usize {
    let mut has_grey = false;
    for &grey in greys {
        has_grey |= grey.wrapping_add(1) > 1;
    }
    let tables = if has_grey { &*GREY } else { &*BLACK_AND_WHITE };
    let mut out = BitWriter::new(out);
    tables.code.begin(&mut out);
    for (length, &grey) in lengths.iter().zip(greys) {
        let Some(repeats) = length.checked_sub(1) else { continue };
        let (copies, left) = (repeats / LONGEST_COPY as u32, repeats % LONGEST_COPY as u32);
        let (more, copy) = tables.endings[left as usize];
        out.put_and_skip(tables.literals[more][usize::from(grey)].then(copy), copies * LONGEST_COPY_BITS);
    }
    out.put(tables.code.symbols[END_OF_BLOCK]);
    out.byte_count()
}

/// Its first half is the sum of the bytes, and its second counts each byte once for every position
/// from its own to the end.
#[inline(always)]
fn adler32(Runs { lengths, greys }: &Runs, size: u32) -> u32 {
    // The moment is twice the sum of each byte times the position of its middle.
    let (mut start, mut sum, mut moment) = (0, 0, 0);
    for (&length, &grey) in lengths.iter().zip(greys) {
        let (mass, end) = (u64::from(length) * u64::from(grey), start + u64::from(length));
        (start, sum, moment) = (end, sum + mass, moment + u128::from(mass) * u128::from(start + end));
    }
    let (size, sum) = (u128::from(size), u128::from(sum));
    let (first, second) = (1 + sum, size + ((2 * size + 1) * sum - moment) / 2);
    (((second % ADLER_MODULUS) << 16) | (first % ADLER_MODULUS)) as u32
}
