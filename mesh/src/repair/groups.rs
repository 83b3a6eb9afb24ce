//! Numbered things sorted into numbered groups, in linear time and two allocations.

use std::ops::Range;

pub struct Groups {
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Groups {
    /// Thing `i` goes in group `labels[i]`, which is below `count`.
    pub fn new(labels: &[u32], count: usize) -> Self {
        let mut starts = vec![0; count + 1];
        labels.iter().for_each(|&label| starts[label as usize] += 1);
        for group in 0..count {
            starts[group + 1] += starts[group];
        }
        let mut members = vec![0; labels.len()];
        for (thing, &label) in labels.iter().enumerate().rev() {
            starts[label as usize] -= 1;
            members[starts[label as usize] as usize] = thing as u32;
        }
        Self { starts, members }
    }

    #[inline]
    pub fn of(&self, group: usize) -> &[u32] {
        self.of_all(group..group + 1)
    }

    #[inline]
    pub fn of_all(&self, groups: Range<usize>) -> &[u32] {
        &self.members[self.starts[groups.start] as usize..self.starts[groups.end] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.starts.len() - 1).map(|group| self.of(group))
    }
}
