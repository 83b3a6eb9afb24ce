//! Finds the pairs of triangles that cross, by halving space until few of the bodies' faces share a box.

use glam::Vec3;
use rayon::prelude::*;
use trabec_mesh::{Bounds, Progress};

use super::crossing::{Face, Segment};
use super::exact::Exact;
use super::{Scene, Setback};
use crate::meshing::links::NONE;
use crate::meshing::probing::touches;

const FEW: usize = 24;
/// A split may add to the pairs to be tested this many times on the way down, as it must for long faces.
const PATIENCE: u32 = 3;
/// The lattice's faces are looked up this many at a time, and a step of progress is this many lookups.
const RUN: usize = 32;
const STEP: usize = 512;

enum Node {
    Leaf(Vec<u32>),
    Split { axis: usize, at: f32, halves: Box<[Node; 2]> },
}

pub struct Tree {
    root: Node,
    /// Of the bodies' faces, with room for their growth.
    bounds: Vec<Bounds>,
    first: u32,
    margin: f32,
}

impl Tree {
    pub fn new(scene: &Scene) -> Self {
        let ([_, faces], margin) = (scene.bodies(), 3.0 * scene.growth);
        let bounds =
            faces.clone().map(|face| Bounds::around(scene.mesh.corners(face as usize)).grown(margin));
        let mut tree =
            Self { root: Node::Leaf(Vec::new()), bounds: bounds.collect(), first: faces.start, margin };
        let whole = tree.bounds.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        tree.root = tree.node(scene, whole, faces.collect(), PATIENCE);
        tree
    }

    fn bounds_of(&self, face: u32) -> Bounds {
        self.bounds[(face - self.first) as usize]
    }

    fn node(&self, scene: &Scene, room: Bounds, faces: Vec<u32>, patience: u32) -> Node {
        if faces.len() <= FEW {
            return Node::Leaf(faces);
        }
        let used = faces.iter().map(|&face| self.bounds_of(face)).fold(Bounds::EMPTY, Bounds::union);
        let room = Bounds { min: room.min.max(used.min), max: room.max.min(used.max) };
        let split = |axis: usize| {
            // Off the middle, where a symmetrical model has vertices.
            let at = room.min[axis] + 0.487 * room.size()[axis];
            let mut rooms = [room; 2];
            (rooms[0].max[axis], rooms[1].min[axis]) = (at, at);
            let halves = rooms.map(|room| {
                let is_within = |&face: &u32| {
                    let bounds = self.bounds_of(face);
                    let is_clear = bounds.min[axis] > at || bounds.max[axis] < at;
                    bounds.overlaps(room)
                        && (is_clear || touches(scene.mesh.corners(face as usize), room.grown(self.margin)))
                };
                (room, faces.iter().copied().filter(is_within).collect::<Vec<_>>())
            });
            (halves.iter().map(|half| half.1.len().pow(2)).sum::<usize>(), axis, at, halves)
        };
        let (longest, pairs) = (room.size().max_position(), faces.len().pow(2) * 9 / 10);
        let mut best = split(longest);
        for axis in [1, 2].map(|step| (longest + step) % 3) {
            if best.0 >= pairs {
                best = std::cmp::min_by_key(best, split(axis), |split| split.0);
            }
        }
        let (after, axis, at, [low, high]) = best;
        if after >= pairs && (patience == 0 || faces.len() < 4 * FEW) {
            return Node::Leaf(faces);
        }
        let half = |(room, faces)| self.node(scene, room, faces, patience - u32::from(after >= pairs));
        Node::Split { axis, at, halves: Box::new(rayon::join(|| half(low), || half(high)).into()) }
    }

