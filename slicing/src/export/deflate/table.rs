//! Deflates lines of three numbers, where nothing need be searched for: each field begins as the same
//! field of the line before did, with its markup and its leading digits.
//!
//! Pieces end on whole bytes, so they can be deflated apart and joined.

use crc32fast::Hasher;

use super::bits::{BitWriter, Bits};
use super::code::{
    Code, DISTANCE_SYMBOLS, END_OF_BLOCK, FRAME_BYTES, LONGEST_CODE, SHORTEST_COPY, SYMBOLS, length_symbol,
};

const COLUMNS: usize = 3;
/// How much of a field is compared.
const WINDOW: usize = 32;
/// The code is fitted to one field in so many, which is prime to [`COLUMNS`].
const SAMPLED: usize = 31;
/// The length of a stored block that holds nothing, and its complement.
const NOTHING_STORED: [u8; 4] = [0, 0, 0xff, 0xff];

/// Lines are nearly all from 33 to 64 bytes long, which are classes 10 and 11.
const DISTANCE_LENGTHS: [u32; DISTANCE_SYMBOLS] = {
    let mut lengths = [7; DISTANCE_SYMBOLS];
    (lengths[8], lengths[9], lengths[10], lengths[11], lengths[12], lengths[13]) = (6, 6, 2, 1, 6, 6);
    lengths
};

/// Text, with the places where its fields begin.
#[derive(Default)]
pub struct Table {
    text: Vec<u8>,
    starts: Vec<u32>,
}

/// Whole blocks of a deflate stream, with the size and the checksum of what they hold.
#[derive(Default)]
pub struct Deflated {
    blocks: Vec<u8>,
    size: u64,
    crc: Hasher,
}

impl Table {
    #[inline(always)]
    pub fn begin_field(&mut self) {
        self.starts.push(self.text.len() as u32);
    }

    #[inline(always)]
    pub fn put(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    pub fn deflated(mut self) -> Deflated {
        let (size, mut crc) = (self.text.len(), Hasher::new());
        crc.update(&self.text);
        self.begin_field();
        self.text.extend([0; WINDOW]);
        let fields = COLUMNS..self.starts.len() - 1;

        let mut weights = [1; SYMBOLS];
        for (copied, _, rest) in fields.clone().step_by(SAMPLED).map(|field| self.field(field)) {
            rest.iter().for_each(|&byte| weights[usize::from(byte)] += SAMPLED as u32);
            weights[length_symbol(copied.max(SHORTEST_COPY)).0] += SAMPLED as u32;
        }
        let code = Code::with_distances(&weights, DISTANCE_LENGTHS);

        let mut blocks = vec![0; FRAME_BYTES + size * LONGEST_CODE as usize / 8];
        let mut out = BitWriter::new(&mut blocks);
        let literals = |out: &mut BitWriter, bytes: &[u8]| {
            bytes.iter().for_each(|&byte| out.put(code.symbols[usize::from(byte)]));
        };
        code.begin(&mut out);
        literals(&mut out, &self.text[..self.starts[COLUMNS.min(fields.end)] as usize]);
        for (copied, distance, rest) in fields.map(|field| self.field(field)) {
            if copied > 0 {
                out.put(code.copy(copied, distance));
            }
            literals(&mut out, rest);
        }
        // An empty stored block follows, since the header of one is padded to a whole byte.
        out.put(code.symbols[END_OF_BLOCK].then(Bits::new(0, 3)));
        let written = out.byte_count();
        blocks.truncate(written);
        blocks.extend(NOTHING_STORED);
        // The first bit marked the block as the stream's last.
        blocks[0] &= !1;
        Deflated { blocks, size: size as u64, crc }
    }

    /// How many of a field's bytes are copied and from how far back, and the rest of them.
    #[inline(always)]
    fn field(&self, field: usize) -> (usize, usize, &[u8]) {
        let [above, start, end] =
            [field - COLUMNS, field, field + 1].map(|field| self.starts[field] as usize);
        let word =
            |at: usize| u128::from_le_bytes(*self.text[at..].first_chunk().expect("the text is padded"));
        let same = |offset| (word(above + offset) ^ word(start + offset)).trailing_zeros() as usize / 8;
        let (first, second) = (same(0), same(WINDOW / 2));
        let copied = (if first == WINDOW / 2 { first + second } else { first }).min(end - start);
        let copied = if copied < SHORTEST_COPY { 0 } else { copied };
        (copied, start - above, &self.text[start + copied..end])
    }
}

impl Deflated {
    pub fn append(&mut self, next: &Self) {
        self.blocks.extend(&next.blocks);
        self.size += next.size;
        self.crc.combine(&next.crc);
    }

    /// The complete stream, and the size and CRC-32 of its contents.
    pub fn finish(mut self) -> (Vec<u8>, u64, u32) {
        self.blocks.push(1);
        self.blocks.extend(NOTHING_STORED);
        (self.blocks, self.size, self.crc.finalize())
    }
}
