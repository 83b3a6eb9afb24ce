//! Sorts the shells of a mesh by what the layers make of them.
//!
//! The layers are tidied pixel by pixel, and a mesh may part where pixels still touch. So no shell is judged
//! by a rule of its own: it is looked up among what the layers kept and what they scrapped.

use std::ops::Range;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use trabec_mesh::Mesh;

use super::probing::for_faces_above;
use super::scraps::Scraps;
use crate::{Print, SOLID_FROM};

/// A shell is a scrap if this share of its area lies on scraps. The rest may be feather edges, which have no pixels.
const SCRAPPED: f64 = 0.25;
/// A shell that is not known otherwise is looked for in the layers at this many places.
const PROBES: u32 = 7;
/// In millimetres: keeps a ray from the centre of a pixel off the edges of a model with round numbers.
const ASIDE: DVec3 = DVec3::new(1.31e-5, 0.77e-5, 0.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Dropped,
    /// The layers have it, but as a part of something else.
    Parted,
}

pub struct Shell {
    /// Negative for a void.
    pub volume: f64,
    area: f64,
    pub fate: Fate,
}

#[derive(Clone, Default)]
struct Tally {
    volume: f64,
    area: f64,
    /// The area that lies on scraps.
    scrapped: f64,
    has_model: bool,
}

pub struct Shells {
    pub all: Vec<Shell>,
    of_vertex: Vec<u32>,
}

impl Shells {
    /// A shell that is thinner than `speck` is an accident of meshing, unless it has some of the `model`'s vertices.
    pub fn new(mesh: &Mesh, model: Range<u32>, speck: f32, print: &Print, scraps: &Scraps) -> Self {
        let (labels, count) = mesh.shells().label();
        let (mut numbers, mut tallies) = (vec![u32::MAX; count], Vec::<Tally>::new());
        for (face, triangle) in mesh.triangles.iter().enumerate() {
            let number = &mut numbers[labels[triangle[0] as usize] as usize];
            if *number == u32::MAX {
                *number = tallies.len() as u32;
                tallies.push(Tally::default());
            }
            let (tally, [a, b, c]) = (&mut tallies[*number as usize], mesh.corners(face).map(Vec3::as_dvec3));
            let normal = (b - a).cross(c - a);
            tally.volume += a.dot(normal) / 6.0;
            tally.area += normal.length() / 2.0;
            tally.has_model |= triangle.iter().any(|corner| model.contains(corner));
        }
        let of_vertex: Vec<u32> = labels.into_iter().map(|label| numbers[label as usize]).collect();
        let largest = tallies.iter().map(|tally| tally.volume).fold(f64::MIN_POSITIVE, f64::max);
        for (face, triangle) in mesh.triangles.iter().enumerate().take_while(|_| !scraps.all.is_empty()) {
            let (tally, [a, b, c]) =
                (&mut tallies[of_vertex[triangle[0] as usize] as usize], mesh.corners(face));
            if tally.volume != largest && scraps.at((a + b + c) / 3.0, scraps.growth).is_some() {
                tally.scrapped += f64::from((b - a).cross(c - a).length()) / 2.0;
            }
        }

        let shell = |&Tally { volume, area, scrapped, has_model }: &Tally| {
            let (size, speck) = (volume.abs(), f64::from(speck));
            let is_speck = size < (2.0 * speck).powi(3) || !has_model && 2.0 * size < speck * area;
            let fate = match print.tidied.kept {
                _ if volume == largest => Fate::Kept,
                _ if is_speck || scrapped > SCRAPPED * area => Fate::Dropped,
                Some(_) => Fate::Parted,
                None => Fate::Kept,
            };
            Shell { volume, area, fate }
        };
        let mut shells = Self { all: tallies.iter().map(shell).collect(), of_vertex };
        if shells.all.iter().any(|shell| shell.fate != Fate::Kept) {
            shells.keep_round(mesh, print.tidied.kept.as_deref().unwrap_or_default());
            shells.drop_unseen(mesh, print);
        }
        shells
    }

    fn keep_round(&mut self, mesh: &Mesh, points: &[Vec3]) {
        let points: Vec<_> = points.iter().map(|point| point.as_dvec3() + ASIDE).collect();
        let corners = |face: u32| mesh.corners(face as usize).map(Vec3::as_dvec3);
        let mut windings = FxHashMap::<_, i32>::default();
        for_faces_above(&points, 0..mesh.triangles.len() as u32, corners, |point, face, sign| {
            *windings.entry((point, self.of(mesh.triangles[face as usize][0]))).or_default() += sign;
        });
        for ((_, shell), _) in windings.into_iter().filter(|&(_, winding)| winding != 0) {
            self.all[shell].fate = Fate::Kept;
        }
    }

    /// A thin piece or void may lie between two layers, and so be neither kept nor scrapped.
    fn drop_unseen(&mut self, mesh: &Mesh, print: &Print) {
        let (mut passed, mut probes) = (vec![0.0; self.all.len()], Vec::new());
        for (face, triangle) in mesh.triangles.iter().enumerate() {
            let index = self.of(triangle[0]);
            let Shell { volume, area, fate: Fate::Parted } = self.all[index] else { continue };
            let [a, b, c] = mesh.corners(face).map(Vec3::as_dvec3);
            let (normal, size) = (b - a).cross(c - a).normalize_and_length();
            // Half its mean thickness deep, and spread evenly by area.
            let (point, before) = ((a + b + c) / 3.0 - normal * (volume / area), passed[index]);
            passed[index] += size / 2.0 / area * f64::from(PROBES);
            let count = (passed[index].round() - f64::round(before)) as u32;
            probes.extend((count > 0).then(|| (print.heights().layer_at(point.z), point, index, count)));
        }
        probes.sort_unstable_by_key(|probe| probe.0);
        let look = |probes: &[(usize, DVec3, usize, u32)]| {
            let layer = print.layer(probes[0].0);
            let is_seen = |&&(_, point, index, _): &&(usize, DVec3, usize, u32)| {
                let pixel = print.raster().to_image(point.truncate()).as_uvec2();
                (layer.grey_at(pixel.x, pixel.y) >= SOLID_FROM) == (self.all[index].volume > 0.0)
            };
            probes.iter().filter(is_seen).map(|&(.., index, count)| (index, count)).collect::<Vec<_>>()
        };
        let mut seen = vec![0; self.all.len()];
        for (index, count) in probes.par_chunk_by(|a, b| a.0 == b.0).flat_map_iter(look).collect::<Vec<_>>() {
            seen[index] += count;
        }
        for (shell, _) in self
            .all
            .iter_mut()
            .zip(seen)
            .filter(|(shell, seen)| shell.fate == Fate::Parted && 3 * seen < PROBES)
        {
            shell.fate = Fate::Dropped;
        }
    }

    /// For a vertex that some triangle has.
    pub fn of(&self, vertex: u32) -> usize {
        self.of_vertex[vertex as usize] as usize
    }

    pub fn retain(&self, mesh: &mut Mesh, stays: impl Fn(&Shell) -> bool) {
        if !self.all.iter().all(&stays) {
            mesh.triangles.retain(|triangle| stays(&self.all[self.of(triangle[0])]));
        }
    }
}