    /// In the order of their faces.
    pub fn segments(&self, exact: &Exact, progress: &Progress) -> Result<Vec<Segment>, Setback> {
        let mut leaves = Vec::new();
        self.root.visit(Bounds { min: Vec3::MIN, max: Vec3::MAX }, &mut |faces| leaves.push(faces));
        let lattice = &exact.scene.mesh.triangles[..self.first as usize];
        progress.begin("Trimming the mesh", leaves.len().div_ceil(STEP) + lattice.len().div_ceil(RUN * STEP));
        let of_lattice = lattice.par_chunks(RUN * STEP).enumerate().map(|(step, faces)| {
            let (mut found, mut near) = (Vec::new(), Vec::new());
            for (run, first) in faces.chunks(RUN).zip((step * RUN * STEP..).step_by(RUN)) {
                self.cross_lattice(exact, first as u32, run, &mut near, &mut found)?;
            }
            Ok(progress.step().map(|()| found)?)
        });
        let of_bodies = leaves.par_chunks(STEP).map(|leaves| {
            let mut found = Vec::new();
            leaves.iter().try_for_each(|faces| self.cross_bodies(exact, faces, &mut found, progress))?;
            Ok(progress.step().map(|()| found)?)
        });
        let found = of_lattice.chain(of_bodies).collect::<Result<Vec<_>, Setback>>()?;
        let mut segments: Vec<Segment> = found.into_iter().flatten().collect();
        segments.sort_unstable_by_key(|segment| segment.faces);
        segments.dedup_by_key(|segment| segment.faces);
        Ok(segments)
    }

    fn cross_bodies(
        &self,
        exact: &Exact,
        faces: &[u32],
        found: &mut Vec<Segment>,
        progress: &Progress,
    ) -> Result<(), Setback> {
        // Faces go together by the largest plain fan that they are in, within which no pair need be tried.
        let entry = |&face: &u32| {
            let fans = exact.scene.triangle(face).map(|corner| (exact.plain_fan(corner), corner));
            let plain = fans.map(|(count, corner)| if count > 0 { corner } else { NONE });
            let hub = fans
                .into_iter()
                .max()
                .filter(|&(count, _)| count > 0)
                .map_or((1, face), |(_, corner)| (0, corner));
            (hub, self.bounds_of(face), plain, Face::new(exact, face))
        };
        let mut faces: Vec<_> = faces.iter().map(entry).collect();
        faces.sort_by_key(|entry| entry.0);
        let mut later = &faces[..];
        for fan in faces.chunk_by(|a, b| a.0 == b.0) {
            later = &later[fan.len()..];
            for (_, bounds, plain, face) in fan {
                progress.check()?;
                let shares_fan =
                    |others: &[u32; 3]| plain.iter().any(|corner| *corner != NONE && others.contains(corner));
                for (.., other) in
                    later.iter().filter(|other| bounds.overlaps(other.1) && !shares_fan(&other.2))
                {
                    found.extend(if face.number < other.number {
                        face.crossing(other)
                    } else {
                        other.crossing(face)
                    }?);
                }
            }
        }
        Ok(())
    }

    fn cross_lattice(
        &self,
        exact: &Exact,
        first: u32,
        run: &[[u32; 3]],
        near: &mut Vec<u32>,
        found: &mut Vec<Segment>,
    ) -> Result<(), Setback> {
        let mesh = &exact.scene.mesh;
        let around =
            |corners: &[u32]| Bounds::around(corners.iter().map(|&corner| mesh.vertices[corner as usize]));
        let whole = around(run.as_flattened());
        near.clear();
        self.root.visit(whole, &mut |faces| {
            near.extend(faces.iter().filter(|&&face| whole.overlaps(self.bounds_of(face))))
        });
        near.sort_unstable();
        near.dedup();
        near.retain(|&face| touches(mesh.corners(face as usize), whole.grown(self.margin)));
        for (corners, number) in run.iter().zip(first..).take_while(|_| !near.is_empty()) {
            let (bounds, mut face) = (around(corners), None);
            for &other in near.iter().filter(|&&other| bounds.overlaps(self.bounds_of(other))) {
                found.extend(
                    face.get_or_insert_with(|| Face::new(exact, number))
                        .crossing(&Face::new(exact, other))?,
                );
            }
        }
        Ok(())
    }
}

impl Node {
    fn visit<'a>(&'a self, bounds: Bounds, each: &mut impl FnMut(&'a [u32])) {
        match self {
            Self::Leaf(faces) => each(faces),
            Self::Split { axis, at, halves } => {
                for (half, is_reached) in
                    halves.iter().zip([bounds.min[*axis] <= *at, bounds.max[*axis] >= *at])
                {
                    if is_reached {
                        half.visit(bounds, each);
                    }
                }
            }
        }
    }
}
