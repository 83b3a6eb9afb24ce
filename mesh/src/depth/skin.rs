//! The exact depth at one point: its distance to the exposed faces, and which side of them it is on.
//!
//! A ray settles the side, but is seldom needed: two empty balls that overlap are on the same side.

use glam::{Vec3, vec3};

use super::exposed::exposed_faces;
use super::tree::{Ray, Tree};
use crate::{Cancelled, FillRule, Model, Progress};

/// Faces closer than this share of the model's size touch: 5 µm in 100 mm.
const CONTACT: f32 = 5e-5;
/// The share by which a distance may be too long, which spares the search most of its near misses.
pub const SLACK: f32 = 0.0012;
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
        let bodies = Bodies { tree, fill: model.fill, contact: CONTACT * size };
        let exposed = exposed_faces(&bodies, size, progress)?
            .map(|faces| Tree::new(faces.len(), |face| faces[face], model.bounds, progress))
            .transpose()?;
        Ok(Self { bodies, exposed })
    }

    /// The depth at a point, or `floor` (which is negative) if that is greater. `known` are depths near by.
    pub fn depth(&self, point: Vec3, floor: f32, known: &[Ball]) -> f32 {
        let side = |distance: f32| {
            let overlaps = |ball: &&Ball| {
                (0.97 * (ball.depth.abs() + distance)).powi(2) > ball.centre.distance_squared(point)
            };
            known.iter().rev().find(overlaps).map(|ball| ball.depth > 0.0)
        };
        if side(0.0) == Some(false) {
            return -self.faces().distance(point, -floor, SLACK);
        }
        let distance = self.distance(point);
        let inside = side(distance).unwrap_or_else(|| self.contains(point, distance));
        if inside { distance } else { floor.max(-distance) }
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        self.faces().distance(point, f32::INFINITY, SLACK)
    }

    pub fn is_clear(&self, centre: Vec3, radius: f32) -> bool {
        self.faces().distance(centre, radius, 1.0) == radius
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
