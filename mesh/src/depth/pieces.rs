//! Cuts one triangle into convex pieces that are each wholly exposed or wholly buried.
//!
//! What matters is the material just in front of the triangle. So the cuts are where other triangles
//! cross a plane a contact's width in front of it, and touching bodies need no case of their own.

use glam::Vec3;

use super::skin::Bodies;
use super::tree::{Enclosure, Plane, Ray, Tree, Triangle};
use crate::FillRule;
use crate::polygon::sides;

/// A triangle narrower than this share of the contact width has no reliable normal, and no area to miss.
const HAIR: f32 = 0.02;
/// With this many cuts to go, a probe that might rule out the whole piece is worth its cost.
const MANY_CUTS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exposure {
    Whole,
    Partial,
    Buried,
}

/// Where another triangle crosses, and the plane through it at right angles to the face.
#[derive(Clone, Copy)]
struct Cut {
    ends: [Vec3; 2],
    plane: Plane,
}

impl Cut {
    /// The part in front of a plane, unless all of it is behind or within `margin` of it.
    fn in_front(mut self, plane: Plane, margin: f32) -> Option<Self> {
        let heights = self.ends.map(|end| plane.height(end));
        if heights[0].max(heights[1]) <= margin {
            return None;
        }
        if let Some(behind) = heights.iter().position(|&height| height < 0.0) {
            self.ends[behind] = crossing(self.ends, heights);
        }
        Some(self)
    }
}

pub struct Face<'a> {
    bodies: &'a Bodies,
    corners: Triangle,
    normal: Vec3,
}

impl<'a> Face<'a> {
    pub fn new(bodies: &'a Bodies, corners: Triangle) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let cross = (b - a).cross(c - a);
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        let wide = cross.length_squared() > longest * f64::from(HAIR * bodies.contact).powi(2);
        wide.then(|| Self { bodies, corners, normal: cross.normalize().as_vec3() })
    }

    /// Judges the whole face by its centre.
    pub fn is_buried(&self) -> bool {
        self.bodies.sieves.iter().any(|sieve| self.winding(sieve, &self.corners) > 0)
            || self.buries(&self.corners)
    }

    /// Appends the face's exposed part.
    pub fn add_exposed(&self, exposed: &mut Vec<Triangle>) -> Exposure {
        let mut pieces = vec![self.corners.to_vec()];
        let mut any_buried = false;
        for sieve in &self.bodies.sieves {
            any_buried |= self.sift(&mut pieces, sieve, |piece| self.winding(sieve, piece) > 0);
        }
        any_buried |= self.sift(&mut pieces, &self.bodies.tree, |piece| self.buries(piece));
        for piece in &pieces {
            exposed.extend(piece[1..].windows(2).map(|edge| [piece[0], edge[0], edge[1]]));
        }
        match (any_buried, pieces.is_empty()) {
            (false, _) => Exposure::Whole,
            (true, false) => Exposure::Partial,
            (true, true) => Exposure::Buried,
        }
    }

    /// Cuts the pieces by a tree's triangles, drops what is then buried, and tells whether anything was.
    fn sift(&self, kept: &mut Vec<Vec<Vec3>>, tree: &Tree, is_buried: impl Fn(&[Vec3]) -> bool) -> bool {
        let (margin, mut any_buried) = (self.bodies.contact, false);
        for whole in std::mem::take(kept) {
            let (before, mut buried) = (kept.len(), false);
            let mut pieces = vec![(whole.clone(), self.cuts(tree, &whole))];
            while let Some((piece, mut cuts)) = pieces.pop() {
                if cuts.len() >= MANY_CUTS && self.is_deeper(tree, &piece, cuts.len()) {
                    buried = true;
                } else if let Some(plane) = take_divider(&piece, &mut cuts, margin) {
                    pieces.extend([plane, plane.flipped()].map(|side| {
                        (
                            clip(&piece, side),
                            cuts.iter().filter_map(|cut| cut.in_front(side, margin)).collect(),
                        )
                    }));
                } else if is_buried(&piece) {
                    buried = true;
                } else {
                    kept.push(piece);
                }
            }
            if !buried {
                kept.truncate(before);
                kept.push(whole);
            }
            any_buried |= buried;
        }
        any_buried
    }

