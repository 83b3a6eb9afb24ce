//! Writes bits into zeroed memory, where any number of zero bits is written by moving on.

/// Up to 56 bits, the first in the lowest place.
#[derive(Clone, Copy, Default)]
pub struct Bits {
    value: u64,
    count: u32,
}

impl Bits {
    pub fn new(value: u32, count: u32) -> Self {
        Self { value: value.into(), count }
    }

    /// Huffman codes, unlike other numbers, are sent from their highest bit down.
    pub fn code(value: u32, count: u32) -> Self {
        Self::new(value.reverse_bits().unbounded_shr(32 - count), count)
    }

    #[inline(always)]
    pub fn then(self, next: Self) -> Self {
        Self { value: self.value | next.value << self.count, count: self.count + next.count }
    }

    pub fn repeated(self, times: usize) -> Self {
        (0..times).fold(Self::default(), |bits, _| bits.then(self))
    }
}

pub struct BitWriter<'a> {
    out: &'a mut [u8],
    /// The number of bits written.
    at: usize,
    /// The bits of the unfinished byte.
    pending: u64,
}

impl<'a> BitWriter<'a> {
    /// `out` is all zeros, and has eight bytes to spare, since bits are stored a word at a time.
    #[inline(always)]
    pub fn new(out: &'a mut [u8]) -> Self {
        Self { out, at: 0, pending: 0 }
    }

    #[inline(always)]
    pub fn put(&mut self, bits: Bits) {
        self.put_and_skip(bits, 0);
    }

    #[inline(always)]
    pub fn put_and_skip(&mut self, bits: Bits, zeros: u32) {
        let (byte, used) = (self.at / 8, self.at as u32 % 8);
        let word = self.pending | bits.value << used;
        self.out[byte..byte + 8].copy_from_slice(&word.to_le_bytes());
        let advance = bits.count + zeros;
        self.at += advance as usize;
        self.pending = word.unbounded_shr((used + advance) & !7);
    }

    #[inline(always)]
    pub fn byte_count(&self) -> usize {
        self.at.div_ceil(8)
    }
}
