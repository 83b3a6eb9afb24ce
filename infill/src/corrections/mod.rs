//! Changes that depend on how the whole part is connected, in model coordinates.

mod patches;

use glam::Vec3;
use trabec_mesh::Bounds;

pub use self::patches::{Patch, Patches};
use crate::formula::{Expr, Graph};

/// The holes are cut last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Corrections {
    pub holes: Vec<Hole>,
    pub patches: Patches,
}

/// Removes the material within `radius` of the segment from `outer` to `inner`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hole {
    /// On the model's surface, unless it is an inner vent.
    pub outer: Vec3,
    pub inner: Vec3,
    pub radius: f32,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The user's own, with its index in [`crate::Part::holes`].
    User(usize),
    /// Lets resin out of a void.
    Drain,
    /// Lets air through the skin to a low point, which would otherwise be a suction cup.
    Vent,
    /// Does the same through the lattice alone, and so never shows.
    InnerVent,
}

impl Hole {
    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: self.outer.min(self.inner) - self.radius,
            max: self.outer.max(self.inner) + self.radius,
        }
    }

    /// Negative within the hole.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        let (direction, length) = (self.inner - self.outer).normalize_and_length();
        let offset = point - self.outer;
        offset.distance(direction * offset.dot(direction).clamp(0.0, length)) - self.radius
    }

    /// [`Self::distance`] as a formula of x, y and z.
    pub fn graph(&self) -> Graph {
        let (direction, length) = (self.inner - self.outer).normalize_and_length();
        let [start, direction] = [self.outer, direction].map(|vector| vector.to_array().map(Expr::from));
        let point: [Expr; 3] = Expr::inputs();
        let offset = std::array::from_fn(|axis| &point[axis] - &start[axis]);
        let along = Expr::dot(&offset, &direction).clamp(0.0, length);
        let across = std::array::from_fn(|axis| &offset[axis] - &along * &direction[axis]);
        Graph::new(&[Expr::length(&across) - self.radius])
    }
}
