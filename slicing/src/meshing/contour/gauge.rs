//! How far triangles stray from a field's surface: foretold by their corners' normals, or measured.

use glam::{Vec3, vec3};

use super::field::Sampler;
use super::{Fineness, Vertex};

/// Each edge is measured in at least this many steps.
const LEAST_STEPS: u32 = 4;
/// In cubes of the grid: how far apart the samples of a large triangle are.
const SAMPLE_SPACING: f32 = 1.5;
/// A triangle that is to last has them this many times closer than one that is only being tried.
const CLOSER: f32 = 4.0;
/// Normals that differ by more than about 30° may have a crease between them.
pub const CREASE: f32 = 0.86;
/// An edge may bridge a wedge if its ends' normals differ by over 60°, or if either is on a crease.
const BRIDGE: f32 = 0.5;

/// The field's slope is taken to fall no more than this many times across a triangle.
const FLATTEST: f32 = 6.0;
/// In tolerances: how far round a place its slope is measured.
const AROUND: f32 = 0.7;
/// The height of a place that is near a cliff, and near no surface.
const ASTRAY: f32 = 1e3;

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
    value: f32,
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
    tolerance: f32,
    points: Vec<Vec3>,
    readings: Vec<Reading>,
    /// The readings that are taken again on the spot: within faces, and along creases.
    doubtful: [Vec<usize>; 2],
    places: Vec<(Vec3, f32)>,
}

impl<'a> Gauge<'a> {
    pub fn new(sampler: Sampler<'a>, fineness: &Fineness) -> Self {
        let per_millimetre = (SAMPLE_SPACING * fineness.spacing).recip();
        let (points, readings, doubtful, places) = Default::default();
        Self { sampler, per_millimetre, tolerance: fineness.tolerance, points, readings, doubtful, places }
    }

    /// Samples along the edges and across the inside of each triangle, in the triangles' order.
    pub fn measure(&mut self, triangles: &[Triangle]) -> &[Reading] {
        self.read(triangles, 3, CLOSER);
        self.correct(triangles);
        &self.readings
    }

    /// Of the triangles' insides and their first edges, which in a fan are all the edges that are new.
    /// A result above `most` may be too low.
    pub fn worst(&mut self, triangles: &[Triangle], most: f32) -> f32 {
        let worst = |readings: &[Reading]| {
            readings.iter().fold(0.0, |worst, reading| reading.height.abs().max(worst))
        };
        self.read(triangles, 1, 1.0);
        if worst(&self.readings) <= most {
            self.correct(triangles);
        }
        worst(&self.readings)
    }

    /// By the field's slope at the corners.
    fn read(&mut self, triangles: &[Triangle], edges: usize, density: f32) {
        self.points.clear();
        self.readings.clear();
        for (corners, triangle) in triangles.iter().zip(0..) {
            let slopes = vec3(corners[0].slope, corners[1].slope, corners[2].slope);
            let steps =
                |length: f32, least: u32| ((length * self.per_millimetre * density) as u32 + 1).max(least);
            let mut row = |from: Vec3, to: Vec3, steps: u32| {
                let stride = (to - from) / steps as f32;
                for weights in (1..steps).map(|step| from + stride * step as f32) {
                    self.points.push(at(corners, weights));
                    self.readings.push(Reading {
                        triangle,
                        weights,
                        height: weights.dot(slopes),
                        value: 0.0,
                    });
                }
            };
            let lengths =
                Vec3::from([0, 1, 2].map(|i| corners[i].position.distance(corners[(i + 1) % 3].position)));
            (0..edges)
                .for_each(|i| row(Vec3::AXES[i], Vec3::AXES[(i + 1) % 3], steps(lengths[i], LEAST_STEPS)));
            let base = lengths.max_position();
            let [left, right, apex] = [0, 1, 2].map(|i| Vec3::AXES[(base + i) % 3]);
            let rows = steps(area(corners).length() / lengths[base], 3);
            for up in (1..rows.max(4) - 1).map(|row| row as f32 / rows as f32) {
                row(left.lerp(apex, up), right.lerp(apex, up), steps(lengths[base] * (1.0 - up), 2));
            }
        }
        for (reading, value) in self.readings.iter_mut().zip(self.sampler.values(&self.points)) {
            (reading.value, reading.height) = (*value, value / reading.height);
        }
    }

    /// Near a crease the field may be far less steep than at the corners.
    ///
    /// Along the middle of a wedge, what counts is the way to its edge. A face is asked how far the surface is
    /// behind it, so one that has passed the middle of a slit or a fin fails, and cannot meet the other side.
    fn correct(&mut self, triangles: &[Triangle]) {
        let [in_faces, on_creases] = &mut self.doubtful;
        in_faces.clear();
        on_creases.clear();
        self.places.clear();
        let mut index = 0;
        for (readings, triangle) in self.readings.chunk_by(|a, b| a.triangle == b.triangle).zip(triangles) {
            let first = index;
            index += readings.len();
            let has_cliff = triangle.iter().any(Vertex::is_on_cliff);
            if is_gentle(triangle) && !has_cliff {
                continue;
            }
            let up = area(triangle).normalize_or_zero();
            let is_creased =
                [0, 1, 2].map(|edge| triangle[edge].normal.dot(triangle[(edge + 1) % 3].normal) < BRIDGE);
            for (index, reading) in (first..).zip(readings) {
                if !has_cliff && reading.height.abs() < self.tolerance / FLATTEST {
                    continue;
                }
                if has_cliff || reading.edge().map_or(is_creased == [true; 3], |edge| is_creased[edge]) {
                    self.places.push((self.points[index], AROUND * self.tolerance));
                    on_creases.push(index);
                } else {
                    self.points[in_faces.len()] = self.points[index] - up * reading.height;
                    in_faces.push(index);
                }
            }
        }
        let raise = |reading: &mut Reading, factor: f32| {
            reading.height *= if factor > 1.0 { factor.min(FLATTEST) } else { 1.0 }
        };
        for (&index, nearer) in in_faces.iter().zip(self.sampler.values(&self.points[..in_faces.len()])) {
            let reading = &mut self.readings[index];
            raise(reading, (1.0 - nearer / reading.value).max(0.0).recip());
        }
        for (&index, spread) in on_creases.iter().zip(self.sampler.spreads(&self.places)) {
            let reading = &mut self.readings[index];
            if triangles[reading.triangle as usize].iter().any(Vertex::is_on_cliff) {
                reading.height = if spread.meets_surface { 0.0 } else { ASTRAY.copysign(spread.value) };
            } else {
                raise(reading, spread.value / spread.gradient.length() / reading.height);
            }
        }
    }
}
