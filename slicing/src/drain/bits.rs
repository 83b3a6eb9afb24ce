//! A box of voxels at one bit each, so that whole rows are painted and grown a word at a time.

use glam::{IVec3, UVec3, Vec3};

use crate::label::Run;

#[derive(Clone)]
pub struct Bits {
    size: UVec3,
    row_words: usize,
    words: Vec<u64>,
}

impl Bits {
    pub fn new(size: UVec3) -> Self {
        // The spare bit ends every run within its own row.
        let row_words = size.x as usize / 64 + 1;
        Self { size, row_words, words: vec![0; row_words * size.y as usize * size.z as usize] }
    }

    pub fn size(&self) -> UVec3 {
        self.size
    }

    #[inline]
    fn row_start(&self, row: u32, layer: u32) -> usize {
        (layer as usize * self.size.y as usize + row as usize) * self.row_words
    }

    /// Everything beyond the box is clear.
    #[inline]
    pub fn get(&self, voxel: IVec3) -> bool {
        let UVec3 { x, y, z } = voxel.as_uvec3();
        let within = x < self.size.x && y < self.size.y && z < self.size.z;
        within && self.words[self.row_start(y, z) + x as usize / 64] >> (x % 64) & 1 == 1
    }

    /// The voxel that holds a point.
    #[inline]
    pub fn at(&self, point: Vec3) -> bool {
        // Truncation rounds down only above zero, and is far quicker than `floor`.
        self.get((point + 1.0).as_ivec3() - 1)
    }

    pub fn paint(&mut self, runs: impl IntoIterator<Item = Run>, set: bool) {
        for run in runs {
            let (row, mut start) = (self.row_start(run.row, run.layer), run.start);
            while start < run.end {
                let count = (run.end - start).min(64 - start % 64);
                let mask = u64::MAX >> (64 - count) << (start % 64);
                let word = &mut self.words[row + start as usize / 64];
                *word = if set { *word | mask } else { *word & !mask };
                start += count;
            }
        }
    }

    /// Sets in one layer whatever is set in `sheet`, which is one layer thick.
    pub fn add_sheet(&mut self, layer: u32, sheet: &Self) {
        let start = self.row_start(0, layer);
        self.words[start..].iter_mut().zip(&sheet.words).for_each(|(word, other)| *word |= other);
    }

    /// Clears each voxel unless it and all its 26 neighbours are set in `other`.
    pub fn keep_within(&mut self, other: &Self) {
        let row_of = |y: u32, z: u32| (y < self.size.y && z < self.size.z).then(|| other.row_start(y, z));
        for index in 0..self.words.len() {
            if self.words[index] == 0 {
                continue;
            }
            let (row, column) = ((index / self.row_words) as u32, index % self.row_words);
            let (y, z) = (row % self.size.y, row / self.size.y);
            for near in 0..9 {
                let start = row_of((y + near % 3).wrapping_sub(1), (z + near / 3).wrapping_sub(1));
                let words = start.map_or(&[][..], |start| &other.words[start..][..self.row_words]);
                let word = |column: usize| words.get(column).copied().unwrap_or(0);
                let (left, middle, right) = (word(column.wrapping_sub(1)), word(column), word(column + 1));
                self.words[index] &= middle & (middle << 1 | left >> 63) & (middle >> 1 | right << 63);
            }
        }
    }

    /// Pushes the columns at which a row turns set and clear, in turn.
    pub fn edges(&self, row: u32, layer: u32, edges: &mut Vec<u32>) {
        let mut carry = 0;
        for (index, &word) in (0..).zip(&self.words[self.row_start(row, layer)..][..self.row_words]) {
            let mut changes = word ^ (word << 1 | carry);
            while changes != 0 {
                edges.push(index * 64 + changes.trailing_zeros());
                changes &= changes - 1;
            }
            carry = word >> 63;
        }
    }

    pub fn runs(&self) -> Vec<Run> {
        let (mut runs, mut edges) = (Vec::new(), Vec::new());
        for (layer, row) in (0..self.size.z).flat_map(|layer| (0..self.size.y).map(move |row| (layer, row))) {
            edges.clear();
            self.edges(row, layer, &mut edges);
            runs.extend(edges.chunks_exact(2).map(|pair| Run { layer, row, start: pair[0], end: pair[1] }));
        }
        runs
    }
}
