//! Changes that depend on how the whole part is connected, in model coordinates.

use glam::Vec3;
use trabec_mesh::Bounds;

use crate::formula::{Expr, Graph, Point};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Corrections {
    pub holes: Vec<Hole>,
}

/// Removes the material within `radius` of the segment from `outer` to `inner`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hole {
    pub outer: Vec3,
    pub inner: Vec3,
    pub radius: f32,
}

impl Hole {
    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: self.outer.min(self.inner) - self.radius,
            max: self.outer.max(self.inner) + self.radius,
        }
    }

    /// The distance to the hole as a formula of x, y and z, negative within it.
    pub fn graph(&self) -> Graph {
        let (direction, length) = (self.inner - self.outer).normalize_and_length();
        let [start, direction] = [self.outer, direction].map(|vector| vector.to_array().map(Expr::from));
        Graph::new(&[capsule(&Expr::inputs(), &start, &direction, length.into(), self.radius.into())])
    }

    /// The same formula for any hole. `direction` is the unit vector from `outer` to `inner`.
    pub fn wgsl() -> String {
        let [x, y, z, sx, sy, sz, dx, dy, dz, length, radius] = Expr::inputs();
        Graph::new(&[capsule(&[x, y, z], &[sx, sy, sz], &[dx, dy, dz], length, radius)]).wgsl(
            &["hole_distance"],
            "p: vec3f, outer: vec3f, direction: vec3f, span: f32, radius: f32",
            &[
                "p.x",
                "p.y",
                "p.z",
                "outer.x",
                "outer.y",
                "outer.z",
                "direction.x",
                "direction.y",
                "direction.z",
                "span",
                "radius",
            ],
        )
    }
}

fn capsule(point: &Point, start: &Point, direction: &Point, length: Expr, radius: Expr) -> Expr {
    let offset = std::array::from_fn(|axis| &point[axis] - &start[axis]);
    let along = Expr::dot(&offset, direction).clamp(0.0, length);
    Expr::length(&std::array::from_fn(|axis| &offset[axis] - &along * &direction[axis])) - radius
}
