//! Finds the faces of the union: what is left when those with material on both sides are taken away.
//!
//! Cutting every triangle by every other would be slow, and most meshes have nothing to cut. So a
//! small leaf of the tree is judged by one probe, and is cut only where it meets a leaf that was judged
//! differently. An overlap that is smaller than a leaf on both bodies may be missed, which leaves the
//! wall thicker there.

use rayon::prelude::*;

use super::pieces::{Exposure, Face};
use super::skin::Bodies;
use super::tree::{Packet, Triangle};
use crate::{Cancelled, Progress};

/// A leaf wider than this share of the model's size is always cut.
const SMALL_LEAF: f32 = 0.025;

struct Leaf {
    exposure: Exposure,
    /// Whether it was cut, rather than judged by a probe.
    exact: bool,
    /// What remains of it, if it is partly exposed.
    pieces: Vec<Triangle>,
}

/// `None` if every triangle is wholly exposed.
pub fn exposed_faces(
    bodies: &Bodies,
    size: f32,
    progress: &Progress,
) -> Result<Option<Vec<Triangle>>, Cancelled> {
    let packets = bodies.tree.packets();
    let judge = |packet: &Packet| match packet.bounds().size().max_element() > SMALL_LEAF * size {
        true => cut(bodies, packet, progress),
        false => progress.check().map(|()| probe(bodies, packet)),
    };
    let mut leaves = packets.par_iter().map(judge).collect::<Result<Vec<_>, _>>()?;

    let mut changed: Vec<_> = (0..leaves.len()).filter(|&i| leaves[i].exposure != Exposure::Whole).collect();
    if changed.is_empty() {
        return Ok(None);
    }
    while !changed.is_empty() {
        let mut doubtful: Vec<_> =
            changed.par_iter().flat_map_iter(|&i| doubts(bodies, &leaves, i)).collect();
        doubtful.sort_unstable();
        doubtful.dedup();
        let results: Vec<_> = doubtful.par_iter().map(|&i| cut(bodies, &packets[i], progress)).collect();
        changed.clear();
        for (i, leaf) in doubtful.into_iter().zip(results) {
            let before = std::mem::replace(&mut leaves[i], leaf?);
            changed.extend((before.exposure != leaves[i].exposure).then_some(i));
        }
    }

    let mut faces = Vec::new();
    for (leaf, packet) in leaves.into_iter().zip(packets) {
        match leaf.exposure {
            Exposure::Whole => faces.extend(packet.triangles()),
            _ => faces.extend(leaf.pieces),
        }
    }
    Ok(Some(faces))
}

/// The leaves, this one among them, that have yet to be cut though a neighbour disagrees with them.
fn doubts(bodies: &Bodies, leaves: &[Leaf], leaf: usize) -> Vec<usize> {
    let mut doubtful = Vec::new();
    let reach = bodies.tree.packets()[leaf].enclosure().grown(2.0 * bodies.contact);
    bodies.tree.for_each_leaf(&reach, &mut |other| {
        if leaves[other].exposure != leaves[leaf].exposure {
            doubtful.extend([leaf, other].into_iter().filter(|&i| !leaves[i].exact));
        }
    });
    doubtful
}

fn probe(bodies: &Bodies, packet: &Packet) -> Leaf {
    let face = packet.triangles().find_map(|triangle| Face::new(bodies, triangle));
    let buried = face.is_some_and(|face| face.is_buried());
    Leaf {
        exposure: if buried { Exposure::Buried } else { Exposure::Whole },
        exact: false,
        pieces: Vec::new(),
    }
}

fn cut(bodies: &Bodies, packet: &Packet, progress: &Progress) -> Result<Leaf, Cancelled> {
    let mut pieces = Vec::new();
    let mut exposure = None;
    for face in packet.triangles().filter_map(|triangle| Face::new(bodies, triangle)) {
        progress.check()?;
        let next = face.add_exposed(&mut pieces);
        exposure = Some(if exposure.is_none_or(|so_far| so_far == next) { next } else { Exposure::Partial });
    }
    let exposure = exposure.unwrap_or(Exposure::Buried);
    if exposure == Exposure::Whole {
        pieces = Vec::new();
    }
    Ok(Leaf { exposure, exact: true, pieces })
}
