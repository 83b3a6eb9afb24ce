//! Which shell lies within which.
//!
//! Boxes rule out nearly every pair. For the rest, points just beside one shell are tested against the others.

use std::cell::OnceCell;
use std::ops::Range;

use super::boxes::{BoxTree, holds};
use super::groups::Groups;
use super::measures::Measures;
use super::probes::{probes_under, windings};
use crate::{Bounds, Mesh};

/// How many of a shell's faces are probed: a few to rule most shells out, then enough to be sure.
const FEW_FACES: usize = 4;
const MANY_FACES: usize = 4096;
/// Up to this many shells, it is quicker to be sure at once than to pass over the others twice.
const FEW_SHELLS: usize = 8;

pub struct Nesting<'a> {
    pub mesh: &'a Mesh,
    pub of_face: &'a [u32],
    /// Faces past these are caps.
    pub own_faces: usize,
    pub shells: &'a [Measures],
    /// The rounding error of a coordinate.
    pub grain: f32,
    pub faces: OnceCell<Groups>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    /// Caps are left out, since the cap of a bore faces the wrong way until it is cut out of the cap round it.
    Inside,
    Outside,
}

/// How many times other shells wind round the probes of one.
struct Cover {
    shell: usize,
    least: u32,
    most: u32,
}

impl Nesting<'_> {
    pub fn faces_of(&self, shell: usize) -> &[u32] {
        self.faces.get_or_init(|| Groups::new(self.of_face, self.shells.len())).of(shell)
    }

    /// For each shell, the smallest that holds it. Then the shells that lie partly where theirs overlaps itself.
    pub fn parents(&self, largest_first: &[usize]) -> (Vec<Option<usize>>, Vec<usize>) {
        let (shells, tree) = (self.shells, self.tree(largest_first));
        let mut candidates = vec![Vec::new(); shells.len()];
        for &inner in largest_first {
            let consider = |outer: u32| {
                if shells[inner].volume.abs() < 0.9999 * shells[outer as usize].volume.abs() {
                    candidates[outer as usize].push(inner);
                }
            };
            let margin = self.margin(inner);
            tree.search(|bounds| holds(bounds, &shells[inner].bounds, margin), consider);
        }

        let (mut parents, mut held_twice) = (vec![None; shells.len()], Vec::new());
        for &outer in largest_first.iter().rev() {
            let mut inside = std::mem::take(&mut candidates[outer]);
            inside.retain(|&inner| parents[inner].is_none());
            for Cover { shell, most, .. } in self.covered(&inside, &[outer], Side::Inside) {
                parents[shell] = Some(outer);
                held_twice.extend((most > 1).then_some(shell));
            }
        }
        (parents, held_twice)
    }

    /// Those of the `inner` shells that have some of the `outer` on both sides of their whole surface.
    pub fn buried(&self, inner: &[usize], outer: &[usize]) -> Vec<usize> {
        let extent = outer.iter().fold(Bounds::EMPTY, |all, &shell| all.union(self.shells[shell].bounds));
        let inner = inner.iter().copied().filter(|&shell| holds(&extent, &self.shells[shell].bounds, 0.0));
        let sift =
            |inner: Vec<usize>, side| self.covered(&inner, outer, side).map(|cover| cover.shell).collect();
        [Side::Outside, Side::Inside].into_iter().fold(inner.collect(), sift)
    }

    /// Those of the shells that reach into another of them.
    pub fn overlapping(&self, shells: &[usize]) -> Vec<usize> {
        let tree = self.tree(shells);
        let has_neighbour = |&shell: &usize| {
            let mut near = 0;
            tree.search(|bounds| bounds.overlaps(self.shells[shell].bounds), |_| near += 1);
            near > 1
        };
        let near: Vec<usize> = shells.iter().copied().filter(has_neighbour).collect();
        let covers = self.covers(&near, &near, Side::Inside, MANY_FACES);
        covers.into_iter().filter(|cover| cover.most > 1).map(|cover| cover.shell).collect()
    }

    fn tree(&self, shells: &[usize]) -> BoxTree {
        BoxTree::new(shells.iter().map(|&shell| (self.shells[shell].bounds, shell as u32)))
    }

    fn margin(&self, shell: usize) -> f32 {
        1e-4 * self.shells[shell].bounds.size().length() + 2.0 * self.grain
    }

    /// Those of the `inner` shells whose probes all lie within some of the `outer`.
    fn covered(&self, inner: &[usize], outer: &[usize], side: Side) -> impl Iterator<Item = Cover> + use<> {
        let sift = |inner: &[usize], probed| {
            self.covers(inner, outer, side, probed).into_iter().filter(|cover| cover.least > 0)
        };
        if inner.len() <= FEW_SHELLS {
            return sift(inner, MANY_FACES);
        }
        sift(&sift(inner, FEW_FACES).map(|cover| cover.shell).collect::<Vec<_>>(), MANY_FACES)
    }

    fn covers(&self, inner: &[usize], outer: &[usize], side: Side, probed: usize) -> Vec<Cover> {
        let (mut probes, mut ranges) = (Vec::new(), Vec::new());
        for &shell in inner {
            let outward = self.margin(shell) * self.shells[shell].volume.signum() as f32;
            let faces = self.faces_of(shell);
            let (offset, faces) = match side {
                Side::Inside => {
                    (-outward, &faces[..faces.partition_point(|&face| (face as usize) < self.own_faces)])
                }
                Side::Outside => (outward, faces),
            };
            let faces = faces
                .iter()
                .step_by(faces.len().div_ceil(probed))
                .map(|&face| self.mesh.corners(face as usize));
            let start = probes.len();
            probes.extend(faces.clone().flat_map(|corners| probes_under(corners, offset, self.grain)));
            // Far from the origin, every face may be a sliver beside the rounding.
            if probes.len() == start {
                probes.extend(faces.map(|corners| corners[0]));
            }
            ranges.push(start..probes.len());
        }
        if probes.is_empty() {
            return Vec::new();
        }
        let run = |&shell: &usize| (self.faces_of(shell), self.shells[shell].volume.signum() as i32);
        let windings = windings(self.mesh, &outer.iter().map(run).collect::<Vec<_>>(), &probes);
        let cover = |(&shell, range): (&usize, Range<usize>)| {
            let counts = || windings[range.clone()].iter().map(|winding| winding.unsigned_abs());
            Cover { shell, least: counts().min().unwrap_or(0), most: counts().max().unwrap_or(0) }
        };
        inner.iter().zip(ranges).map(cover).collect()
    }
}
