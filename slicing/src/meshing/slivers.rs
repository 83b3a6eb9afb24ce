//! Clears away what cutting leaves behind: slivers, and vertices that shape nothing.

use std::ops::Range;

use glam::Vec3;

use super::links::{NONE, next, previous};
use super::manifold::Mending;

const MOST_SWEEPS: usize = 40;
/// A vertex with more edges than this is not worth the search for a way to remove it.
const MOST_SPOKES: usize = 32;

impl Mending<'_> {
    /// The `dear` vertices go only for the sake of a sliver, and then last. Any other goes if that moves the
    /// surface by less than `flat`.
    pub fn without_slivers(mut self, dear: Range<u32>, flat: f32) -> Self {
        let is_spare = |(&on_rim, number): (&bool, &u32)| !on_rim && !dear.contains(number);
        let spare: Vec<bool> = self.rim.iter().zip(&self.numbers).map(is_spare).collect();
        let (mut stirred, mut ring) = (vec![true; spare.len()], Vec::new());
        for _ in 0..MOST_SWEEPS {
            let due = std::mem::replace(&mut stirred, vec![false; spare.len()]);
            for first in (0..self.links.halves()).step_by(3) {
                let corners = self.links.triangle(first);
                let is_due = corners[0] != NONE && corners.iter().any(|&corner| due[corner as usize]);
                if is_due && self.width(corners) < self.least && self.mend_sliver(first, &dear) {
                    corners.into_iter().for_each(|corner| stirred[corner as usize] = true);
                }
            }
            for vertex in 0..spare.len() {
                if spare[vertex]
                    && due[vertex]
                    && !stirred[vertex]
                    && self.remove_if_idle(vertex as u32, flat, &mut ring)
                {
                    ring.iter().for_each(|&(spoke, _)| stirred[spoke[1] as usize] = true);
                }
            }
            if !stirred.contains(&true) {
                break;
            }
        }
        self
    }

    /// Removes a vertex that lies within a flat face or along a straight crease. It leaves in `ring` the
    /// vertex's half-edges, their ends, and where those lie from it.
    fn remove_if_idle(&mut self, vertex: u32, flat: f32, ring: &mut Vec<([u32; 2], Vec3)>) -> bool {
        let (links, centre) = (&self.links, self.position(vertex));
        ring.clear();
        ring.extend(
            links.around(vertex).map(|half| ([half, links.to(half)], self.position(links.to(half)) - centre)),
        );
        let count = ring.len();
        ring.extend_from_within(..);
        let is_harmless = |&choice: &usize| {
            let kept = ring[choice].1;
            ring[choice + 1..choice + count].windows(2).all(|edge| {
                let (from, to) = (edge[0].1, edge[1].1);
                let (before, after) = (from.cross(to), (from - kept).cross(to - kept));
                after.dot(kept).powi(2) <= flat * flat * after.length_squared()
                    && before.dot(after) >= 0.0
                    && width([kept, from, to]) > self.least
            }) && links.may_collapse(ring[choice].0[0], &self.rim)
        };
        let nearest = |&choice: &usize| ring[choice].1.length_squared().to_bits();
        let choice = (0..count).filter(|_| count <= MOST_SPOKES).filter(is_harmless).min_by_key(nearest);
        choice.inspect(|&choice| self.links.collapse(ring[choice].0[0])).is_some()
    }

    fn width(&self, triangle: [u32; 3]) -> f32 {
        width(triangle.map(|corner| self.position(corner)))
    }

    fn mend_sliver(&mut self, first: u32, dear: &Range<u32>) -> bool {
        let length =
            |half: u32| self.position(self.links.from(half)).distance(self.position(self.links.to(half)));
        let mut edges = [first, next(first), previous(first)].map(|half| (length(half), half));
        edges.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let [(shortest, short), _, (_, long)] = edges;
        if shortest < 2.0 * self.least && self.links.twin(short) != NONE {
            let mut ways = [short, self.links.twin(short)];
            ways.sort_by_key(|&half| dear.contains(&self.numbers[self.links.from(half) as usize]));
            let is_free = |&half: &u32| {
                !self.rim[self.links.from(half) as usize] && self.links.may_collapse(half, &self.rim)
            };
            if let Some(half) = ways.into_iter().find(is_free) {
                self.links.collapse(half);
                return true;
            }
        }
        if self.links.twin(long) == NONE {
            return false;
        }
        let [a, b, c, d] = self.links.quad(long);
        let area = |triangle: [u32; 3]| {
            let [a, b, c] = triangle.map(|corner| self.position(corner));
            (b - a).cross(c - a)
        };
        let (before, after) = ([[a, b, c], [b, a, d]], [[c, a, d], [d, b, c]]);
        let narrowest = |pair: [[u32; 3]; 2]| self.width(pair[0]).min(self.width(pair[1]));
        let gains = narrowest(after) > narrowest(before)
            && area(after[0]).dot(area(after[1])) > 0.0
            && self.links.may_join(c, d, &self.rim);
        if gains {
            self.links.flip(long);
        }
        gains
    }
}

/// A triangle's height over its longest edge.
#[inline]
pub fn width([a, b, c]: [Vec3; 3]) -> f32 {
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    ((b - a).cross(c - a).length_squared() / longest.max(f32::MIN_POSITIVE)).sqrt()
}
