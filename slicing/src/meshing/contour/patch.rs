//! A piece of surface, remeshed within a rim that stays as it is.
//!
//! Edges are split where they stray too far, and then collapsed and flipped for as long as they do not.

use super::gauge::{self, Gauge, Triangle, sag};
use super::{Fineness, Skin, Vertex};
use crate::meshing::links::Links;

/// A triangle is well formed if it faces its corners' normals by this cosine, and is this wide for its length.
const FACING: f32 = 0.7;
const WIDTH: f32 = 0.04;
/// Normals are believed along this many cubes of the grid, and up to this share of the tolerance.
const TRUSTED: (f32, f32) = (3.0, 0.65);

pub struct Patch<'a> {
    pub(super) links: Links,
    pub(super) vertices: Vec<Vertex>,
    pub(super) rim: Vec<bool>,
    /// The vertices whose surroundings have changed since they were last looked at.
    pub(super) stirred: Vec<bool>,
    pub(super) gauge: Gauge<'a>,
    pub(super) fineness: Fineness,
}

impl<'a> Patch<'a> {
    pub fn remeshed(skin: Skin, gauge: Gauge<'a>, fineness: Fineness) -> Self {
        let (links, _) = Links::new(skin.triangles, skin.vertices.len());
        let (rim, stirred) = (links.rim(), vec![true; skin.vertices.len()]);
        let mut patch = Self { links, vertices: skin.vertices, rim, stirred, gauge, fineness };
        // Marching leaves slivers, whose children would be no better. So they go before anything is split.
        patch.coarsen();
        patch.refine(true);
        patch.coarsen();
        for _ in 0..fineness.polishes {
            patch.polish();
            patch.coarsen();
        }
        patch.refine(false);
        patch
    }

    /// Vertices keep their numbers, so some are no longer used. The flags say which are on the rim.
    pub fn into_skin(self) -> (Skin, Vec<bool>) {
        (Skin { triangles: self.links.triangles().collect(), vertices: self.vertices }, self.rim)
    }

    #[inline]
    pub(super) fn vertex(&self, vertex: u32) -> &Vertex {
        &self.vertices[vertex as usize]
    }

    #[inline]
    pub(super) fn corners(&self, [a, b, c]: [u32; 3]) -> Triangle {
        [*self.vertex(a), *self.vertex(b), *self.vertex(c)]
    }

    /// Whether its corners' normals are proof enough that a triangle is within the tolerance.
    #[inline]
    pub(super) fn is_trusted(&self, triangle: &Triangle) -> bool {
        let [a, b, c] = triangle;
        gauge::is_gentle(triangle)
            && sag(a, b).max(sag(b, c)).max(sag(c, a)) < TRUSTED.1 * self.fineness.tolerance
            && gauge::longest_squared(triangle) < (TRUSTED.0 * self.fineness.spacing).powi(2)
    }
}

/// One for a well-formed triangle, less for a sliver, and negative for one that is folded over.
#[inline]
pub fn soundness(triangle: &Triangle) -> f32 {
    let (area, normal) =
        (gauge::area(triangle), triangle[0].normal + triangle[1].normal + triangle[2].normal);
    let (size, longest) = (area.length_squared(), gauge::longest_squared(triangle));
    let (towards, scale) = (area.dot(normal), size * normal.length_squared() * FACING * FACING);
    // Both as squares, which keep the order and need no root.
    let facing = if scale > 0.0 { towards * towards.abs() / scale } else { 1.0 };
    facing.min(size / (WIDTH * WIDTH * longest * longest + 1e-30)).min(1.0)
}

#[inline]
pub fn least_soundness<'a>(triangles: impl IntoIterator<Item = &'a Triangle>) -> f32 {
    triangles.into_iter().fold(1.0, |least, triangle| soundness(triangle).min(least))
}

/// Twice the area of those that face away from their corners' normals.
pub fn folded_area(triangles: impl IntoIterator<Item = Triangle>) -> f32 {
    triangles
        .into_iter()
        .filter(|triangle| soundness(triangle) < 0.0)
        .map(|triangle| gauge::area(&triangle).length())
        .sum()
}
