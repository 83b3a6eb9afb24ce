//! Finds the boxes near something without trying them all.

use crate::Bounds;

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

    /// Visits the items whose boxes pass `test`, which must also pass any box round such a box.
    pub fn search(&self, test: impl Fn(&Bounds) -> bool, mut visit: impl FnMut(u32)) {
        self.descend(&self.items, 1, &test, &mut visit);
    }

    fn descend(
        &self,
        items: &[(Bounds, u32)],
        node: usize,
        test: &impl Fn(&Bounds) -> bool,
        visit: &mut impl FnMut(u32),
    ) {
        if !test(&self.nodes[node]) {
            return;
        }
        if items.len() <= LEAF {
            items.iter().filter(|(bounds, _)| test(bounds)).for_each(|&(_, item)| visit(item));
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
