//! From the faces that cutting keeps to a manifold with the same pieces and voids as the layers.

use std::num::Wrapping;

use glam::DVec2;
use rayon::prelude::*;
use trabec_mesh::{FillRule, Mesh, Progress};

use super::combine::{Bodies, Combined, Scene};
use super::manifold::Mending;
use super::pieces::{Fate, Shells};
use super::scraps::Scraps;
use super::slivers::width;
use super::{MeshError, necks, tools};
use crate::Print;

/// In tolerances: how far the surface may move to be rid of a vertex that cutting made.
const FLAT: f32 = 0.05;

/// Narrower triangles than `least` are slivers.
pub fn finished(
    combined: Combined,
    print: &Print,
    tolerance: f32,
    least: f32,
    progress: &Progress,
) -> Result<Mesh, MeshError> {
    let (own, mut mesh) = (combined.model_vertices.clone(), mended(combined, least, FLAT * tolerance));
    let sides = DVec2::from(print.raster().model_axes(print.raster().pixel_size().to_array()));
    let sides = sides.extend(print.heights().thickness).as_vec3();
    let (pixel, scraps) = (sides.max_element(), Scraps::new(&print.tidied.scraps, sides, tolerance));
    let sorted = |mesh: &mut Mesh| {
        progress.begin("Finishing the mesh", 1);
        let shells = Shells::new(mesh, own.clone(), tolerance / 2.0, print, &scraps);
        shells.retain(mesh, |shell| shell.fate != Fate::Dropped);
        shells
    };
    let mut shells = sorted(&mut mesh);
    let [fillers, cutters] = necks::mends(&mesh, &shells, &scraps, print, pixel, progress)?;
    if fillers.triangles.len() + cutters.triangles.len() > 0 {
        // The mesh stands in for the lattice, in a model that holds everything.
        let room = tools::block(print.solid().model.bounds.grown(2.0 * scraps.growth));
        let scene = Scene::new(
            mesh,
            Bodies::new([room, fillers, cutters], least / 2.0, progress)?,
            FillRule::Nonzero,
        );
        let combined = scene.combine(|points| vec![1.0; points.len()], progress)?;
        mesh = mended(Combined { model_vertices: own.clone(), ..combined }, least, least / 4.0);
        shells = sorted(&mut mesh);
    }
    let crumb = f64::from(necks::LONGEST * pixel).powi(3);
    shells.retain(&mut mesh, |shell| shell.fate != Fate::Parted || shell.volume.abs() > crumb);
    if is_closed(&mesh) { Ok(mesh) } else { Err(MeshError::Tangled) }
}

/// A manifold without slivers.
fn mended(Combined { mut mesh, mut suspects, model_vertices }: Combined, least: f32, flat: f32) -> Mesh {
    for face in (0..mesh.triangles.len()).filter(|&face| width(mesh.corners(face)) < least) {
        mesh.triangles[face].into_iter().for_each(|corner| suspects[corner as usize] = true);
    }
    let is_suspect = |triangle: &[u32; 3]| triangle.iter().any(|&corner| suspects[corner as usize]);
    Mending::parted(&mut mesh, is_suspect, least).without_slivers(model_vertices, flat).finish();
    mesh
}

/// Whether every edge has its opposite: a sum of hashes in which each cancels the other.
fn is_closed(mesh: &Mesh) -> bool {
    let hash = |from: u32, to: u32| {
        let edge = (u64::from(from) << 32 | u64::from(to)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (edge ^ edge >> 29).wrapping_mul(edge | 1)
    };
    let excess = |&[a, b, c]: &[u32; 3]| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| Wrapping(hash(from, to)) - Wrapping(hash(to, from)))
    };
    mesh.triangles.par_iter().flat_map_iter(excess).sum::<Wrapping<u64>>().0 == 0
}