    fn cuts(&self, tree: &Tree, piece: &[Vec3]) -> Vec<Cut> {
        let contact = self.bodies.contact;
        let front = Plane::through(self.corners[0] + self.normal * contact, self.normal);
        // A very short side has no reliable direction.
        let long = sides(piece).filter(|[from, to]| from.distance(*to) > contact);
        let border = |[from, to]: [Vec3; 2]| Plane::through(from, self.normal.cross(to - from).normalize());
        let borders: Vec<Plane> = long.map(border).collect();
        let mut cuts = Vec::new();
        tree.for_each_leaf(&Enclosure::of_polygon(piece, self.normal).grown(2.0 * contact), &mut |leaf| {
            let crossings = tree.packets()[leaf].crossing(front, &borders);
            cuts.extend(crossings.filter_map(|other| {
                let cut = self.cut_by(other, front)?;
                borders.iter().try_fold(cut, |cut, &border| cut.in_front(border, 0.0))
            }));
        });
        cuts
    }

    fn cut_by(&self, other: Triangle, front: Plane) -> Option<Cut> {
        let mut points = sides(&other).filter_map(|edge| {
            let heights = edge.map(|end| front.height(end));
            ((heights[0] < 0.0) != (heights[1] < 0.0)).then(|| crossing(edge, heights))
        });
        let ends = [points.next()?, points.next()?];
        // The ends may be too close together to give a direction.
        let across =
            Face::new(self.bodies, other)?.normal.reject_from_normalized(self.normal).try_normalize()?;
        Some(Cut { ends, plane: Plane::through(ends[0], across) })
    }

    fn buries(&self, piece: &[Vec3]) -> bool {
        [self.normal, -self.normal].into_iter().all(|side| self.bodies.contain(self.leaving(piece, side)))
    }

    /// Whether the piece lies within more bodies than that many cuts and the face itself could lead out of.
    fn is_deeper(&self, tree: &Tree, piece: &[Vec3], cuts: usize) -> bool {
        self.bodies.fill == FillRule::Nonzero && self.winding(tree, piece) > cuts as i32 + 1
    }

    /// Just in front of the piece's centre.
    fn winding(&self, tree: &Tree, piece: &[Vec3]) -> i32 {
        tree.winding(self.leaving(piece, self.normal))
    }

    fn leaving(&self, piece: &[Vec3], side: Vec3) -> Ray {
        let centre = piece.iter().sum::<Vec3>() / piece.len() as f32;
        Ray::along(centre + side * self.bodies.contact, side)
    }
}

/// Takes cuts until one has more than `margin` of the piece on each side.
fn take_divider(piece: &[Vec3], cuts: &mut Vec<Cut>, margin: f32) -> Option<Plane> {
    // Cuts come in spatial order, so the middle one tends to halve the rest.
    let mut middles =
        std::iter::from_fn(|| (!cuts.is_empty()).then(|| cuts.swap_remove(cuts.len() / 2).plane));
    let reaches = |plane: Plane| piece.iter().any(|&corner| plane.height(corner) > margin);
    middles.find(|&plane| reaches(plane) && reaches(plane.flipped()))
}

/// The part of a convex polygon in front of a plane.
fn clip(polygon: &[Vec3], plane: Plane) -> Vec<Vec3> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for edge in sides(polygon) {
        let heights = edge.map(|end| plane.height(end));
        if heights[0] >= 0.0 {
            kept.push(edge[0]);
        }
        if (heights[0] < 0.0) != (heights[1] < 0.0) {
            kept.push(crossing(edge, heights));
        }
    }
    kept
}

/// Where a segment's height is zero.
fn crossing([a, b]: [Vec3; 2], heights: [f32; 2]) -> Vec3 {
    a + (b - a) * (heights[0] / (heights[0] - heights[1]))
}
