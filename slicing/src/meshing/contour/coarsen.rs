//! Spends fewer triangles: collapses edges, and flips them to follow the directions that curve least.
//!
//! A sweep leaves the neighbours of each collapse alone, so that the whole patch coarsens evenly.

use super::gauge::{self, CREASE, Triangle, sag};
use super::patch::{Patch, folded_area, least_soundness, soundness};
use crate::meshing::links::{NONE, next, previous};
use crate::meshing::probing::nearest_on;

const MOST_SWEEPS: usize = 60;
/// No collapse leaves a vertex with more edges than this from those of the one that went.
const MOST_SPOKES: usize = 24;
/// An edge whose sag is foretold to be this many tolerances is not worth measuring.
const HOPELESS: f32 = 1.05;
/// The least cosine between a triangle near a crease and what a collapse makes of it.
const STEADY: f32 = 0.3;
/// A flip that goes by error alone must leave less than this share of it.
const FLATTER: f32 = 0.7;
/// Where all is flat, shorter edges win: a cube's width of edge costs this share of the tolerance.
const LENGTH_COST: f32 = 0.03;

/// Working memory: the ends of a vertex's edges, and the triangles that a change would make.
#[derive(Default)]
struct Star {
    spokes: Vec<u32>,
    ends: Vec<u32>,
    choices: Vec<(f32, usize)>,
    after: Vec<Triangle>,
}

