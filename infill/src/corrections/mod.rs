//! Changes that depend on how the whole part is connected, in model coordinates.

mod patches;

use std::ops::{Add, Mul, Sub};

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
        Bounds::around([self.outer, self.inner]).grown(self.radius)
    }

    /// Negative within the hole.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.capsule(
            point.to_array(),
            |along, end| along.clamp(0.0, end),
            |across| Vec3::from(across).length(),
        )
    }

    /// [`Self::distance`] as a formula of x, y and z.
    pub fn graph(&self) -> Graph {
        Graph::new(&[self.capsule(
            Expr::inputs(),
            |along, end| along.clamp(0.0, end),
            |across| Expr::length(&across),
        )])
    }

    /// The distance, in numbers or in formulas. The two steps that have no operator are passed in.
    #[inline]
    fn capsule<N>(&self, [x, y, z]: [N; 3], clamp: impl Fn(N, f32) -> N, length: impl Fn([N; 3]) -> N) -> N
    where
        N: Clone + Add<Output = N> + Sub<Output = N> + Sub<f32, Output = N> + Mul<f32, Output = N>,
    {
        let (direction, end) = (self.inner - self.outer).normalize_and_length();
        let offset = [x - self.outer.x, y - self.outer.y, z - self.outer.z];
        let term = |axis: usize| offset[axis].clone() * direction[axis];
        let along = clamp(term(0) + (term(1) + term(2)), end);
        length(std::array::from_fn(|axis| offset[axis].clone() - along.clone() * direction[axis]))
            - self.radius
    }
}
