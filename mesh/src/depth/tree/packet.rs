//! A leaf of the tree: up to sixteen triangles, all tested at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, f32x16};
use glam::{DVec3, Vec3};

use super::lanes::{self, Points, Row};
use super::{Enclosure, Plane, Ray, Triangle};
use crate::Bounds;

/// Unused lanes hold the first corner three times, which changes no distance, normal or extent.
#[repr(align(64))]
pub struct Packet {
    corners: [[Row; 3]; 3],
    count: u32,
}

impl Packet {
    pub(super) fn new(triangles: impl Iterator<Item = Triangle>) -> Self {
        let mut triangles = triangles.peekable();
        let first = triangles.peek().expect("a leaf is never empty")[0];
        let mut packet = Self { corners: [first.to_array().map(|value| [value; _]); 3], count: 0 };
        for (lane, triangle) in triangles.enumerate() {
            for (rows, corner) in packet.corners.iter_mut().zip(triangle) {
                lanes::set(rows, lane, corner);
            }
            packet.count += 1;
        }
        packet
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.chosen(u64::MAX)
    }

    pub fn bounds(&self) -> Bounds {
        super::enclosure::extents(std::slice::from_ref(self), Vec3::AXES)
    }

    pub fn enclosure(&self) -> Enclosure {
        Enclosure::of_packets(std::slice::from_ref(self))
    }

    /// The triangles that cross a plane, less those wholly behind one of the borders.
    pub fn crossing(&self, plane: Plane, borders: &[Plane]) -> impl Iterator<Item = Triangle> {
        self.chosen(dispatch!(Level::new(), simd => {
            let [low, high] = self.span(simd, plane.normal);
            let mut mask = low.simd_le(plane.offset) & high.simd_ge(plane.offset);
            for border in borders {
                mask &= self.span(simd, border.normal)[1].simd_gt(border.offset);
            }
            mask.to_bitmask()
        }))
    }

    /// Looks for a gap along each triangle's normal and along the box's axes.
    pub(super) fn reaches(&self, enclosure: &Enclosure) -> bool {
        dispatch!(Level::new(), simd => {
            let [a, b, c] = self.load(simd);
            let normal = (b - a).cross(c - a);
            let mut gap = normal.dot(a - Points::splat(simd, enclosure.centre())).abs();
            let mut gap_along_axes = f32x16::splat(simd, 0.0);
            for (k, axis) in enclosure.axes.into_iter().enumerate() {
                let ([low, high], middle, half) = (self.span(simd, axis), enclosure.middle[k], enclosure.half[k]);
                gap -= normal.dot(Points::splat(simd, axis)).abs() * half;
                gap_along_axes = gap_along_axes.max(low - (middle + half)).max(-high + (middle - half));
            }
            gap.max(gap_along_axes).simd_le(0.0).any_true()
        })
    }

    /// How many more of the triangles a ray leaves through than it enters by.
    pub(super) fn winding(&self, ray: Ray) -> i32 {
        let candidates = self.chosen(dispatch!(Level::new(), simd => self.under(simd, ray)));
        candidates.map(|triangle| exit(triangle, ray)).sum()
    }

    /// Rounding is monotonic, so a sign computed here is right or zero, and no hit is lost.
    #[inline(always)]
    fn under<S: Simd>(&self, simd: S, ray: Ray) -> u64 {
        let (origin, [a, b, c]) = (Points::splat(simd, ray.origin), self.load(simd));
        let (a, b, c) = ((a - origin).0, (b - origin).0, (c - origin).0);
        let (u, v) = ((ray.axis + 1) % 3, (ray.axis + 2) % 3);
        let (p, q, r) = (b[u] * c[v] - b[v] * c[u], c[u] * a[v] - c[v] * a[u], a[u] * b[v] - a[v] * b[u]);
        (p.min(q).min(r).simd_ge(0.0) | p.max(q).max(r).simd_le(0.0)).to_bitmask()
    }

    /// The least and the greatest of each triangle's corners along a direction.
    #[inline(always)]
    pub(super) fn span<S: Simd>(&self, simd: S, direction: Vec3) -> [f32x16<S>; 2] {
        let (direction, [a, b, c]) = (Points::splat(simd, direction), self.load(simd));
        let (a, b, c) = (a.dot(direction), b.dot(direction), c.dot(direction));
        [a.min(b).min(c), a.max(b).max(c)]
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> [Points<S>; 3] {
        let [a, b, c] = &self.corners;
        [Points::load(simd, a), Points::load(simd, b), Points::load(simd, c)]
    }

    pub(super) fn triangle(&self, lane: usize) -> Triangle {
        self.corners.each_ref().map(|rows| lanes::get(rows, lane))
    }

    fn chosen(&self, bits: u64) -> impl Iterator<Item = Triangle> {
        lanes::chosen(bits, self.count).map(|lane| self.triangle(lane))
    }
}

/// 1 if the ray leaves a body through this triangle, −1 if it enters, and 0 if it misses.
///
/// The products are exact in `f64`, and a ray through an edge is nudged to the same side by both of its
/// triangles.
fn exit(triangle: Triangle, ray: Ray) -> i32 {
    let [a, b, c] = triangle.map(|corner| {
        let from = (corner - ray.origin).as_dvec3();
        DVec3::new(from[(ray.axis + 1) % 3], from[(ray.axis + 2) % 3], from[ray.axis])
    });
    let sides = [(b, c), (c, a), (a, b)].map(|(p, q)| (p.x * q.y - p.y * q.x, p.y - q.y, q.x - p.x));
    let ahead = (sides[0].0 * a.z + sides[1].0 * b.z + sides[2].0 * c.z) * f64::from(ray.sign);
    if ahead > 0.0 && sides.iter().all(|&side| side > (0.0, 0.0, 0.0)) {
        ray.sign as i32
    } else if ahead < 0.0 && sides.iter().all(|&side| side < (0.0, 0.0, 0.0)) {
        -ray.sign as i32
    } else {
        0
    }
}
