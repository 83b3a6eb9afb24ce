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
    let has_grey =
        layer.lit_rows().flat_map(|row| layer.row(row)).any(|step| !matches!(step.grey(), 0 | 255));
    let tables = if has_grey { &*GREY } else { &*BLACK_AND_WHITE };
    let size = (layer.width() + 1) * layer.height();
    let bits =
        (layer.step_count() + 1) * RUN_BITS + size as usize / LONGEST_COPY * LONGEST_COPY_BITS as usize;
    out.extend(ZLIB_HEADER);
    let start = out.len();
    out.resize(start + FRAME_BYTES + bits / 8, 0);
    let (written, adler) = dispatch!(Level::new(), _ => deflate(layer, size, tables, &mut out[start..]));
    out.truncate(start + written);
    out.extend(adler.to_be_bytes());
}

/// Returns the number of bytes written, and the Adler-32.
#[inline(always)]
fn deflate(layer: &Layer, size: u32, tables: &Tables, out: &mut [u8]) -> (usize, u32) {
    let mut runs = Runs { tables, out: BitWriter::new(out), position: 0, sum: 0, moment: 0 };
    tables.code.begin(&mut runs.out);
    let mut grey = 0;
    for row in layer.lit_rows() {
        let first_pixel = row * (layer.width() + 1) + 1;
        for step in layer.row(row) {
            runs.run_to(first_pixel + step.column(), grey);
            grey = step.grey();
        }
    }
    if size > runs.position {
        runs.run_to(size, 0);
    }
    runs.out.put(tables.code.symbols[END_OF_BLOCK]);
    // Adler-32's second half counts each byte once for every position from its own to the end.
    let (size, sum) = (u128::from(size), u128::from(runs.sum));
    let first = (1 + sum) % ADLER_MODULUS;
    let second = (size + ((2 * size + 1) * sum - runs.moment) / 2) % ADLER_MODULUS;
    (runs.out.byte_count(), (second << 16 | first) as u32)
}

struct Runs<'a> {
    tables: &'a Tables,
    out: BitWriter<'a>,
    /// The number of bytes so far, their sum, and twice the sum of each times its middle's position.
    position: u32,
    sum: u64,
    moment: u128,
}

impl Runs<'_> {
    /// Repeats `byte` up to position `end`, which is beyond the last run's.
    #[inline(always)]
    fn run_to(&mut self, end: u32, byte: u8) {
        let length = end - self.position;
        let mass = u64::from(length) * u64::from(byte);
        self.sum += mass;
        self.moment += u128::from(mass) * u128::from(u64::from(self.position) + u64::from(end));
        self.position = end;

        let (copies, left) = ((length - 1) / LONGEST_COPY as u32, (length - 1) % LONGEST_COPY as u32);
        let (more, copy) = self.tables.endings[left as usize];
        let bits = self.tables.literals[more][usize::from(byte)].then(copy);
        self.out.put_and_skip(bits, copies * LONGEST_COPY_BITS);
    }
}
