//! Adds vertices where triangles stray too far, and puts them on any crease or corner that is there.
//!
//! Gradients round the worst place each give a plane. The point nearest to all those planes is on the
//! surface if they agree, and on the crease or corner if they do not.

use glam::{Mat3, Vec3, vec3};

use super::Vertex;
use super::gauge::{self, CREASE, Reading, Triangle};
use super::patch::{Patch, least_soundness, soundness};
use crate::meshing::links::{NONE, next, previous};

const MOST_ROUNDS: usize = 12;
/// After this many, a fault is split even if that leaves a sliver or a fold: the tolerance comes first.
const UNFOLDING_ROUNDS: usize = 8;
/// A formula may be too wild to converge on, so a patch may grow by only this factor.
const MOST_GROWTH: usize = 2;
/// While a fault is unfolded, errors may grow to this many times its own, but to no more than this many
/// tolerances, and on edges of at most this many cubes. Later rounds take them back.
const LENIENCE: f32 = 1.5;
const MOST_LENIENCE: f32 = 10.0;
const LONGEST_UNFOLDED: f32 = 2.0;
/// In tolerances: the gap at which an edge across a crease is split, and the shortest edge that is.
const CREASE_GAP: f32 = 0.3;
const SHORTEST: f32 = 1.5;
/// In tolerances: how near the surface a new vertex must come.
const NEAR_ENOUGH: f32 = 0.25;
/// In tolerances: how near it may come to another.
const NEAREST: f32 = 0.5;
/// The least cosine between a new triangle and the one that it came from.
const LEAN: f32 = 0.1;
/// Cosines: between the ends of an edge that is searched for a crease, between gradients that rule one
/// out, and between a gradient and a triangle on the other side of a sheet.
const SHARP: f32 = 0.68;
const SMOOTH: f32 = 0.93;
const OTHER_SIDE: f32 = -0.4;
const NARROWINGS: usize = 4;
/// Keeps a vertex from sliding along planes that nearly agree.
const STIFFNESS: f32 = 0.004;
const BATCH: usize = 128;
/// With their opposites, the corners of an icosahedron that is turned away from the axes.
const STENCIL: [Vec3; 6] = [
    vec3(0.139, 0.398, 0.907),
    vec3(-0.197, -0.634, 0.748),
    vec3(0.758, 0.652, 0.009),
    vec3(-0.234, 0.965, 0.116),
    vec3(0.782, -0.384, 0.490),
    vec3(-0.823, 0.123, 0.555),
];

/// Where a triangle is to be split.
struct Fault {
    half: u32,
    corners: [u32; 3],
    is_on_edge: bool,
    place: Vec3,
    gap: f32,
}

