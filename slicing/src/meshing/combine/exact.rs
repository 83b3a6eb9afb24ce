//! The scene's vertices as large whole numbers, each shaken a little, so that no test is a draw.
//!
//! These only decide what crosses what. The mesh itself keeps the true positions.

use std::ops::Range;

use glam::{DVec3, I64Vec3, Vec3};
use trabec_mesh::{Bounds, Sets};

use super::Scene;

/// With coordinates under this, the volume of any four points fits in 128 bits.
const RANGE: f64 = (1_u64 << 39) as f64;
const JITTER_BITS: u32 = 14;
/// A direction that no normal is likely to have.
const SKEW: DVec3 = DVec3::new(0.271, 0.573, 0.774);

pub struct Exact<'a> {
    pub scene: &'a Scene,
    scale: f64,
    seed: u64,
    /// The vertices of all but the lattice, grown.
    bodies: Vec<I64Vec3>,
    /// For each of those: how many faces it has if no two of them can cross, and otherwise zero.
    fans: Vec<u32>,
}

impl<'a> Exact<'a> {
    pub fn new(scene: &'a Scene, seed: u64) -> Self {
        let Bounds { min, max } = scene.mesh.bounds();
        let scale = RANGE / f64::from(min.abs().max(max.abs()).max_element() + 2.0 * scene.growth);
        let mut exact = Self { scene, scale, seed, bodies: Vec::new(), fans: Vec::new() };
        let [Range { start, end }, faces] = scene.bodies();
        let (mut normals, mut shells) =
            (vec![Vec3::ZERO; (end - start) as usize], Sets::new((end - start) as usize));
        for face in faces {
            let (numbers, corners) = (scene.triangle(face), scene.mesh.corners(face as usize));
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
            for i in 0..3 {
                let [left, right] =
                    [1, 2].map(|step| (corners[(i + step) % 3] - corners[i]).normalize_or(Vec3::X));
                normals[(numbers[i] - start) as usize] += normal * left.angle_between(right);
                shells.join(numbers[0] - start, numbers[i] - start);
            }
        }
        let grown = |(vertex, normal): (u32, Vec3)| {
            // Faces of two bodies that lie in one plane part by more than their jitter.
            let share = 1.0 + (f64::from(shells.find(vertex - start)) * 0.618_033_988_749_895).fract() as f32;
            exact.shaken(vertex, (normal.normalize_or_zero() * scene.growth * share).as_dvec3())
        };
        exact.bodies = (start..end).zip(normals.iter().copied()).map(grown).collect();
        exact.fans = exact.plain_fans(&normals);
        exact
    }

    /// The faces round a vertex cannot cross if, seen along its normal, they all face up and go round once.
    fn plain_fans(&self, normals: &[Vec3]) -> Vec<u32> {
        let [Range { start, .. }, faces] = self.scene.bodies();
        let mut fans = vec![(0, 0, true); normals.len()];
        for face in faces {
            let (numbers, corners) = (self.scene.triangle(face), self.corners(face));
            for i in 0..3 {
                let index = (numbers[i] - start) as usize;
                let (up, (count, rounds, faces_up)) = (normals[index].as_dvec3(), &mut fans[index]);
                let [from, to] = [1, 2].map(|step| (corners[(i + step) % 3] - corners[i]).as_dvec3());
                let across = up.cross(SKEW);
                *count += 1;
                *rounds += u32::from(from.dot(across) < 0.0 && to.dot(across) >= 0.0);
                *faces_up &= from.cross(to).dot(up)
                    > 1e-9 * (from.length_squared() + to.length_squared()) * up.abs().element_sum();
            }
        }
        fans.into_iter()
            .map(|(count, rounds, faces_up)| if faces_up && rounds == 1 { count } else { 0 })
            .collect()
    }

    /// Whether no two of the faces at a vertex of the bodies can cross, as their number, or else zero.
    #[inline]
    pub fn plain_fan(&self, vertex: u32) -> u32 {
        self.fans[(vertex - self.scene.ends[0][0]) as usize]
    }

    #[inline]
    fn shaken(&self, vertex: u32, shift: DVec3) -> I64Vec3 {
        let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = mix(mix(mix(u64::from(vertex) + (self.seed << 32))));
        let jitter = [0, 1, 2].map(|axis| (bits << (axis * JITTER_BITS)) as i64 >> (64 - JITTER_BITS));
        ((self.scene.mesh.vertices[vertex as usize].as_dvec3() + shift) * self.scale).as_i64vec3()
            + I64Vec3::from(jitter)
    }

    #[inline]
    pub fn point(&self, vertex: u32) -> I64Vec3 {
        match vertex.checked_sub(self.scene.ends[0][0]) {
            Some(index) => self.bodies[index as usize],
            None => self.shaken(vertex, DVec3::ZERO),
        }
    }

    #[inline]
    pub fn corners(&self, face: u32) -> [I64Vec3; 3] {
        self.scene.triangle(face).map(|corner| self.point(corner))
    }
}

pub struct Plane {
    origin: I64Vec3,
    normal: [i128; 3],
}

impl Plane {
    #[inline]
    pub fn through([a, b, c]: [I64Vec3; 3]) -> Self {
        let [u, v] = [b - a, c - a].map(|side| side.to_array().map(i128::from));
        Self {
            origin: a,
            normal: [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]],
        }
    }

    /// Positive in front, in proportion to the distance.
    #[inline]
    pub fn height(&self, point: I64Vec3) -> i128 {
        let offset = point - self.origin;
        (0..3).map(|axis| self.normal[axis] * i128::from(offset[axis])).sum()
    }
}
