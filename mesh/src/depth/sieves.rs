//! Thinned-out copies of a model in which many bodies overlap.
//!
//! Cutting a face by every body that meets it would take quadratic time. But what lies within some of the
//! bodies lies within their union, so a few bury most of each face, and ever more see ever less of it.

use glam::{DVec3, Vec3};

use super::tree::{Ray, Tree};
use crate::{Cancelled, Mesh, Model, Progress};

/// Each sieve has this many times the bodies of the one before.
const GROWTH: usize = 3;
/// The first has about this many bodies where the overlap is deepest.
const FIRST_DEPTH: usize = 2;
const PROBES: usize = 256;

/// The thinnest comes first. Wherever one winds positively, so does `tree`, which holds the whole model.
pub fn sieves(model: &Model, tree: &Tree, progress: &Progress) -> Result<Vec<Tree>, Cancelled> {
    let probed = tree.packets().iter().step_by(tree.packets().len() / PROBES + 1);
    let centres = probed.filter_map(|packet| packet.triangles().next()).map(|[a, b, c]| (a + b + c) / 3.0);
    let deepest = centres.map(|centre| tree.winding(Ray::along(centre, Vec3::Z))).fold(0, i32::max) as usize;
    let count = (deepest / FIRST_DEPTH).checked_ilog(GROWTH).unwrap_or(0);
    if count == 0 {
        return Ok(Vec::new());
    }
    let mesh = &model.mesh;
    let ranks = ranks(mesh);
    let sieve = |power: u32| {
        let kept = |&face: &usize| ranks[mesh.triangles[face][0] as usize].is_multiple_of(GROWTH.pow(power));
        let faces: Vec<usize> = (0..mesh.triangles.len()).filter(kept).collect();
        let thins = faces.len() < mesh.triangles.len();
        thins.then(|| Tree::new(faces.len(), |face| mesh.corners(faces[face]), model.bounds, progress))
    };
    (1..=count).rev().filter_map(sieve).collect()
}

/// For each vertex, the number of its body from one up, or zero if no sieve may be without its shell.
fn ranks(mesh: &Mesh) -> Vec<usize> {
    let (shell_of, count) = mesh.shells().label();
    let mut sums = vec![(0.0, 0.0, DVec3::ZERO); count];
    for (face, triangle) in mesh.triangles.iter().enumerate() {
        let (volume, area, opening) = &mut sums[shell_of[triangle[0] as usize] as usize];
        let normal = mesh.area_vector(face);
        *volume += mesh.at(triangle[0]).dot(normal);
        *area += normal.length();
        *opening += normal;
    }
    // A cavity takes from the winding number, and a shell may be closed only by its neighbours.
    let is_body =
        |&(volume, area, opening): &(f64, f64, DVec3)| volume > 0.0 && opening.length() < 1e-9 * area;
    let mut bodies = 0;
    let rank = |sums| {
        bodies += usize::from(is_body(sums));
        if is_body(sums) { bodies } else { 0 }
    };
    let ranks: Vec<usize> = sums.iter().map(rank).collect();
    shell_of.iter().map(|&shell| ranks[shell as usize]).collect()
}
