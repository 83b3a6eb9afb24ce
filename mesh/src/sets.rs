//! Union-find, which can also keep track of whether two members agree in direction.

use std::ops::{DerefMut, Range};

use rayon::prelude::*;

use crate::mesh::CHUNK;

/// Each link is a member's parent, doubled, plus one if the two are opposed. A set's root is its
/// lowest member, so parents always come first.
#[derive(Clone, Default)]
pub struct Sets<L = Vec<u32>> {
    first: u32,
    links: L,
}

impl Sets {
    pub fn new(members: usize) -> Self {
        let links = (0..members as u32).into_par_iter().with_min_len(CHUNK).map(|member| member << 1);
        Self { first: 0, links: links.collect() }
    }

    /// Adds so many sets of one member each, and returns the first. Unlike `new`, it never waits for a thread.
    #[inline]
    pub fn grow(&mut self, members: usize) -> u32 {
        let first = self.links.len() as u32;
        self.links.extend((first..first + members as u32).map(|member| member << 1));
        first
    }

    /// Runs of members, within which threads can join side by side. None may yet be joined to another run.
    pub(crate) fn chunks(&mut self) -> impl IndexedParallelIterator<Item = Sets<&mut [u32]>> {
        self.links
            .par_chunks_mut(CHUNK)
            .enumerate()
            .map(|(i, links)| Sets { first: (i * CHUNK) as u32, links })
    }

    /// Numbers the sets from zero, in the order of their roots. Gives each member's set and the number of sets.
    pub fn label(self) -> (Vec<u32>, usize) {
        self.label_turning(|_| {})
    }

    /// Also calls `turn` on each member that is opposed to its root.
    pub(crate) fn label_turning(mut self, mut turn: impl FnMut(usize)) -> (Vec<u32>, usize) {
        let mut count = 0;
        for member in 0..self.links.len() {
            let link = self.links[member];
            let parent = (link >> 1) as usize;
            self.links[member] = if parent == member { count << 1 } else { self.links[parent] ^ (link & 1) };
            count += u32::from(parent == member);
            if self.links[member] & 1 == 1 {
                turn(member);
            }
        }
        self.links.iter_mut().for_each(|link| *link >>= 1);
        (self.links, count as usize)
    }
}

impl<L: DerefMut<Target = [u32]>> Sets<L> {
    pub(crate) fn members(&self) -> Range<u32> {
        self.first..self.first + self.links.len() as u32
    }

    /// The lowest member of a member's set.
    #[inline]
    pub fn find(&mut self, member: u32) -> u32 {
        self.root(member) >> 1
    }

    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        self.join_facing(a, b, false);
    }

    /// Returns false if the two were already joined the other way round.
    #[inline]
    pub(crate) fn join_facing(&mut self, a: u32, b: u32, opposed: bool) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        let turn = (a ^ b ^ u32::from(opposed)) & 1;
        let (low, high) = ((a >> 1).min(b >> 1), (a >> 1).max(b >> 1));
        if low != high {
            *self.link(high) = low << 1 | turn;
        }
        low != high || turn == 0
    }

    #[inline]
    fn link(&mut self, member: u32) -> &mut u32 {
        &mut self.links[(member - self.first) as usize]
    }

    /// A link straight to the root. Halves the path on the way.
    #[inline]
    fn root(&mut self, mut member: u32) -> u32 {
        let mut turn = 0;
        loop {
            let link = *self.link(member);
            let onward = *self.link(link >> 1);
            if onward >> 1 == link >> 1 {
                return link ^ turn;
            }
            let shortcut = onward ^ (link & 1);
            *self.link(member) = shortcut;
            turn ^= shortcut & 1;
            member = shortcut >> 1;
        }
    }
}
