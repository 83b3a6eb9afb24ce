//! Union-find that also knows whether two members agree in direction.

/// Each link is a member's parent, doubled, plus one if the two are opposed. A set's root is its
/// lowest member, so parents always come first.
pub struct Sets {
    links: Vec<u32>,
}

impl Sets {
    pub fn new(members: usize) -> Self {
        Self { links: (0..members as u32).map(|member| member << 1).collect() }
    }

    /// Returns false if the two were already joined the other way round.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32, opposed: bool) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        let turn = (a ^ b ^ u32::from(opposed)) & 1;
        let (low, high) = ((a >> 1).min(b >> 1), (a >> 1).max(b >> 1));
        if low != high {
            self.links[high as usize] = low << 1 | turn;
        }
        low != high || turn == 0
    }

    /// Numbers the sets from zero. Gives each member's set and the number of sets, and calls `turn`
    /// on each member that is opposed to its root.
    pub fn label(mut self, mut turn: impl FnMut(usize)) -> (Vec<u32>, usize) {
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

    /// A link straight to the root. Halves the path on the way.
    #[inline]
    fn root(&mut self, mut member: u32) -> u32 {
        let mut turn = 0;
        loop {
            let link = self.links[member as usize];
            let onward = self.links[(link >> 1) as usize];
            if onward >> 1 == link >> 1 {
                return link ^ turn;
            }
            let shortcut = onward ^ (link & 1);
            self.links[member as usize] = shortcut;
            turn ^= shortcut & 1;
            member = shortcut >> 1;
        }
    }
}
