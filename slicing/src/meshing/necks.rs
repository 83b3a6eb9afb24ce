//! Settles the necks that are about a pixel wide as the layers do, so that the mesh has the same pieces and voids.

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use trabec_infill::{Hole, Purpose};
use trabec_mesh::{Bounds, Cancelled, Mesh, Progress, Sets};

use super::pieces::{Fate, Shells};
use super::probing::nearest_on;
use super::scraps::Scraps;
use super::tools;
use crate::Print;

/// In pixels: the longest neck that is put back, and its radius.
pub const LONGEST: f32 = 10.0;
const RADIUS: f32 = 0.5;
/// A scrap of fewer pixels is where the very edge of a wedge breaks up among them, and the mesh does better.
const LEAST_SCRAP: u64 = 8;
/// Faces are passed over this many at a time.
const RUN: usize = 64;

/// What to add to a mesh and what to cut from it. Its dropped shells must be gone. A pixel's longest side is `pixel`.
pub fn mends(
    mesh: &Mesh,
    shells: &Shells,
    scraps: &Scraps,
    print: &Print,
    pixel: f32,
    progress: &Progress,
) -> Result<[Mesh; 2], Cancelled> {
    let mut bodies: [Mesh; 2] = Default::default();
    let spares_skin = |end: Vec3| print.solid().infill.wall() == 0.0 || print.is_behind_wall(end);
    for (is_solid, [outer, inner]) in bridges(mesh, shells, LONGEST * pixel, spares_skin, progress)? {
        let bridge = Hole { outer, inner, radius: RADIUS * pixel, purpose: Purpose::InnerVent };
        bodies[usize::from(!is_solid)].append(tools::capsule(&bridge, bridge.radius / 8.0));
    }
    for (is_solid, bounds) in severings(mesh, scraps, pixel) {
        bodies[usize::from(is_solid)].append(tools::block(bounds));
    }
    Ok(bodies)
}

/// The shortest lines that join every parted shell to a kept one, and whether each is to be solid.
/// A line from a void ends only where it `may_open`.
fn bridges(
    mesh: &Mesh,
    shells: &Shells,
    longest: f32,
    may_open: impl Fn(Vec3) -> bool + Sync,
    progress: &Progress,
) -> Result<Vec<(bool, [Vec3; 2])>, Cancelled> {
    let shell_of = |face: usize| shells.of(mesh.triangles[face][0]);
    let mut parted = FxHashMap::<usize, Vec<usize>>::default();
    for face in (0..mesh.triangles.len()).filter(|&face| shells.all[shell_of(face)].fate == Fate::Parted) {
        parted.entry(shell_of(face)).or_default().push(face);
    }
    if parted.is_empty() {
        return Ok(Vec::new());
    }
    let around = |run: &[[u32; 3]]| {
        Bounds::around(run.as_flattened().iter().map(|&corner| mesh.vertices[corner as usize]))
    };
    let runs: Vec<Bounds> = mesh.triangles.par_chunks(RUN).map(around).collect();
    let gaps = |(&shell, faces): (&usize, &Vec<usize>)| {
        let mut gaps = FxHashMap::<usize, (f32, [Vec3; 2])>::default();
        for run in faces.chunks(RUN).take_while(|_| progress.check().is_ok()) {
            let own: Vec<_> = run.iter().map(|&face| mesh.corners(face)).collect();
            let reach = Bounds::around(own.as_flattened().iter().copied()).grown(longest);
            let near = (0..runs.len()).filter(|&index| runs[index].overlaps(reach));
            let near = near.flat_map(|index| index * RUN..mesh.triangles.len().min((index + 1) * RUN));
            for other in near.filter(|&face| shell_of(face) != shell) {
                let corners = mesh.corners(other);
                let gap = gaps.entry(shell_of(other)).or_insert((longest, [Vec3::ZERO; 2]));
                let reach = Bounds::around(corners).grown(gap.0);
                for &own in own.iter().filter(|&&own| reach.overlaps(Bounds::around(own))) {
                    let lines = [
                        own.map(|end| [end, nearest_on(corners, end)]),
                        corners.map(|end| [nearest_on(own, end), end]),
                    ];
                    for &line @ [from, to] in lines.as_flattened() {
                        if from.distance(to) < gap.0 && (shells.all[shell].volume > 0.0 || may_open(to)) {
                            *gap = (from.distance(to), line);
                        }
                    }
                }
            }
        }
        gaps.into_iter()
            .filter(|(_, gap)| gap.0 < longest)
            .map(move |(other, (length, line))| ((length.to_bits(), shell, other), line))
    };
    let mut gaps: Vec<_> = parted.par_iter().flat_map_iter(gaps).collect();
    progress.check()?;
    // A bridge that is longer than the shell is wide would be a greater error than its loss.
    gaps.retain(|&((_, shell, _), [from, to])| {
        f64::from(from.distance(to)).powi(3) < shells.all[shell].volume.abs()
    });
    gaps.sort_unstable_by_key(|gap| gap.0);

    // Kept shells start as one, since they are never to be joined to each other.
    let mut joined = Sets::new(shells.all.len() + 1);
    let set = |shell: usize| if shells.all[shell].fate == Fate::Kept { 0 } else { shell as u32 + 1 };
    gaps.retain(|&((_, shell, other), _)| {
        let is_new = joined.find(set(shell)) != joined.find(set(other));
        joined.join(set(shell), set(other));
        is_new
    });
    Ok(gaps.into_iter().map(|((_, shell, _), line)| (shells.all[shell].volume > 0.0, line)).collect())
}

/// Boxes over the necks by which scraps still hang on to the mesh, and whether each scrap is solid.
fn severings(mesh: &Mesh, scraps: &Scraps, pixel: f32) -> Vec<(bool, Bounds)> {
    if scraps.all.iter().all(|scrap| scrap.pixels < LEAST_SCRAP) {
        return Vec::new();
    }
    let within: Vec<_> = mesh.vertices.par_iter().map(|&point| scraps.at(point, scraps.growth)).collect();
    let (mut hangs, mut necks) = (vec![false; scraps.all.len()], vec![Vec::new(); scraps.all.len()]);
    for (face, triangle) in mesh.triangles.iter().enumerate() {
        let owners = triangle.map(|corner| within[corner as usize]);
        for (owner, point) in owners.into_iter().zip(mesh.corners(face)) {
            let Some(scrap) = owner else { continue };
            hangs[scrap] |= scraps.at(point, pixel / 2.0) == owner;
            if owners != [owner; 3] {
                necks[scrap].push(Bounds::around(mesh.corners(face)).grown(LONGEST * pixel));
            }
        }
    }
    let hanging = scraps
        .all
        .iter()
        .zip(&necks)
        .zip(hangs)
        .filter(|&((scrap, _), hangs)| hangs && scrap.pixels >= LEAST_SCRAP);
    let mut boxes = Vec::new();
    for ((scrap, necks), _) in hanging {
        let at_neck = scrap.boxes.iter().filter(|&&bounds| necks.iter().any(|neck| neck.overlaps(bounds)));
        boxes.extend(at_neck.map(|bounds| {
            (scrap.is_solid, Bounds { min: bounds.min - scraps.cut, max: bounds.max + scraps.cut })
        }));
    }
    boxes
}
