//! The volume, area and extent of each group of faces.

use glam::DVec3;
use rayon::prelude::*;

use super::surface::Surface;
use crate::mesh::CHUNK;
use crate::{Bounds, Mesh};

/// A chunk keeps a sum for every group, so it has at least this many faces for each.
const FACES_PER_SUM: usize = 64;

#[derive(Clone, Copy)]
pub struct Measures {
    pub volume: f64,
    pub area: f64,
    /// The area that faces as the file has it, less the area that does not.
    pub agreement: f64,
    pub bounds: Bounds,
}

impl Measures {
    pub const NOTHING: Self = Self { volume: 0.0, area: 0.0, agreement: 0.0, bounds: Bounds::EMPTY };

    /// Volumes are of the cones from `centre` to the faces.
    pub fn of_groups(surface: &Surface, of_face: &[u32], count: usize, centre: DVec3) -> Vec<Self> {
        let length = CHUNK.max(FACES_PER_SUM * count);
        let measure = |(chunk, of_face): (usize, &[u32])| {
            let (mut all, mut face) = (vec![Self::NOTHING; count], chunk * length);
            for run in of_face.chunk_by(|a, b| a == b) {
                let (mut sum, faces) = (all[run[0] as usize], face..face + run.len());
                for (&triangle, &vote) in
                    surface.mesh.triangles[faces.clone()].iter().zip(&surface.votes[faces])
                {
                    sum.add(&surface.mesh, triangle, vote, centre);
                }
                (all[run[0] as usize], face) = (sum, face + run.len());
            }
            all
        };
        let chunks: Vec<Vec<Self>> = of_face.par_chunks(length).enumerate().map(measure).collect();
        let add = |all: Vec<Self>, chunk| all.into_iter().zip(chunk).map(|(a, b)| a.plus(b)).collect();
        chunks.into_iter().reduce(add).unwrap_or_default()
    }

    #[inline(always)]
    pub fn add(&mut self, mesh: &Mesh, triangle: [u32; 3], vote: i8, centre: DVec3) {
        let [a, b, c] = triangle.map(|vertex| mesh.vertices[vertex as usize]);
        let normal = (b.as_dvec3() - a.as_dvec3()).cross(c.as_dvec3() - a.as_dvec3());
        let area = normal.length() / 2.0;
        *self = self.plus(Self {
            volume: (a.as_dvec3() - centre).dot(normal) * (1.0 / 6.0),
            area,
            agreement: area * f64::from(vote.signum()),
            bounds: Bounds { min: a.min(b).min(c), max: a.max(b).max(c) },
        });
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self {
            volume: self.volume + other.volume,
            area: self.area + other.area,
            agreement: self.agreement + other.agreement,
            bounds: self.bounds.union(other.bounds),
        }
    }
}
