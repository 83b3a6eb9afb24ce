//! Indexed triangles and their bounding box.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use crate::Sets;

/// So many triangles or vertices are worth handing to another thread. Work is split by this and never
/// by the number of threads, so that sums round alike on every machine.
pub(crate) const CHUNK: usize = 1 << 14;

/// Triangles that share vertices, anticlockwise when seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    #[inline]
    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|vertex| self.vertices[vertex as usize])
    }

    /// A vertex, for sums that need more precision than it has.
    #[inline]
    pub(crate) fn at(&self, vertex: u32) -> DVec3 {
        self.vertices[vertex as usize].as_dvec3()
    }

    /// Twice a triangle's area, along its normal.
    #[inline]
    pub(crate) fn area_vector(&self, triangle: usize) -> DVec3 {
        let [a, b, c] = self.triangles[triangle];
        (self.at(b) - self.at(a)).cross(self.at(c) - self.at(a))
    }

    /// Adds another mesh's bodies. They may overlap these: nothing is cut or welded.
    pub fn append(&mut self, other: Self) {
        let first = self.vertices.len() as u32;
        if first == 0 {
            *self = other;
        } else {
            self.vertices.extend(other.vertices);
            self.triangles
                .extend(other.triangles.iter().map(|triangle| triangle.map(|vertex| vertex + first)));
        }
    }

    /// The vertices, by the shells that they are in.
    pub fn shells(&self) -> Sets {
        let mut sets = Sets::new(self.vertices.len());
        for &[a, b, c] in &self.triangles {
            sets.join(a, b);
            sets.join(a, c);
        }
        sets
    }

    pub fn bounds(&self) -> Bounds {
        let around = |vertices: &[Vec3]| Bounds::around(vertices.iter().copied());
        self.vertices.par_chunks(CHUNK).map(around).reduce(|| Bounds::EMPTY, Bounds::union)
    }

    /// The enclosed volume, with overlaps counted twice and reversed shells negative.
    pub fn signed_volume(&self) -> f64 {
        let tetrahedron = |triangle| {
            let [a, b, c] = self.corners(triangle).map(|corner| corner.as_dvec3());
            a.dot(b.cross(c)) / 6.0
        };
        (0..self.triangles.len()).map(tetrahedron).sum()
    }
}

/// A box aligned with the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |so_far, point| so_far.union(Self { min: point, max: point }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Boxes that only touch overlap too.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// The rounding error of a coordinate within it.
    pub(crate) fn grain(self) -> f32 {
        self.min.abs().max(self.max.abs()).max_element() * f32::EPSILON
    }

    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }
}
