//! How far triangles stray from a field's surface: foretold by their corners' normals, or measured.

use glam::{Vec3, vec3};

use super::field::Sampler;
use super::{Fineness, Vertex};

/// Each edge is measured in at least this many steps.
const LEAST_STEPS: u32 = 4;
/// In cubes of the grid: how far apart the samples of a large triangle are.
const SAMPLE_SPACING: f32 = 1.5;
/// Normals that differ by more than about 30° may have a crease between them.
pub const CREASE: f32 = 0.86;

/// The field's slope is taken to fall no more than this many times across a triangle.
const FLATTEST: f32 = 4.0;

pub type Triangle = [Vertex; 3];

/// Whether its corners' normals rule out a crease.
#[inline]
pub fn is_gentle([a, b, c]: &Triangle) -> bool {
    a.normal.dot(b.normal).min(b.normal.dot(c.normal)).min(c.normal.dot(a.normal)) > CREASE
}

/// The greatest gap between an edge and the cubic that its ends' normals describe.
#[inline]
pub fn sag(a: &Vertex, b: &Vertex) -> f32 {
    let along = b.position - a.position;
    let (start, end) = (-a.normal.dot(along), b.normal.dot(along));
    if a.is_sharp() || b.is_sharp() {
        return (start + end).abs() / 4.0;
    }
    let (even, odd) = ((start + end).abs(), (start - end).abs());
    (even + odd * odd / (4.0 * even + 2.6 * odd + 1e-20)) / 8.0
}

/// Twice the triangle's area, along its normal.
#[inline]
pub fn area([a, b, c]: &Triangle) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position)
}

#[inline]
pub fn longest_squared([a, b, c]: &Triangle) -> f32 {
    let [a, b, c] = [a.position, b.position, c.position];
    a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a))
}

#[inline]
pub fn at([a, b, c]: &Triangle, weights: Vec3) -> Vec3 {
    a.position + (b.position - a.position) * weights.y + (c.position - a.position) * weights.z
}

/// A place on one of the measured triangles, and its height above the surface.
#[derive(Clone, Copy)]
pub struct Reading {
    pub triangle: u32,
    pub weights: Vec3,
    pub height: f32,
}

impl Reading {
    /// The corner at the start of the edge that it lies on.
    pub fn edge(&self) -> Option<usize> {
        (0..3).find(|&edge| self.weights[(edge + 2) % 3] == 0.0)
    }
}

pub struct Gauge<'a> {
    pub sampler: Sampler<'a>,
    per_millimetre: f32,
    points: Vec<Vec3>,
    readings: Vec<Reading>,
    /// Heights above this are measured again with the slope on the spot.
    doubted: f32,
    doubtful: Vec<usize>,
}

impl<'a> Gauge<'a> {
    pub fn new(sampler: Sampler<'a>, fineness: &Fineness) -> Self {
        let per_millimetre = (SAMPLE_SPACING * fineness.spacing).recip();
        Self {
            sampler,
            per_millimetre,
            points: Vec::new(),
            readings: Vec::new(),
            doubted: fineness.tolerance / FLATTEST,
            doubtful: Vec::new(),
        }
    }

    /// Samples along the edges and across the inside of each triangle, in the triangles' order.
    pub fn measure(&mut self, triangles: &[Triangle]) -> &[Reading] {
        self.points.clear();
        self.readings.clear();
        for (corners, triangle) in triangles.iter().zip(0..) {
            let slopes = vec3(corners[0].slope, corners[1].slope, corners[2].slope);
            let steps = |length: f32, least: u32| ((length * self.per_millimetre) as u32 + 1).max(least);
            let mut row = |from: Vec3, to: Vec3, steps: u32| {
                let stride = (to - from) / steps as f32;
                for weights in (1..steps).map(|step| from + stride * step as f32) {
                    self.points.push(at(corners, weights));
                    self.readings.push(Reading { triangle, weights, height: weights.dot(slopes) });
                }
            };
            let lengths =
                Vec3::from([0, 1, 2].map(|i| corners[i].position.distance(corners[(i + 1) % 3].position)));
            (0..3).for_each(|i| row(Vec3::AXES[i], Vec3::AXES[(i + 1) % 3], steps(lengths[i], LEAST_STEPS)));
            let base = lengths.max_position();
            let [left, right, apex] = [0, 1, 2].map(|i| Vec3::AXES[(base + i) % 3]);
            let rows = steps(area(corners).length() / lengths[base], 3);
            for up in (1..rows.max(4) - 1).map(|row| row as f32 / rows as f32) {
                row(left.lerp(apex, up), right.lerp(apex, up), steps(lengths[base] * (1.0 - up), 2));
            }
        }
        for (reading, value) in self.readings.iter_mut().zip(self.sampler.values(&self.points)) {
            reading.height = value / reading.height;
        }
        // Where the surface turns sharply, as in a fillet, the field may be far less steep than at the corners.
        self.doubtful.clear();
        for (index, reading) in self.readings.iter().enumerate() {
            if reading.height.abs() > self.doubted && !is_gentle(&triangles[reading.triangle as usize]) {
                self.points[self.doubtful.len()] = self.points[index];
                self.doubtful.push(index);
            }
        }
        for (&index, probe) in
            self.doubtful.iter().zip(self.sampler.probes(&self.points[..self.doubtful.len()]))
        {
            let height = &mut self.readings[index].height;
            *height *= (probe.value / probe.slope() / *height).clamp(1.0, FLATTEST);
        }
        &self.readings
    }

    pub fn worst(&mut self, triangles: &[Triangle]) -> f32 {
        self.measure(triangles).iter().fold(0.0, |worst, reading| reading.height.abs().max(worst))
    }
}
