//! Simple solids at any size and resolution. Round ones have their vertices on the true surface.

use glam::{Vec2, Vec3, vec2, vec3};
use trabec_mesh::Mesh;

use crate::surface::{Surface, circle, direction};

/// Twelve triangles between two opposite corners.
pub fn cuboid(min: Vec3, max: Vec3) -> Mesh {
    let mut surface = Surface::default();
    let outline = [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)];
    let rings = [min.z, max.z].map(|z| surface.ring(outline.map(|(x, y)| vec3(x, y, z))));
    surface.loft(&rings);
    surface.quad([3, 2, 1, 0]);
    surface.quad([4, 5, 6, 7]);
    surface.mesh
}

/// Centred on the origin.
pub fn cube(side: f32) -> Mesh {
    cuboid(Vec3::splat(-side / 2.0), Vec3::splat(side / 2.0))
}

/// Turns an anticlockwise polygon of (radius, height) about the Z axis.
///
/// A polygon that touches the axis starts and ends there.
pub fn revolve(profile: &[Vec2], segments: usize) -> Mesh {
    let mut surface = Surface::default();
    let mut rings = surface.turn(profile, segments, |point| point);
    if profile[0].x != 0.0 {
        rings.push(rings[0].clone());
    }
    surface.loft(&rings);
    surface.mesh
}

/// Centred on the origin, with about `segments²` triangles.
pub fn sphere(radius: f32, segments: usize) -> Mesh {
    globe(radius, segments / 2, segments)
}

pub(crate) fn globe(radius: f32, bands: usize, segments: usize) -> Mesh {
    let latitudes = (1..bands).map(|band| direction(band as f32 / bands as f32 / 2.0 - 0.25));
    let meridian = [Vec2::NEG_Y].into_iter().chain(latitudes).chain([Vec2::Y]);
    revolve(&meridian.map(|point| point * radius).collect::<Vec<_>>(), segments)
}

/// Standing on the origin.
pub fn cylinder(radius: f32, height: f32, segments: usize) -> Mesh {
    revolve(&[Vec2::ZERO, vec2(radius, 0.0), vec2(radius, height), vec2(0.0, height)], segments)
}

/// Standing on the origin, point upwards.
pub fn cone(radius: f32, height: f32, segments: usize) -> Mesh {
    revolve(&[Vec2::ZERO, vec2(radius, 0.0), vec2(0.0, height)], segments)
}

/// Standing on the origin, open at both ends.
pub fn tube(outer: f32, inner: f32, height: f32, segments: usize) -> Mesh {
    revolve(&[vec2(inner, 0.0), vec2(outer, 0.0), vec2(outer, height), vec2(inner, height)], segments)
}

/// Standing on the origin, open at the top. Its floor is as thick as its side.
pub fn cup(outer: f32, inner: f32, height: f32, segments: usize) -> Mesh {
    let floor = outer - inner;
    let profile = [(0.0, 0.0), (outer, 0.0), (outer, height), (inner, height), (inner, floor), (0.0, floor)];
    revolve(&profile.map(Vec2::from), segments)
}

/// A tube of radius `minor` round a circle of radius `major` about the Z axis, with `segments²` triangles.
pub fn torus(major: f32, minor: f32, segments: usize) -> Mesh {
    let profile: Vec<_> = circle(segments / 2).map(|spoke| vec2(major, 0.0) + spoke * minor).collect();
    revolve(&profile, segments)
}

/// A fat trefoil about the Z axis, at most `width` across, with about as many triangles as asked for.
pub fn torus_knot(width: f32, triangles: usize) -> Mesh {
    let (major, minor, tube) = (0.27 * width, 0.13 * width, 0.1 * width);
    let sides = ((triangles as f32 / 14.0).sqrt().round() as usize).max(3);
    let steps = (triangles / (2 * sides)).max(12);
    let mut surface = Surface::default();
    let ring = |step| {
        let turns = step as f32 / steps as f32;
        let (around, through) = (direction(2.0 * turns), direction(3.0 * turns));
        // The normal of the torus that carries the knot gives a frame that closes on itself.
        let normal = (around * through.x).extend(through.y);
        let tangent = 2.0 * (major + minor * through.x) * around.perp().extend(0.0)
            + 3.0 * minor * (around * -through.y).extend(through.x);
        let centre = around.extend(0.0) * major + normal * minor;
        let binormal = tangent.cross(normal).normalize();
        surface.ring(circle(sides).map(|spoke| centre + tube * (normal * spoke.x + binormal * spoke.y)))
    };
    let mut rings: Vec<_> = (0..steps).map(ring).collect();
    rings.push(rings[0].clone());
    surface.loft(&rings);
    surface.mesh
}