impl Patch<'_> {
    pub(super) fn coarsen(&mut self) {
        let mut star = Star::default();
        for _ in 0..MOST_SWEEPS {
            let count = self.vertices.len();
            let due = std::mem::replace(&mut self.stirred, vec![false; count]);
            for (vertex, is_due) in due.into_iter().enumerate() {
                if is_due && !self.stirred[vertex] && !self.rim[vertex] {
                    self.look_round(vertex as u32, &mut star);
                    if !self.remove(vertex as u32, &mut star) {
                        // A flip renumbers the spokes, so the rest wait for the next sweep.
                        let _ = star.spokes.iter().any(|&spoke| self.flip(spoke));
                    }
                }
            }
            if !self.stirred.contains(&true) {
                break;
            }
        }
    }

    fn look_round(&self, vertex: u32, star: &mut Star) {
        star.spokes.clear();
        star.spokes.extend(self.links.around(vertex));
        star.ends.clear();
        star.ends.extend(star.spokes.iter().map(|&spoke| self.links.to(spoke)));
    }

    /// `None` for an edge that cannot be.
    #[inline]
    fn cost(&self, a: u32, b: u32, most_sag: f32) -> Option<f32> {
        let (a, b, fineness) = (self.vertex(a), self.vertex(b), &self.fineness);
        let (sag, along) = (sag(a, b), b.position - a.position);
        let length_cost = LENGTH_COST * fineness.tolerance / (fineness.spacing * fineness.spacing);
        (sag <= most_sag && along.abs().cmple(fineness.longest).all())
            .then(|| sag + length_cost * along.length_squared())
    }

    /// Merges a vertex into the neighbour that suits best, if any does.
    fn remove(&mut self, vertex: u32, star: &mut Star) -> bool {
        let (count, most_sag) = (star.ends.len(), HOPELESS * self.fineness.tolerance);
        if count > MOST_SPOKES {
            return false;
        }
        star.ends.extend_from_within(..);
        star.choices.clear();
        for choice in 0..count {
            let (kept, others) = (star.ends[choice], &star.ends[choice + 2..choice + count - 1]);
            let worse = |worst: f32, &end: &u32| Some(self.cost(kept, end, most_sag)?.max(worst));
            star.choices.extend(others.iter().try_fold(0.0, worse).map(|cost| (cost, choice)));
        }
        star.choices.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for &(_, choice) in &star.choices {
            let ring = &star.ends[choice..=choice + count];
            if self.may_merge(vertex, star.spokes[choice], ring, &mut star.after) {
                self.links.collapse(star.spokes[choice]);
                ring.iter().for_each(|&end| self.stirred[end as usize] = true);
                return true;
            }
        }
        false
    }

    /// `ring` goes round the vertex, from the end of `spoke` and back to it.
    fn may_merge(&mut self, vertex: u32, spoke: u32, ring: &[u32], after: &mut Vec<Triangle>) -> bool {
        after.clear();
        after
            .extend(ring[1..ring.len() - 1].windows(2).map(|edge| self.corners([ring[0], edge[0], edge[1]])));
        let sound = least_soundness(&*after);
        let was_no_better = |edge: &[u32]| soundness(&self.corners([vertex, edge[0], edge[1]])) <= sound;
        if sound < 1.0 && !ring.windows(2).any(was_no_better) || !self.links.may_collapse(spoke, &self.rim) {
            return false;
        }
        let before = ring.windows(2).map(|edge| self.corners([vertex, edge[0], edge[1]]));
        if sound < 0.0 && folded_area(after.iter().copied()) > folded_area(before) {
            return false;
        }
        let (gone, tolerance) = (*self.vertex(vertex), self.fineness.tolerance);
        let agrees = |&end: &u32| self.vertex(end).normal.dot(gone.normal) > CREASE;
        if ring.iter().all(agrees) {
            after.retain(|triangle| !self.is_trusted(triangle));
        } else {
            // Near a crease normals do not betray a fold, and a field says little of a tip that is cut off.
            let folds = |new: &Triangle| {
                let (before, after) = (gauge::area(&[gone, new[1], new[2]]), gauge::area(new));
                !gauge::is_gentle(new) && before.dot(after) < STEADY * before.length() * after.length()
            };
            let is_far = |new: &Triangle| {
                nearest_on(new.map(|corner| corner.position), gone.position).distance(gone.position)
                    > tolerance
            };
            if after.iter().any(folds) || after.iter().all(is_far) {
                return false;
            }
        }
        after.is_empty() || self.gauge.worst(after, tolerance) <= tolerance
    }

    /// Flips an edge if that lessens its sag or mends a triangle.
    pub(super) fn flip(&mut self, half: u32) -> bool {
        if self.links.twin(half) == NONE {
            return false;
        }
        let ([a, b, c, d], tolerance) = (self.links.quad(half), self.fineness.tolerance);
        let old_cost = self.cost(a, b, f32::MAX).unwrap_or(f32::MAX);
        let Some(new_cost) = self.cost(c, d, old_cost.max(tolerance)) else { return false };
        let before = [self.corners([a, b, c]), self.corners([b, a, d])];
        let (old_soundness, gains) = (least_soundness(&before), new_cost < 0.95 * old_cost);
        if !gains && old_soundness == 1.0 {
            return false;
        }
        let after = [self.corners([d, c, a]), self.corners([c, d, b])];
        let sound = least_soundness(&after);
        let ([left, right], [near, far]) =
            (before.each_ref().map(gauge::area), after.each_ref().map(gauge::area));
        let is_crease = self.vertex(a).is_sharp() && self.vertex(b).is_sharp() && old_soundness == 1.0;
        let is_better = if sound == old_soundness { gains } else { sound > old_soundness };
        if !is_better
            || near.dot(left + right).min(far.dot(left + right)) <= 0.0
            || is_crease && left.normalize().dot(right.normalize()) < CREASE
            || !self.links.may_join(c, d, &self.rim)
        {
            return false;
        }
        if !after.iter().all(|triangle| self.is_trusted(triangle)) {
            let error = self.gauge.worst(&after, f32::MAX);
            if error > tolerance && error > self.gauge.worst(&before, error) {
                return false;
            }
        }
        self.turn(half);
        true
    }

    /// Flips an edge of a half-edge's triangle, or else removes a corner of it or of the one across.
    pub(super) fn unfold(&mut self, half: u32) {
        if [half, next(half), previous(half)].into_iter().any(|half| self.flip(half)) || self.flatten(half) {
            return;
        }
        let mut corners = self.links.triangle(half).to_vec();
        corners.extend((self.links.twin(half) != NONE).then(|| self.links.quad(half)[3]));
        let mut star = Star::default();
        for corner in corners.into_iter().rev() {
            self.look_round(corner, &mut star);
            if !self.rim[corner as usize] && self.remove(corner, &mut star) {
                return;
            }
        }
    }

    /// Flips an edge by its error alone. The top of a flap has no side to face, which other flips go by.
    fn flatten(&mut self, half: u32) -> bool {
        if self.links.twin(half) == NONE {
            return false;
        }
        let [a, b, c, d] = self.links.quad(half);
        let error = self.gauge.worst(&[self.corners([a, b, c]), self.corners([b, a, d])], f32::MAX);
        let after = [self.corners([d, c, a]), self.corners([c, d, b])];
        let gains = self.links.may_join(c, d, &self.rim) && self.gauge.worst(&after, error) < FLATTER * error;
        if gains {
            self.turn(half);
        }
        gains
    }

    fn turn(&mut self, half: u32) {
        self.links.quad(half).into_iter().for_each(|corner| self.stirred[corner as usize] = true);
        self.links.flip(half);
    }

    /// Flips the edges that face a new vertex, where that gains anything.
    pub(super) fn settle(&mut self, vertex: u32) {
        let spokes: Vec<u32> = self.links.around(vertex).collect();
        for spoke in spokes {
            self.flip(next(spoke));
        }
    }
}
