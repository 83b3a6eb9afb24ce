//! Joins surfaces that were meshed apart. Two polygons round one curve share few corners or none, and
//! lie too far apart to weld. A strip of triangles between them closes the gap and moves nothing.

use glam::DVec3;

use super::boxes::{BoxTree, holds};
use super::edges::{Edges, ends};
use super::measures::Measures;
use super::surface::Surface;
use crate::Bounds;
use crate::polygon::area_vector;
use crate::sets::Sets;

/// Shorter rims are loose faces, or holes that a cap suits better.
const FEWEST_CORNERS: usize = 6;
/// A gap is narrow if its strip has under this share of the area that two caps would have.
const NARROW: f64 = 0.06;
/// How far two rims' boxes may differ, as a share of the diagonal.
const ALIGNED: f32 = 0.05;
/// Of the rims with much the same box, only so many are tried.
const MOST_TRIED: usize = 8;

/// Bridges each pair of rims that run side by side in opposite directions, and counts the pairs.
pub fn bridge(surface: &mut Surface, edges: &Edges) -> usize {
    let ((rims, faces), vertices) = (rims(surface, edges), &surface.mesh.vertices);
    if rims.len() < 2 {
        return 0;
    }
    let at = |vertex: u32| surface.mesh.at(vertex);
    let mut sets = Sets::new(surface.faces());
    for (half, other) in edges.all().filter_map(|half| Some((half, edges.partner(half)?))) {
        sets.join(half / 3, other / 3);
    }
    let (patch_of, count) = sets.label();
    let patches = Measures::of_groups(surface, &patch_of, count, DVec3::ZERO);
    let patch = |rim: usize| patch_of[faces[rim]] as usize;
    let boxes: Vec<Bounds> =
        rims.iter().map(|rim| Bounds::around(rim.iter().map(|&vertex| vertices[vertex as usize]))).collect();
    let areas: Vec<DVec3> = rims.iter().map(|rim| area_vector(rim, at)).collect();
    // Indexed by a corner, since the boxes of a stack of rings would all hold one another.
    let tree = BoxTree::new(boxes.iter().map(|bounds| Bounds::around([bounds.min])).zip(0..));

    let (mut joined, mut strips) = (vec![false; rims.len()], Vec::new());
    for (index, rim) in rims.iter().enumerate() {
        if joined[index] {
            continue;
        }
        let (bounds, mut near) = (boxes[index], Vec::new());
        let (corner, margin) = (Bounds::around([bounds.min]), ALIGNED * bounds.size().length());
        let consider = |other: u32| {
            let (other, theirs) = (other as usize, boxes[other as usize]);
            let offset = theirs.min.distance(bounds.min) + theirs.max.distance(bounds.max);
            if !joined[other] && offset < 2.0 * margin && areas[other].dot(areas[index]) < 0.0 {
                near.push((offset.to_bits(), other));
            }
        };
        tree.search(|held| holds(held, &corner, margin), consider);
        near.sort_unstable();
        let narrow = |&(_, other): &(u32, usize)| {
            let strip = strip(rim, &rims[other], at);
            let area: f64 = strip.iter().map(|triangle| area_vector(triangle, at).length()).sum();
            // Between the two rims of a narrow band, a strip would only be its back. `area` is doubled.
            let is_back = patch(index) == patch(other) && patches[patch(index)].area < area;
            (!is_back && area < NARROW * (areas[index].length() + areas[other].length()))
                .then_some((other, strip))
        };
        if let Some((other, strip)) = near.iter().take(MOST_TRIED).find_map(narrow) {
            (joined[index], joined[other]) = (true, true);
            strips.push(strip);
        }
    }
    // The file has no say in which way these face.
    strips.iter().flatten().for_each(|&triangle| surface.push(triangle, 0));
    strips.len()
}

/// The loops of open edges, each in the direction that most of its faces give it. They are followed
/// through the faces, so that two rims which touch at a corner stay two. With each comes a face on it.
fn rims(surface: &Surface, edges: &Edges) -> (Vec<Vec<u32>>, Vec<usize>) {
    let mesh = &surface.mesh;
    // The other side of a face at one of its corners.
    let beside =
        |half: u32, corner: u32| half / 3 * 3 + (half + 1 + u32::from(ends(mesh, half)[0] == corner)) % 3;
    let mut seen = vec![false; 3 * surface.faces()];
    let mut follow = |start: u32| {
        let (mut half, mut corner, mut rim, mut votes) = (start, ends(mesh, start)[0], Vec::new(), 0_i64);
        while !std::mem::replace(&mut seen[half as usize], true) {
            let ([from, to], vote) = (ends(mesh, half), i64::from(surface.vote_at(half).signum()));
            rim.push(corner);
            (corner, votes) = if from == corner { (to, votes + vote) } else { (from, votes - vote) };
            half = beside(half, corner);
            while !edges.is_open(half) {
                half = beside(edges.partner(half)?, corner);
            }
        }
        if votes < 0 {
            rim.reverse();
        }
        (half == start && rim.len() >= FEWEST_CORNERS).then_some((rim, start as usize / 3))
    };
    edges.open().into_iter().filter_map(&mut follow).unzip()
}

/// Walks along one rim and back along the other, always taking the step with the shorter rung.
fn strip(one: &[u32], other: &[u32], at: impl Fn(u32) -> DVec3) -> Vec<[u32; 3]> {
    let apart = |a: u32, b: u32| at(a).distance_squared(at(b));
    let nearest = (0..other.len()).min_by_key(|&j| apart(one[0], other[j]).to_bits()).unwrap_or(0);
    let (a, b) =
        (|i: usize| one[i % one.len()], |j: usize| other[(nearest + 2 * other.len() - j) % other.len()]);
    let (mut i, mut j, mut triangles) = (0, 0, Vec::new());
    while i < one.len() || j < other.len() {
        if j == other.len() || (i < one.len() && apart(a(i + 1), b(j)) < apart(a(i), b(j + 1))) {
            triangles.push([a(i + 1), a(i), b(j)]);
            i += 1;
        } else {
            triangles.push([b(j), b(j + 1), a(i)]);
            j += 1;
        }
    }
    triangles
}
