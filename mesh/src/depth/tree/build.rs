//! Groups triangles into a tree by sorting their centres along a Morton curve.

use std::ops::Range;

use glam::Vec3A;
use rayon::prelude::*;

use super::lanes::LANES;
use super::node::{Child, Node};
use super::{Enclosure, Packet, Tree, Triangle};
use crate::{Bounds, Cancelled, Progress};

/// A sort key holds, from the top: whether the triangle is long, its Morton code, and its index.
const AXIS_BITS: u32 = 11;
const INDEX_BITS: u32 = 63 - 3 * AXIS_BITS;
/// Triangles longer than this share of the model are kept apart, lest they swell the boxes of small ones.
const LONG: f32 = 0.1;
/// How many children a node aims for, leaving room for uneven splits.
const BRANCHING: usize = 10;

impl Tree {
    pub fn new(
        count: usize,
        triangle: impl Fn(usize) -> Triangle + Sync,
        bounds: Bounds,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let key = |index| place(triangle(index), bounds) << INDEX_BITS | index as u64;
        let mut keys: Vec<u64> = (0..count).into_par_iter().map(key).collect();
        progress.check()?;
        keys.par_sort_unstable();
        progress.check()?;

        let mut outline = Outline::default();
        outline.add_node(&keys);
        let packet =
            |keys: &&[u64]| Packet::new(keys.iter().map(|key| triangle((key % (1 << INDEX_BITS)) as usize)));
        let packets: Vec<_> = outline.leaves.par_iter().map(packet).collect();
        progress.check()?;

        let enclose = |(child, leaves): &(Child, Range<usize>)| {
            (*child, Enclosure::of_packets(&packets[leaves.clone()]))
        };
        let nodes =
            outline.nodes.par_iter().map(|children| Node::new(children.iter().map(enclose))).collect();
        Ok(Self { nodes, packets })
    }
}

/// The shape of the tree, before it has any geometry.
#[derive(Default)]
struct Outline<'a> {
    /// Each node's children, with the leaves beneath them. The root comes first.
    nodes: Vec<Vec<(Child, Range<usize>)>>,
    leaves: Vec<&'a [u64]>,
}

impl<'a> Outline<'a> {
    fn add_node(&mut self, keys: &'a [u64]) -> Child {
        let node = self.nodes.len();
        self.nodes.push(Vec::new());
        for group in groups(keys) {
            let first = self.leaves.len();
            let child = if group.len() > LANES {
                self.add_node(group)
            } else {
                self.leaves.push(group);
                Child::Leaf(first as u32)
            };
            self.nodes[node].push((child, first..self.leaves.len()));
        }
        Child::Node(node as u32)
    }
}

/// Halves the largest group until all fit the level below, or the node is full.
fn groups(keys: &[u64]) -> Vec<&[u64]> {
    let mut capacity = LANES;
    while capacity * BRANCHING < keys.len() {
        capacity *= BRANCHING;
    }
    let mut groups = Vec::with_capacity(LANES);
    groups.extend((!keys.is_empty()).then_some(keys));
    while groups.len() < LANES
        && let Some(largest) = (0..groups.len()).max_by_key(|&i| groups[i].len())
        && groups[largest].len() > capacity
    {
        let (low, high) = halves(groups[largest]);
        groups[largest] = low;
        groups.insert(largest + 1, high);
    }
    groups
}

fn halves(keys: &[u64]) -> (&[u64], &[u64]) {
    keys.split_at(match (keys[0] ^ keys[keys.len() - 1]).ilog2() {
        bit if bit >= INDEX_BITS => keys.partition_point(|key| key >> bit & 1 == 0),
        _ => keys.len() / 2,
    })
}

#[inline]
fn place([a, b, c]: Triangle, bounds: Bounds) -> u64 {
    let size = bounds.size().max_element();
    let [a, b, c] = [Vec3A::from(a), Vec3A::from(b), Vec3A::from(c)];
    let (min, max) = (a.min(b).min(c), a.max(b).max(c));
    let last = ((1 << AXIS_BITS) - 1) as f32;
    let cell = ((min + max) / 2.0 - Vec3A::from(bounds.min)) * (last / size);
    // Adding 2²³ leaves the nearest whole number in the low bits.
    let cell = cell.clamp(Vec3A::ZERO, Vec3A::splat(last)) + 8_388_608.0;
    let spread = |value: f32| SPREAD[value.to_bits() as usize % SPREAD.len()];
    let (x, y, z) = (spread(cell.x), spread(cell.y), spread(cell.z));
    u64::from((max - min).max_element() > LONG * size) << (3 * AXIS_BITS) | z << 2 | y << 1 | x
}

/// Each number with two zeros between its bits.
static SPREAD: [u64; 1 << AXIS_BITS] = {
    let mut table = [0; 1 << AXIS_BITS];
    let mut value = 1;
    while value < table.len() {
        table[value] = table[value / 2] << 3 | value as u64 & 1;
        value += 1;
    }
    table
};
