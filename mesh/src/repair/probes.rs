//! Points beside a surface, and whether they lie within another.
//!
//! It is the few points that are indexed, not the many faces, so a figurine with a thousand supports under
//! its arms is passed over only once or twice.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use glam::{DVec2, DVec3, Vec2, Vec3};
use rayon::prelude::*;

use super::groups::Groups;
use crate::mesh::CHUNK;
use crate::{Bounds, Mesh};

/// Points under a face's middle and near its corners. They lie off the face and in from its edges,
/// so that a shell may touch the one round it.
pub fn probes_under([a, b, c]: [Vec3; 3], offset: f32, grain: f32) -> impl Iterator<Item = Vec3> {
    let (middle, (normal, area)) = ((a + b + c) / 3.0, (b - a).cross(c - a).normalize_and_length());
    let width = area / a.distance(b).max(b.distance(c)).max(c.distance(a));
    // Under a narrow face, a deep point could be out through the next face. A sliver has no room at all.
    let depth = offset.abs().min(width / 16.0).copysign(offset);
    let count = if width < 32.0 * grain || !width.is_finite() {
        0
    } else if depth == offset {
        4
    } else {
        1
    };
    let near = move |corner: Vec3| corner.lerp(middle, (16.0 * depth.abs() / width).clamp(0.02, 1.0));
    [middle, near(a), near(b), near(c)].into_iter().take(count).map(move |point| point + normal * depth)
}

/// The winding number about each probe, from the crossings above it, of some runs of faces. Each run
/// counts with its own sign. There must be a probe.
pub fn windings(mesh: &Mesh, runs: &[(&[u32], i32)], probes: &[Vec3]) -> Vec<i32> {
    let extent = Bounds::around(probes.iter().copied());
    let side = probes.len().isqrt().min(1024) as u32 * 2;
    let density =
        Vec2::splat(side as f32) / extent.size().truncate().max(Vec2::splat(f32::MIN_POSITIVE.sqrt()));
    let last = Vec2::splat((side - 1) as f32);
    let cell = |point: Vec3| ((point - extent.min).truncate() * density).min(last).as_uvec2();
    let cells: Vec<u32> = probes.iter().map(|&probe| cell(probe).y * side + cell(probe).x).collect();
    let grid = Groups::new(&cells, (side * side) as usize);

    let windings: Vec<AtomicI32> = probes.iter().map(|_| AtomicI32::new(0)).collect();
    let count = |faces: &[u32], sign: i32| {
        for &face in faces {
            let [a, b, c] = mesh.triangles[face as usize];
            let [a, b, c] = [mesh.vertices[a as usize], mesh.vertices[b as usize], mesh.vertices[c as usize]];
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            if max.cmplt(extent.min).any() || min.truncate().cmpgt(extent.max.truncate()).any() {
                continue;
            }
            let (low, high) = (cell(min), cell(max));
            for row in low.y..high.y + 1 {
                for &probe in grid.of_all((row * side + low.x) as usize..(row * side + high.x + 1) as usize) {
                    let from = probes[probe as usize];
                    if from.cmple(max).all() & from.truncate().cmpge(min.truncate()).all() {
                        let step = crossing([a, b, c].map(|corner| corner.as_dvec3() - from.as_dvec3()));
                        windings[probe as usize].fetch_add(sign * step, Relaxed);
                    }
                }
            }
        }
    };
    runs.par_iter().for_each(|&(faces, sign)| faces.par_chunks(CHUNK).for_each(|faces| count(faces, sign)));
    windings.into_iter().map(AtomicI32::into_inner).collect()
}

/// 1 if the positive z axis leaves through this triangle, -1 if it enters, and otherwise 0.
#[inline]
fn crossing([a, b, c]: [DVec3; 3]) -> i32 {
    // Each edge counts exactly opposite for the faces on its two sides, even when the axis grazes it.
    let turn = |from: DVec2, to: DVec2| match (from.y > 0.0, to.y > 0.0) {
        (false, true) => i32::from(from.perp_dot(to) > 0.0),
        (true, false) => -i32::from(to.perp_dot(from) > 0.0),
        _ => 0,
    };
    let winding: i32 =
        [(a, b), (b, c), (c, a)].iter().map(|(from, to)| turn(from.truncate(), to.truncate())).sum();
    if winding != 0 && a.dot(b.cross(c)) * f64::from(winding) > 0.0 { winding } else { 0 }
}
