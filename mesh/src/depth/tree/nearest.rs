//! The distance to the nearest triangle, for sixteen neighbouring points in one search.
//!
//! Neighbours visit much the same nodes, so they share the branches and the waiting. Boxes are tested
//! with a point in each lane; a leaf, with a triangle in each lane, and only for the points that need it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, f32x16, u32x16};
use glam::Vec3;

use super::lanes::{self, LANES, Points, Row};
use super::node::Child;
use super::{Packet, Tree};

const LANE_BITS: u32 = LANES as u32 - 1;

/// The state of a search, in squared distances. Unused lanes have nothing to find nearer than 0.
struct Search {
    points: [Row; 3],
    nearest: Row,
    /// Boxes at least this far away are skipped.
    horizon: Row,
    shrink: f32,
}

impl Tree {
    /// Each point's distance to the nearest triangle, or exactly `limit` if none is nearer.
    ///
    /// Once one is found, others are sought only if they are nearer by the share `slack`.
    pub fn distances(&self, points: &[Vec3], limit: f32, slack: f32) -> impl Iterator<Item = f32> {
        let start = limit * limit;
        points.chunks(LANES).flat_map(move |group| {
            let horizon = std::array::from_fn(|lane| if lane < group.len() { start } else { 0.0 });
            let points = group[0].to_array().map(|coordinate| [coordinate; LANES]);
            let mut search = Search { points, nearest: horizon, horizon, shrink: (1.0 - slack).powi(2) };
            group.iter().zip(0..).for_each(|(&point, lane)| lanes::set(&mut search.points, lane, point));
            dispatch!(Level::new(), simd => self.approach(simd, 0, &mut search));
            let found = search.nearest.into_iter().take(group.len());
            found.map(move |nearest| if nearest < start { nearest.sqrt() } else { limit })
        })
    }

    /// Searches a node's children, nearest first.
    fn approach<S: Simd>(&self, simd: S, node: u32, search: &mut Search) {
        let node = &self.nodes[node as usize];
        simd.vectorize(
            #[inline(always)]
            || {
                let points = Points::load(simd, &search.points);
                let horizon = f32x16::from_slice(simd, &search.horizon);
                let mut distances = [horizon; LANES];
                let mut queue = u32x16::splat(simd, u32::MAX);
                for (child, distance) in distances.iter_mut().enumerate().take(node.count as usize) {
                    *distance = node.distances_squared(simd, child, points);
                    // Positive floats sort as integers, so with the child in the low bits one minimum gives both.
                    let key = distance.to_bits() & !LANE_BITS | child as u32;
                    let key =
                        distance.simd_lt(horizon).select(key, u32x16::splat(simd, u32::MAX)).reduce_min();
                    queue = u32x16::from_fn(simd, |lane| lane as u32)
                        .simd_eq(child as u32)
                        .select(u32x16::splat(simd, key), queue);
                }
                while queue.simd_lt(u32::MAX).any_true() {
                    let next = queue.reduce_min();
                    queue = queue.simd_eq(next).select(u32x16::splat(simd, u32::MAX), queue);
                    let child = (next & LANE_BITS) as usize;
                    let wanted = distances[child].simd_lt(f32x16::from_slice(simd, &search.horizon));
                    match (wanted.to_bitmask(), node.children[child]) {
                        (0, _) => {}
                        (_, Child::Node(child)) => self.approach(simd, child, search),
                        (wanted, Child::Leaf(leaf)) => {
                            search.visit(simd, &self.packets[leaf as usize], wanted)
                        }
                    }
                }
            },
        );
    }
}

impl Search {
    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, packet: &Packet, wanted: u64) {
        let triangles = Triangles::new(packet.load(simd));
        let before = f32x16::from_slice(simd, &self.nearest);
        let (mut found, numbers) = (before, u32x16::from_fn(simd, |lane| lane as u32));
        for lane in lanes::chosen(wanted, LANES as u32) {
            let point = Points::splat(simd, lanes::get(&self.points, lane));
            let distance = f32x16::splat(simd, triangles.distances_squared(point).reduce_min());
            found = numbers.simd_eq(lane as u32).select(distance, found);
        }
        let horizon = f32x16::from_slice(simd, &self.horizon);
        found.simd_lt(before).select(found * self.shrink, horizon).store_slice(&mut self.horizon);
        found.min(before).store_slice(&mut self.nearest);
    }
}

/// Sixteen triangles, with all that their distances need apart from the point.
struct Triangles<S: Simd> {
    corner: Points<S>,
    /// From that corner to the second, from it to the third, and from the second to the third.
    edges: [Points<S>; 3],
    /// The reciprocals of their squared lengths.
    scales: [f32x16<S>; 3],
    /// These give a point's projection as multiples of the first two edges.
    duals: [Points<S>; 2],
}

impl<S: Simd> Triangles<S> {
    #[inline(always)]
    fn new([a, b, c]: [Points<S>; 3]) -> Self {
        let (ab, ac, bc) = (b - a, c - a, c - b);
        let normal = ab.cross(ac);
        let normal = normal.scaled(inverse_square(normal));
        let scales = [inverse_square(ab), inverse_square(ac), inverse_square(bc)];
        Self { corner: a, edges: [ab, ac, bc], scales, duals: [ac.cross(normal), normal.cross(ab)] }
    }

    /// Each candidate is a point of the triangle, so that no sliver can read nearer than it is.
    #[inline(always)]
    fn distances_squared(&self, point: Points<S>) -> f32x16<S> {
        let (from, [ab, ac, _]) = (point - self.corner, self.edges);
        let u = from.dot(self.duals[0]).max(0.0).min(1.0);
        let v = from.dot(self.duals[1]).max(0.0).min(-u + 1.0);
        let off_face = from.less(ab, u).less(ac, v);
        let off_edges = self.off_edge(0, from).min(self.off_edge(1, from)).min(self.off_edge(2, from - ab));
        off_edges.min(off_face.dot(off_face))
    }

    #[inline(always)]
    fn off_edge(&self, edge: usize, from_start: Points<S>) -> f32x16<S> {
        let along = from_start.dot(self.edges[edge]) * self.scales[edge];
        let off = from_start.less(self.edges[edge], along.max(0.0).min(1.0));
        off.dot(off)
    }
}

#[inline(always)]
fn inverse_square<S: Simd>(vectors: Points<S>) -> f32x16<S> {
    vectors.dot(vectors).max(f32::MIN_POSITIVE).recip()
}
