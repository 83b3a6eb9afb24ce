//! Finds the boxes near something without trying them all.

use std::cell::Cell;

use glam::Vec3;
use rayon::prelude::*;

use crate::Bounds;
use crate::mesh::CHUNK;

const LEAF: usize = 8;

/// A balanced tree. Node `n` has children `2n` and `2n + 1`, which halve its items.
pub struct BoxTree {
    items: Vec<(Bounds, u32)>,
    nodes: Vec<Bounds>,
}

impl BoxTree {
    pub fn new(items: impl IntoIterator<Item = (Bounds, u32)>) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        let mut nodes = vec![Bounds::EMPTY; 2 * items.len().div_ceil(LEAF).next_power_of_two()];
        build(&mut items, 1, &mut nodes);
        Self { items, nodes }
    }

    /// Each item, with the distance from its least corner to that of the nearest other.
    pub fn gaps(&self) -> Vec<(u32, f32)> {
        let gap = |(index, &(bounds, item)): (usize, &(Bounds, u32))| {
            let apart = |other: &Bounds| other.min.distance(bounds.min);
            let gap = Cell::new(self.items.get(index ^ 1).map_or(f32::MAX, |other| apart(&other.0)));
            let mut shrink = |other: &(Bounds, u32)| {
                if other.1 != item {
                    gap.set(gap.get().min(apart(&other.0)));
                }
            };
            self.descend(&self.items, 1, &|held| holds(held, &bounds, gap.get()), &mut shrink);
            (item, gap.get())
        };
        self.items.par_iter().enumerate().with_min_len(CHUNK).map(gap).collect()
    }

    pub fn bounds(&self) -> Bounds {
        self.nodes[1]
    }

    /// Visits the items whose boxes pass `test`, which must also pass any box round such a box.
    pub fn search(&self, test: impl Fn(&Bounds) -> bool, mut visit: impl FnMut(u32)) {
        self.descend(&self.items, 1, &test, &mut |&(_, item)| visit(item));
    }

    fn descend(
        &self,
        items: &[(Bounds, u32)],
        node: usize,
        test: &impl Fn(&Bounds) -> bool,
        visit: &mut impl FnMut(&(Bounds, u32)),
    ) {
        if !test(&self.nodes[node]) {
            return;
        }
        if items.len() <= LEAF {
            items.iter().filter(|(bounds, _)| test(bounds)).for_each(visit);
        } else {
            let (low, high) = items.split_at(items.len() / 2);
            self.descend(low, 2 * node, test, visit);
            self.descend(high, 2 * node + 1, test, visit);
        }
    }
}

fn build(items: &mut [(Bounds, u32)], node: usize, nodes: &mut [Bounds]) {
    nodes[node] = items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.0));
    if items.len() > LEAF {
        let (axis, half) = (nodes[node].size().max_position(), items.len() / 2);
        let middle = |bounds: &Bounds| bounds.min[axis] + bounds.max[axis];
        items.select_nth_unstable_by(half, |a, b| middle(&a.0).total_cmp(&middle(&b.0)));
        let (low, high) = items.split_at_mut(half);
        build(low, 2 * node, nodes);
        build(high, 2 * node + 1, nodes);
    }
}

/// Whether `inner` sticks out of `outer` by no more than `margin`.
#[inline]
pub fn holds(outer: &Bounds, inner: &Bounds, margin: f32) -> bool {
    (outer.min - margin).cmple(inner.min).all() && (outer.max + margin).cmpge(inner.max).all()
}

pub struct Segment {
    from: Vec3,
    /// The reciprocal of its direction.
    pace: Vec3,
    length: f32,
}

impl Segment {
    pub fn new(from: Vec3, to: Vec3) -> Self {
        let (direction, length) = (to - from).normalize_and_length();
        Self { from, pace: direction.map(|x| if x == 0.0 { 1e-20 } else { x }).recip(), length }
    }

    /// Whether it comes within `margin` of a box.
    #[inline]
    pub fn meets(&self, bounds: &Bounds, margin: f32) -> bool {
        let [low, high] =
            [bounds.min - self.from - margin, bounds.max - self.from + margin].map(|to| to * self.pace);
        low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(self.length)
    }
}