impl Patch<'_> {
    /// With `trusting`, triangles that their normals vouch for are not measured.
    pub(super) fn refine(&mut self, trusting: bool) {
        let (most, mut is_due) = (MOST_GROWTH * self.vertices.len(), vec![true; self.vertices.len()]);
        for round in 0..MOST_ROUNDS {
            let is_doubted = |&half: &u32| {
                let corners = self.links.triangle(half);
                corners.iter().any(|&corner| is_due[corner as usize])
                    && !(trusting && self.is_trusted(&self.corners(corners)))
            };
            let due: Vec<u32> = self.links.faces().filter(is_doubted).collect();
            let mut faults = Vec::new();
            due.chunks(BATCH).for_each(|batch| self.find_faults(batch, trusting, &mut faults));
            faults.sort_unstable_by(|a, b| b.gap.total_cmp(&a.gap));
            let first_new = self.vertices.len();
            let earlier = std::mem::replace(&mut self.stirred, vec![false; first_new]);
            faults.iter().for_each(|fault| self.mend(fault, round >= UNFOLDING_ROUNDS));
            (first_new..self.vertices.len()).for_each(|vertex| self.settle(vertex as u32));
            is_due.clone_from(&self.stirred);
            self.stirred.iter_mut().zip(earlier).for_each(|(now, earlier)| *now |= earlier);
            if !is_due.contains(&true) || self.vertices.len() > most {
                break;
            }
        }
    }

    /// Where no new vertex would leave sound triangles, a sliver or a fold is in the way, and goes first.
    fn mend(&mut self, fault: &Fault, is_late: bool) {
        if self.links.triangle(fault.half) != fault.corners
            || self.split(fault, false)
            || fault.gap <= self.fineness.tolerance
        {
            return;
        }
        if is_late {
            self.split(fault, true);
            return;
        }
        let strict = self.fineness;
        self.fineness.tolerance = (LENIENCE * fault.gap).min(MOST_LENIENCE * strict.tolerance);
        self.fineness.longest = strict.longest.min(Vec3::splat(LONGEST_UNFOLDED * strict.spacing));
        self.unfold(fault.half);
        fault.corners.iter().for_each(|&corner| self.stirred[corner as usize] = true);
        self.fineness = strict;
    }

    fn find_faults(&mut self, faces: &[u32], seeks_creases: bool, faults: &mut Vec<Fault>) {
        let triangles: Vec<Triangle> =
            faces.iter().map(|&half| self.corners(self.links.triangle(half))).collect();
        let tolerance = self.fineness.tolerance;
        let readings = self.gauge.measure(&triangles).chunk_by(|a, b| a.triangle == b.triangle);
        for ((readings, triangle), &first) in readings.zip(&triangles).zip(faces) {
            let edge = Reading::edge;
            let is_at_fault = |reading: &&Reading| {
                let gap = reading.height.abs();
                let has_crease = |edge: usize| {
                    let (a, b) = (&triangle[edge], &triangle[(edge + 1) % 3]);
                    !a.is_sharp() && !b.is_sharp() && a.normal.dot(b.normal) < SHARP
                };
                gap > tolerance
                    || seeks_creases && gap > CREASE_GAP * tolerance && edge(reading).is_some_and(has_crease)
            };
            // Edges come first, and the rim's before all: nothing here can mend those.
            let rank = |reading: &&Reading| {
                let is_on_rim = edge(reading).map(|edge| self.links.twin(first + edge as u32) == NONE);
                (is_on_rim, reading.height.abs().to_bits())
            };
            if let Some(worst) = readings.iter().filter(is_at_fault).max_by_key(rank)
                && rank(&worst).0 != Some(true)
                && gauge::longest_squared(triangle) > (SHORTEST * tolerance).powi(2)
            {
                let half = first + edge(worst).unwrap_or(0) as u32;
                let (place, gap) = (gauge::at(triangle, worst.weights), worst.height.abs());
                let (corners, is_on_edge) = (self.links.triangle(half), edge(worst).is_some());
                faults.push(Fault { half, corners, is_on_edge, place, gap });
            }
        }
    }

    fn split(&mut self, fault: &Fault, is_forced: bool) -> bool {
        let &Fault { half, corners, is_on_edge, place, .. } = fault;
        let (twin, triangle) = (self.links.twin(half), self.corners(corners));
        let border = match is_on_edge {
            true => &[next(half), previous(half), next(twin), previous(twin)][..],
            false => &[half, next(half), previous(half)],
        };
        let parents: Vec<Triangle> =
            border.iter().map(|&half| self.corners(self.links.triangle(half))).collect();
        let facing = |triangle: &Triangle| gauge::area(triangle).normalize_or_zero();
        let up = parents.iter().map(facing).sum::<Vec3>().normalize_or_zero();
        let [a, b, _] = &triangle;
        let length = if is_on_edge {
            a.position.distance(b.position)
        } else {
            gauge::longest_squared(&triangle).sqrt()
        };
        let is_smooth =
            if is_on_edge { a.normal.dot(b.normal) > CREASE } else { gauge::is_gentle(&triangle) };

        let (nearest, worst) = (NEAREST * self.fineness.tolerance, least_soundness(&parents).min(0.0));
        let is_sound = |vertex: &Vertex| {
            let suits = |parent: &Triangle| {
                let child = [parent[0], parent[1], *vertex];
                // A tip may lean out over the triangle that cut it off.
                let is_on_overhang =
                    vertex.is_sharp() && !child.iter().all(Vertex::is_sharp) && soundness(&child) == 1.0;
                parent[0].position.distance(vertex.position) > nearest
                    && (is_forced
                        || is_on_overhang
                        || soundness(&child) > worst && facing(&child).dot(facing(parent)) > LEAN)
            };
            vertex.position.distance(place) < 4.0 * length
                && vertex.normal.dot(up) >= 0.0
                && parents.iter().all(suits)
        };
        let radius = (length / 6.0).min(self.fineness.spacing / 2.0);
        let on_crease =
            (!is_smooth).then(|| self.nearest_feature(place, up, radius)).flatten().filter(is_sound);
        let Some(vertex) = on_crease.or_else(|| self.projected(place, length).filter(is_sound)) else {
            return false;
        };
        border.iter().for_each(|&half| self.stirred[self.links.from(half) as usize] = true);
        let number = self.vertices.len() as u32;
        self.vertices.push(vertex);
        self.rim.push(false);
        self.stirred.push(true);
        if is_on_edge {
            self.links.split_edge(half, number)
        } else {
            self.links.split_face(half, number)
        }
        true
    }

    /// By Newton's method, in steps of at most `reach`.
    pub(super) fn projected(&mut self, mut point: Vec3, reach: f32) -> Option<Vertex> {
        for _ in 0..5 {
            let probe = self.gauge.sampler.probe(point);
            let height = probe.value / probe.slope();
            point -= probe.gradient / probe.slope() * height.clamp(-reach, reach);
            if height.abs() < NEAR_ENOUGH * self.fineness.tolerance {
                return Some(Vertex::smooth(point, probe));
            }
        }
        None
    }

    /// The crease or corner within about `radius` of a point, on the side of a sheet that faces `up`.
    fn nearest_feature(&mut self, mut point: Vec3, up: Vec3, mut radius: f32) -> Option<Vertex> {
        let tolerance = self.fineness.tolerance;
        let narrowing = (tolerance / 2.0 / radius).min(1.0).powf(1.0 / (NARROWINGS - 1) as f32);
        let (mut planes, mut slope) = (Vec::new(), 0.0);
        for _ in 0..NARROWINGS {
            let points = STENCIL.map(|way| [point + way * radius, point - way * radius]);
            planes.clear();
            slope = f32::MAX;
            for (probe, &place) in self.gauge.sampler.probes(points.as_flattened()).zip(points.as_flattened())
            {
                let normal = probe.gradient / probe.slope();
                if normal.dot(up) > OTHER_SIDE {
                    planes.push((normal, normal.dot(place - point) - probe.value / probe.slope()));
                    slope = probe.slope().min(slope);
                }
            }
            let is_smooth = planes.iter().all(|a| planes.iter().all(|b| a.0.dot(b.0) > SMOOTH));
            if is_smooth {
                return None;
            }
            point += nearest_to_all(&planes);
            radius *= narrowing;
        }
        let is_there = self.gauge.sampler.values(&[point])[0].abs() < NEAR_ENOUGH * tolerance * slope;
        is_there.then_some(Vertex { position: point, normal: Vec3::ZERO, slope })
    }
}

/// By least squares, for planes given by their normals and their distances from the origin.
fn nearest_to_all(planes: &[(Vec3, f32)]) -> Vec3 {
    let mut matrix = Mat3::from_diagonal(Vec3::splat(STIFFNESS * planes.len() as f32));
    for &(normal, _) in planes {
        matrix += Mat3::from_cols(normal * normal.x, normal * normal.y, normal * normal.z);
    }
    let inverse = matrix.inverse();
    (0..2).fold(Vec3::ZERO, |point, _| {
        point
            + inverse
                * planes.iter().map(|&(normal, offset)| normal * (offset - normal.dot(point))).sum::<Vec3>()
    })
}
