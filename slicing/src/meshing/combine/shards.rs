//! The triangles into which cut faces break, gathered into the regions that the cuts enclose.

use glam::{DVec2, I64Vec2};
use rayon::prelude::*;
use trabec_mesh::Progress;

use super::cuts::Cuts;
use super::plane::{CORNERS, ONE, is_line, triangulate, turn};
use super::{Role, Scene, Setback, Tie};
use crate::meshing::links::{Links, NONE, next, previous};

const BATCH: usize = 256;

pub struct Shard {
    pub face: u32,
    pub corners: [u32; 3],
    pub region: u32,
}

/// A point well within a region: the weights of its face's last two corners, and its shard's share of it.
pub struct Sample {
    pub face: u32,
    pub weights: DVec2,
    pub share: f64,
}

#[derive(Default)]
pub struct Shards {
    pub all: Vec<Shard>,
    /// One for each region.
    pub samples: Vec<Sample>,
    /// The region behind a cutting face, the one in front, and that face's role.
    pub borders: Vec<(u32, u32, Role)>,
    /// The pieces of the faces' own edges, each with its lower end first, and their regions.
    pub edges: Vec<([u32; 2], u32)>,
    /// For each face of the scene.
    pub is_cut: Vec<bool>,
    /// For each vertex of the scene: whether a cut ends there, so that it belongs to no one region.
    pub pinched: Vec<bool>,
}

impl Shards {
    pub fn new(scene: &Scene, cuts: &Cuts, progress: &Progress) -> Result<Self, Setback> {
        let (mut is_cut, mut pinched) =
            (vec![false; scene.mesh.triangles.len()], vec![false; scene.mesh.vertices.len()]);
        cuts.pinches().for_each(|vertex| pinched[vertex as usize] = true);
        let mut faces: Vec<_> =
            cuts.by_face.chunk_by(|a, b| a.0 == b.0).map(|on_face| (on_face[0].0, on_face)).collect();
        faces.iter().for_each(|&(face, _)| is_cut[face as usize] = true);
        let [_, bodies] = scene.bodies();
        for face in bodies.filter(|&face| scene.triangle(face).iter().any(|&corner| pinched[corner as usize]))
        {
            if !std::mem::replace(&mut is_cut[face as usize], true) {
                faces.push((face, &[]));
            }
        }
        let batches = faces.par_chunks(BATCH).map(|faces| {
            progress.check()?;
            let mut batch = Self::default();
            faces.iter().try_for_each(|&(face, on_face)| batch.add(scene, cuts, face, on_face))?;
            Ok(batch)
        });
        let mut shards = Self { is_cut, pinched, ..Self::default() };
        for batch in batches.collect::<Result<Vec<_>, Setback>>()? {
            let first = shards.samples.len() as u32;
            shards
                .all
                .extend(batch.all.into_iter().map(|shard| Shard { region: first + shard.region, ..shard }));
            shards.samples.extend(batch.samples);
            shards.borders.extend(
                batch.borders.iter().map(|&(behind, front, role)| (first + behind, first + front, role)),
            );
            shards.edges.extend(batch.edges.iter().map(|&(edge, region)| (edge, first + region)));
        }
        Ok(shards)
    }

    fn add(&mut self, scene: &Scene, cuts: &Cuts, face: u32, on_face: &[(u32, u32)]) -> Result<(), Tie> {
        let (mut points, mut pieces) = (Vec::<(u32, I64Vec2)>::new(), Vec::new());
        for &(_, segment) in on_face {
            let (first, (cutter, runs_forward)) = (points.len(), cuts.cutter(face, segment));
            points.extend(cuts.line(scene, face, segment));
            let piece = |pair: &[(u32, _)]| {
                if runs_forward { [pair[0].0, pair[1].0] } else { [pair[1].0, pair[0].0] }
            };
            pieces.extend(points[first..].windows(2).map(|pair| (piece(pair), scene.role(cutter))));
        }
        let corners = scene.triangle(face);
        points.retain(|point| !corners.contains(&point.0));
        points.sort_by_key(|point| point.0);
        points.dedup_by_key(|point| point.0);
        let local = |vertex: u32| {
            let corner = corners.iter().position(|&corner| corner == vertex);
            corner.unwrap_or_else(|| 3 + points.partition_point(|point| point.0 < vertex)) as u32
        };
        pieces.iter_mut().for_each(|piece| piece.0 = piece.0.map(local));
        let mut lines: Vec<_> = pieces.iter().map(|&([a, b], _)| [a.min(b), a.max(b)]).collect();
        lines.sort_unstable();
        let (vertices, places): (Vec<_>, Vec<_>) = corners.into_iter().zip(CORNERS).chain(points).unzip();

        let links = triangulate(scene.mesh.corners(face as usize), &places, &lines)?;
        let regions = self.flood(face, &links, &lines, &places);
        let region = |half: u32| regions.get(half as usize / 3).copied().ok_or(Tie);
        for ([from, to], role) in pieces {
            let half = links.between(from, to).ok_or(Tie)?;
            self.borders.push((region(half)?, region(links.twin(half))?, role));
        }
        for (half, &region) in links.faces().zip(&regions) {
            let corners = links.triangle(half).map(|corner| vertices[corner as usize]);
            self.all.push(Shard { face, corners, region });
            for edge in (0..3).filter(|&edge| links.twin(half + edge as u32) == NONE) {
                let (a, b) = (corners[edge], corners[(edge + 1) % 3]);
                self.edges.push(([a.min(b), a.max(b)], region));
            }
        }
        Ok(())
    }

    /// Each triangle's region.
    fn flood(&mut self, face: u32, links: &Links, lines: &[[u32; 2]], places: &[I64Vec2]) -> Vec<u32> {
        let (mut regions, mut front) = (vec![NONE; links.halves() as usize / 3], Vec::new());
        for first in links.faces() {
            let (region, mut sample) =
                (self.samples.len() as u32, Sample { face, weights: DVec2::ZERO, share: 0.0 });
            front.push(first);
            while let Some(half) = front.pop() {
                if half != NONE && regions[half as usize / 3] == NONE {
                    regions[half as usize / 3] = region;
                    let [a, b, c] = links.triangle(half).map(|corner| places[corner as usize]);
                    let share = turn(a, b, c) as f64 / (ONE as f64).powi(2);
                    if share > sample.share {
                        sample = Sample { face, weights: (a + b + c).as_dvec2() / (3.0 * ONE as f64), share };
                    }
                    let is_open = |&half: &u32| !is_line(lines, links.from(half), links.to(half));
                    front.extend(
                        [half, next(half), previous(half)]
                            .into_iter()
                            .filter(is_open)
                            .map(|half| links.twin(half)),
                    );
                }
            }
            self.samples.extend((sample.share > 0.0).then_some(sample));
        }
        regions
    }
}
