//! Cuts one triangle into convex pieces that are each wholly exposed or wholly buried.
//!
//! What matters is the material just in front of the triangle. So the cuts are where other triangles
//! cross a plane a contact's width in front of it, and touching bodies need no case of their own.

use glam::Vec3;

use super::skin::Bodies;
use super::tree::{Enclosure, Plane, Ray, Triangle};
use crate::FillRule;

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
        self.buries(&self.corners)
    }

    /// Appends the face's exposed part.
    pub fn add_exposed(&self, exposed: &mut Vec<Triangle>) -> Exposure {
        let (before, mut any_buried) = (exposed.len(), false);
        let margin = self.bodies.contact;
        let mut pieces = vec![(self.corners.to_vec(), self.cuts())];
        while let Some((piece, mut cuts)) = pieces.pop() {
            if cuts.len() >= MANY_CUTS && self.is_deeper(&piece, cuts.len()) {
                any_buried = true;
            } else if let Some(plane) = take_divider(&piece, &mut cuts, margin) {
                pieces.extend([plane, plane.flipped()].map(|side| {
                    (clip(&piece, side), cuts.iter().filter_map(|cut| cut.in_front(side, margin)).collect())
                }));
            } else if self.buries(&piece) {
                any_buried = true;
            } else {
                exposed.extend(piece[1..].windows(2).map(|edge| [piece[0], edge[0], edge[1]]));
            }
        }
        if any_buried {
            return if exposed.len() > before { Exposure::Partial } else { Exposure::Buried };
        }
        exposed.truncate(before);
        exposed.push(self.corners);
        Exposure::Whole
    }

    fn cuts(&self) -> Vec<Cut> {
        let (tree, contact) = (&self.bodies.tree, self.bodies.contact);
        let front = Plane::through(self.corners[0] + self.normal * contact, self.normal);
        let [a, b, c] = self.corners;
        let border = |(from, to)| Plane::through(from, self.normal.cross(to - from).normalize());
        let borders = [(a, b), (b, c), (c, a)].map(border);
        let mut cuts = Vec::new();
        tree.for_each_leaf(
            &Enclosure::of_triangle(self.corners, self.normal).grown(2.0 * contact),
            &mut |leaf| {
                let crossings = tree.packets()[leaf].crossing(front, &borders);
                cuts.extend(crossings.filter_map(|other| {
                    let cut = self.cut_by(other, front)?;
                    borders.iter().try_fold(cut, |cut, &border| cut.in_front(border, 0.0))
                }));
            },
        );
        cuts
    }

    fn cut_by(&self, other: Triangle, front: Plane) -> Option<Cut> {
        let mut points = edges(&other).filter_map(|edge| {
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
    fn is_deeper(&self, piece: &[Vec3], cuts: usize) -> bool {
        self.bodies.fill == FillRule::Nonzero
            && self.bodies.tree.winding(self.leaving(piece, self.normal)).unsigned_abs() as usize > cuts + 1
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
    for edge in edges(polygon) {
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

fn edges(polygon: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> {
    (0..polygon.len()).map(|i| [polygon[i], polygon[(i + 1) % polygon.len()]])
}

/// Where a segment's height is zero.
fn crossing([a, b]: [Vec3; 2], heights: [f32; 2]) -> Vec3 {
    a + (b - a) * (heights[0] / (heights[0] - heights[1]))
}
