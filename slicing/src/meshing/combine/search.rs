//! Finds the pairs of triangles that cross.

use rayon::prelude::*;
use trabec_mesh::{Bounds, Progress};

use super::Setback;
use super::crossing::{Face, Segment};
use super::exact::Exact;
use crate::meshing::links::NONE;

/// The lattice's faces are looked up this many at a time, and a step of progress is this many lookups.
pub const RUN: usize = 32;
const STEP: usize = 512;

/// A face of a body, among those that share its box.
struct Entry {
    face: Face,
    bounds: Bounds,
    /// Its corners whose fans are plain, or [`NONE`]. No two faces of such a fan cross.
    plain: [u32; 3],
    /// The corner with the largest of those fans, if there is one.
    hub: Option<u32>,
}

/// In the order of their faces.
pub fn segments(exact: &Exact, progress: &Progress) -> Result<Vec<Segment>, Setback> {
    let (leaves, [_, bodies]) = (exact.scene.tree.leaves(), exact.scene.bodies());
    let lattice = &exact.scene.mesh.triangles[..bodies.start as usize];
    progress.begin("Trimming the mesh", leaves.len().div_ceil(STEP) + lattice.len().div_ceil(RUN * STEP));
    let of_lattice = lattice.par_chunks(RUN * STEP).enumerate().map(|(step, faces)| {
        let (mut found, mut near) = (Vec::new(), Vec::new());
        for (run, first) in faces.chunks(RUN).zip((step * RUN * STEP..).step_by(RUN)) {
            cross_lattice(exact, first as u32, run, &mut near, &mut found)?;
        }
        Ok(progress.step().map(|()| found)?)
    });
    let of_bodies = leaves.par_chunks(STEP).map(|leaves| {
        let mut found = Vec::new();
        leaves.iter().try_for_each(|faces| cross_bodies(exact, faces, &mut found, progress))?;
        Ok(progress.step().map(|()| found)?)
    });
    let found = of_lattice.chain(of_bodies).collect::<Result<Vec<_>, Setback>>()?;
    let mut segments: Vec<Segment> = found.into_iter().flatten().collect();
    segments.par_sort_unstable_by_key(|segment| segment.faces);
    segments.dedup_by_key(|segment| segment.faces);
    Ok(segments)
}

fn cross_bodies(
    exact: &Exact,
    leaf: &[u32],
    found: &mut Vec<Segment>,
    progress: &Progress,
) -> Result<(), Setback> {
    let [_, bodies] = exact.scene.bodies();
    let entry = |&own: &u32| {
        let fans = exact.scene.triangle(bodies.start + own).map(|corner| (exact.plain_fan(corner), corner));
        Entry {
            face: Face::new(exact, bodies.start + own),
            bounds: exact.scene.tree.bounds[own as usize],
            plain: fans.map(|(count, corner)| if count > 0 { corner } else { NONE }),
            hub: fans.into_iter().max().filter(|&(count, _)| count > 0).map(|(_, corner)| corner),
        }
    };
    let mut entries: Vec<_> = leaf.iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.hub);
    let mut later = &entries[..];
    for fan in entries.chunk_by(|a, b| a.hub.is_some() && a.hub == b.hub) {
        later = &later[fan.len()..];
        for Entry { face, bounds, plain, .. } in fan {
            progress.check()?;
            let shares_fan =
                |other: &Entry| plain.iter().any(|corner| *corner != NONE && other.plain.contains(corner));
            for Entry { face: other, .. } in
                later.iter().filter(|other| bounds.overlaps(other.bounds) && !shares_fan(other))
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
    exact: &Exact,
    first: u32,
    run: &[[u32; 3]],
    near: &mut Vec<u32>,
    found: &mut Vec<Segment>,
) -> Result<(), Setback> {
    let (mesh, tree, [_, bodies]) = (&exact.scene.mesh, &exact.scene.tree, exact.scene.bodies());
    let around =
        |corners: &[u32]| Bounds::around(corners.iter().map(|&corner| mesh.vertices[corner as usize]));
    if !tree.meets(around(run.as_flattened()), |own| mesh.corners((bodies.start + own) as usize)) {
        return Ok(());
    }
    for (corners, number) in run.iter().zip(first..) {
        tree.find(around(corners), near);
        let mut face = None;
        for &own in &*near {
            let other = Face::new(exact, bodies.start + own);
            found.extend(face.get_or_insert_with(|| Face::new(exact, number)).crossing(&other)?);
        }
    }
    Ok(())
}
