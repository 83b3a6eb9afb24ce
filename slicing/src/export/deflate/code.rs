//! A block's Huffman codes, made from how often each symbol is expected.

use super::bits::{BitWriter, Bits};

pub const SHORTEST_COPY: usize = 3;
pub const LONGEST_COPY: usize = 258;
pub const END_OF_BLOCK: usize = 256;
/// The 256 bytes, the end of the block, and 29 classes of a copy's length.
pub const SYMBOLS: usize = 286;
pub const DISTANCE_SYMBOLS: usize = 30;
/// Shorter than deflate's own limit, so that several symbols fit in one word.
pub const LONGEST_CODE: u32 = 12;
/// Room for a block's header and end, and for the writer's spare word.
pub const FRAME_BYTES: usize = 192;

/// Distance 1, which makes a run, is a single zero bit. The others share the rest.
const DISTANCE_LENGTHS: [u32; DISTANCE_SYMBOLS] = {
    let mut lengths = [6; DISTANCE_SYMBOLS];
    (lengths[0], lengths[12], lengths[13], lengths[14]) = (1, 5, 5, 5);
    lengths
};

/// A value's class and extra bits, where each doubling of the value has 2^`detail` classes.
#[inline(always)]
fn classify(value: usize, detail: u32) -> (usize, Bits) {
    let extra = (value | 1 << detail).ilog2() - detail;
    (((extra as usize) << detail) + (value >> extra), Bits::new(value as u32 % (1 << extra), extra))
}

/// The symbol and extra bits for a copy's length.
#[inline(always)]
pub fn length_symbol(length: usize) -> (usize, Bits) {
    if length == LONGEST_COPY {
        return (SYMBOLS - 1, Bits::default());
    }
    let (class, extra) = classify(length - SHORTEST_COPY, 2);
    (END_OF_BLOCK + 1 + class, extra)
}

pub struct Code {
    lengths: [u32; SYMBOLS],
    pub symbols: [Bits; SYMBOLS],
    distance_lengths: [u32; DISTANCE_SYMBOLS],
    distances: [Bits; DISTANCE_SYMBOLS],
}

impl Code {
    /// Symbols of no weight get no code. One that outweighs all the rest gets a single zero bit.
    pub fn new(weights: &[u32; SYMBOLS]) -> Self {
        Self::with_distances(weights, DISTANCE_LENGTHS)
    }

    /// `distance_lengths` must make a complete code.
    pub fn with_distances(weights: &[u32; SYMBOLS], distance_lengths: [u32; DISTANCE_SYMBOLS]) -> Self {
        let mut least = weights.iter().sum::<u32>() >> LONGEST_CODE;
        loop {
            let lengths =
                huffman_lengths(weights.map(|weight| if weight == 0 { 0 } else { weight.max(least) }));
            if lengths.iter().all(|&length| length <= LONGEST_CODE) {
                return Self {
                    lengths,
                    symbols: canonical(&lengths),
                    distance_lengths,
                    distances: canonical(&distance_lengths),
                };
            }
            least = 2 * least + 1;
        }
    }

    /// Begins a stream's only block.
    #[inline(always)]
    pub fn begin(&self, out: &mut BitWriter) {
        // The last block, with codes of its own, and how many there are of each kind.
        for (value, count) in [(1, 1), (2, 2), (SYMBOLS - 257, 5), (DISTANCE_SYMBOLS - 1, 5), (15, 4)] {
            out.put(Bits::new(value as u32, count));
        }
        // Code lengths are sent as plain 4-bit numbers, so their three repeat symbols go unused.
        for symbol in 0..19 {
            out.put(Bits::new(if symbol < 3 { 0 } else { 4 }, 3));
        }
        for &length in self.lengths.iter().chain(&self.distance_lengths) {
            out.put(Bits::code(length, 4));
        }
    }

    #[inline(always)]
    pub fn copy(&self, length: usize, distance: usize) -> Bits {
        let ((symbol, length_bits), (class, distance_bits)) =
            (length_symbol(length), classify(distance - 1, 1));
        self.symbols[symbol].then(length_bits).then(self.distances[class]).then(distance_bits)
    }
}

/// Huffman's method with two queues: the leaves by weight, and the branches as they are made.
fn huffman_lengths(weights: [u32; SYMBOLS]) -> [u32; SYMBOLS] {
    let mut symbols: Vec<usize> = (0..SYMBOLS).filter(|&symbol| weights[symbol] > 0).collect();
    symbols.sort_unstable_by_key(|&symbol| weights[symbol]);
    let leaves = symbols.len();
    let mut nodes: Vec<u32> = symbols.iter().map(|&symbol| weights[symbol]).collect();
    let mut parents = vec![0; 2 * leaves - 1];
    let (mut leaf, mut branch) = (0, leaves);
    for parent in leaves..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let is_leaf = leaf < leaves && (branch == parent || nodes[leaf] <= nodes[branch]);
            let lightest = if is_leaf { &mut leaf } else { &mut branch };
            (parents[*lightest], weight) = (parent, weight + nodes[*lightest]);
            *lightest += 1;
        }
        nodes.push(weight);
    }
    let mut depths = vec![0; nodes.len()];
    for node in (0..nodes.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    let mut lengths = [0; SYMBOLS];
    symbols.into_iter().zip(depths).for_each(|(symbol, depth)| lengths[symbol] = depth);
    lengths
}

/// The codes that a reader derives from their lengths (section 3.2.2).
fn canonical<const N: usize>(lengths: &[u32; N]) -> [Bits; N] {
    let mut next = [0; LONGEST_CODE as usize + 2];
    lengths.iter().filter(|&&length| length > 0).for_each(|&length| next[length as usize + 1] += 2);
    for length in 1..next.len() {
        next[length] += 2 * next[length - 1];
    }
    lengths.map(|length| {
        next[length as usize] += 1;
        Bits::code(next[length as usize] - 1, length)
    })
}
