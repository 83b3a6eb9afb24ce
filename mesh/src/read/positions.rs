//! Numbers positions in the order in which they are first seen. They are compared bit for bit.
//!
//! The table holds only four bytes for each, since its size decides how often the cache misses.

use std::hint::black_box;

use glam::Vec3;

/// Not zero: zeroed memory would fault twice, when a slot is first read and when it is written.
const VACANT: u32 = u32::MAX;
/// So many slots are fetched together, so that their cache misses overlap.
const BATCH: usize = 256;

pub struct Positions {
    list: Vec<Vec3>,
    /// Open addressing, over a power of two. The bits that a number cannot need hold part of its hash.
    slots: Vec<u32>,
}

impl Positions {
    pub fn with_room(count: usize) -> Self {
        Self { list: Vec::with_capacity(count), slots: vec![VACANT; slots_for(count)] }
    }

    pub fn into_list(self) -> Vec<Vec3> {
        self.list
    }

    pub fn number_all(&mut self, positions: &[Vec3], mut take: impl FnMut(u32)) {
        let count = self.list.len() + positions.len();
        if slots_for(count) > self.slots.len() {
            self.grow(count);
        }
        for batch in positions.chunks(BATCH) {
            let homes: [_; BATCH] = std::array::from_fn(|i| batch.get(i).map_or((0, 0), |&at| self.home(at)));
            black_box(homes.iter().fold(0, |touched, &(at, _)| touched ^ self.slots[at]));
            batch.iter().zip(homes).for_each(|(&position, home)| take(self.number(position, home)));
        }
    }

    #[inline(always)]
    fn number(&mut self, position: Vec3, (mut at, tag): (usize, u32)) -> u32 {
        loop {
            if self.slots[at] == VACANT {
                let number = self.list.len() as u32;
                self.slots[at] = tag | number;
                self.list.push(position);
                return number;
            }
            // With another tag, this is far beyond the list.
            let number = self.slots[at] ^ tag;
            if self.list.get(number as usize).is_some_and(|&known| same(known, position)) {
                return number;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    fn grow(&mut self, count: usize) {
        let list = std::mem::take(&mut self.list);
        self.slots = Vec::new();
        *self = Self::with_room(count.max(2 * list.len()));
        self.number_all(&list, |_| {});
    }

    /// The first slot to try, and the tag.
    #[inline(always)]
    fn home(&self, position: Vec3) -> (usize, u32) {
        let hash = hash(position);
        let hash = (hash ^ hash >> 32).wrapping_mul(0x2545_f491_4f6c_dd1d);
        let mask = self.slots.len() - 1;
        ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
    }
}

/// At most three quarters are ever taken.
fn slots_for(count: usize) -> usize {
    (4 * count).div_ceil(3).next_power_of_two()
}

#[inline(always)]
pub fn same(a: Vec3, b: Vec3) -> bool {
    let differs = |a: f32, b: f32| a.to_bits() ^ b.to_bits();
    differs(a.x, b.x) | differs(a.y, b.y) | differs(a.z, b.z) == 0
}

/// Only its high bits are well mixed.
#[inline(always)]
pub fn hash(position: Vec3) -> u64 {
    let [x, y, z] = [position.x, position.y, position.z].map(|coordinate| u64::from(coordinate.to_bits()));
    (y << 32 | x).wrapping_add(z.wrapping_mul(0xd6e8_feb8_6659_fd93)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
