//! The depth at given points: the distance to the exposed faces, and which side of them each is on.
//!
//! A ray settles the side, but is seldom needed: two empty balls that overlap are on the same side.

use glam::{Vec3, vec3};

use super::exposed::exposed_faces;
use super::sieves::sieves;
use super::tree::{Enclosure, Ray, Tree};
use crate::{Cancelled, FillRule, Model, Progress};

/// Faces closer than this share of the model's size touch: 5 µm in 100 mm.
const CONTACT: f32 = 5e-5;
/// The share by which a distance may be too long, which spares the search most of its near misses.
pub const SLACK: f32 = 0.0012;
const RECENT_BALLS: usize = 20;
/// Three skew steps at right angles, so that at least one leaves any thin gap.
const SIDESTEPS: [Vec3; 3] = [vec3(2.0, 3.0, 6.0), vec3(3.0, -6.0, 2.0), vec3(6.0, 2.0, -3.0)];

/// A point and its depth: no surface lies within that distance of it.
#[derive(Clone, Copy)]
pub struct Ball {
    pub centre: Vec3,
    pub depth: f32,
}

/// All of a model's triangles, which say what is inside.
pub struct Bodies {
    pub tree: Tree,
    /// Empty unless many bodies overlap.
    pub sieves: Vec<Tree>,
    pub fill: FillRule,
    /// The widest gap that counts as closed.
    pub contact: f32,
}

impl Bodies {
    pub fn contain(&self, ray: Ray) -> bool {
        self.fill.is_inside(self.tree.winding(ray))
    }
}

pub struct Skin {
    bodies: Bodies,
    /// `None` when nothing is buried.
    exposed: Option<Tree>,
}

impl Skin {
    pub fn new(model: &Model, progress: &Progress) -> Result<Self, Cancelled> {
        let (mesh, size) = (&model.mesh, model.bounds.size().max_element());
        let tree =
            Tree::new(mesh.triangles.len(), |triangle| mesh.corners(triangle), model.bounds, progress)?;
        let sieves =
            if model.fill == FillRule::Nonzero { sieves(model, &tree, progress)? } else { Vec::new() };
        let bodies = Bodies { tree, sieves, fill: model.fill, contact: CONTACT * size };
        let exposed = exposed_faces(&bodies, size, progress)?
            .map(|faces| Tree::new(faces.len(), |face| faces[face], model.bounds, progress))
            .transpose()?;
        Ok(Self { bodies, exposed })
    }

    /// Appends a ball for each point. Neighbouring points should follow each other, and any balls that are
    /// already there help to tell their side. No depth exceeds `limit`, inside or out.
    pub fn measure(&self, points: &[Vec3], limit: f32, balls: &mut Vec<Ball>) {
        for (&centre, distance) in points.iter().zip(self.distances(points, limit)) {
            let overlaps = |ball: &&Ball| {
                (0.97 * (ball.depth.abs() + distance)).powi(2) > ball.centre.distance_squared(centre)
            };
            let inside = match balls.iter().rev().take(RECENT_BALLS).find(overlaps) {
                Some(ball) => ball.depth > 0.0,
                None => self.contains(centre, distance),
            };
            balls.push(Ball { centre, depth: if inside { distance } else { -distance } });
        }
    }

    pub fn distances(&self, points: &[Vec3], limit: f32) -> impl Iterator<Item = f32> {
        self.faces().distances(points, limit, SLACK)
    }

    pub fn avoids_ball(&self, centre: Vec3, radius: f32) -> bool {
        self.faces().distances(&[centre], radius, 1.0).all(|distance| distance == radius)
    }

    pub fn avoids_box(&self, enclosure: &Enclosure) -> bool {
        !self.faces().reaches(enclosure)
    }

    fn faces(&self) -> &Tree {
        self.exposed.as_ref().unwrap_or(&self.bodies.tree)
    }

    /// A point in the gap between touching bodies is in neither, yet inside their union.
    fn contains(&self, point: Vec3, distance: f32) -> bool {
        let contains = |point| self.bodies.contain(Ray::along(point, Vec3::Z));
        let step = (distance / 2.0).min(4.0 * self.bodies.contact) / SIDESTEPS[0].length();
        contains(point) || self.exposed.is_some() && SIDESTEPS.iter().any(|&way| contains(point + way * step))
    }
}
