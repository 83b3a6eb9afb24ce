//! Moves vertices off the surface so that triangles err on both sides of it.
//!
//! With its vertices on the surface, a strut a millimetre wide would lose 3% of its volume.

use glam::Vec3;
use rayon::prelude::*;
use trabec_mesh::{Cancelled, Mesh, Progress};

use super::{Contour, Skin, gauge};

const BATCH: usize = 128;
const ROUND: usize = 1 << 16;

/// What the triangles round a vertex ask of it.
#[derive(Clone, Copy)]
struct Pull {
    /// The sum of their areas along their normals.
    area: Vec3,
    /// The sum of their areas times their mean heights.
    excess: f32,
    /// How far it may move in and out before one of them leaves the tolerance.
    room: [f32; 2],
}

impl Contour<'_> {
    pub(super) fn balanced(&self, skin: Skin, progress: &Progress) -> Result<Mesh, Cancelled> {
        let tolerance = self.fineness.tolerance;
        let mut pulls =
            vec![Pull { area: Vec3::ZERO, excess: 0.0, room: [tolerance; 2] }; skin.vertices.len()];
        for round in skin.triangles.chunks(ROUND) {
            progress.check()?;
            let measure = |gauge: &mut gauge::Gauge, batch: &[[u32; 3]]| {
                let triangles: Vec<_> = batch.iter().map(|&triangle| self.corners(&skin, triangle)).collect();
                let readings = gauge.measure(&triangles).chunk_by(|a, b| a.triangle == b.triangle);
                let pull = |(readings, triangle): (&[gauge::Reading], _)| {
                    let heights = || readings.iter().map(|reading| reading.height);
                    let (area, mean) = (gauge::area(triangle), mean_height(readings));
                    let room = [heights().fold(0.0, f32::min), -heights().fold(0.0, f32::max)];
                    Pull { area, excess: mean * area.length(), room: room.map(|used| tolerance + used) }
                };
                readings.zip(&triangles).map(pull).collect::<Vec<_>>()
            };
            let measured: Vec<_> = round.par_chunks(BATCH).map_init(|| self.gauge(), measure).collect();
            for (triangle, pull) in round.iter().zip(measured.iter().flatten()) {
                for &corner in triangle {
                    let sum = &mut pulls[corner as usize];
                    let room = [0, 1].map(|side| sum.room[side].min(pull.room[side]).max(0.0));
                    *sum = Pull { area: sum.area + pull.area, excess: sum.excess + pull.excess, room };
                }
            }
        }
        let moved = |(vertex, pull): (&super::Vertex, &Pull)| {
            let (normal, area) = pull.area.normalize_and_length();
            vertex.position + normal * (-pull.excess / area.max(1e-20)).clamp(-pull.room[0], pull.room[1])
        };
        Ok(Mesh {
            vertices: skin.vertices.iter().zip(&pulls).map(moved).collect(),
            triangles: skin.triangles,
        })
    }
}

/// Of one triangle. Over a quadratic surface it is the mean of the heights at the middles of its edges.
fn mean_height(readings: &[gauge::Reading]) -> f32 {
    let (mut heights, mut arches) = (Vec3::ZERO, Vec3::ZERO);
    for (reading, edge) in readings.iter().filter_map(|reading| Some((reading, reading.edge()?))) {
        heights[edge] += reading.height;
        arches[edge] += 4.0 * reading.weights[edge] * (1.0 - reading.weights[edge]);
    }
    (heights / arches).element_sum() / 3.0
}
