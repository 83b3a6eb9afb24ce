//! Opens the hairline necks that the grid missed, so that a pocket which is open in the layers stays open.
//!
//! A channel is only laid where the part is already within the tolerance of being empty.

use glam::{IVec3, UVec3, Vec3};
use rustc_hash::FxHashMap;
use trabec_infill::{Hole, Patch, Patches, Purpose};
use trabec_mesh::{Mesh, places};

use super::contour::Contour;

/// The longest channel, in cubes of the grid, and in how many steps it is checked.
const LONGEST: f32 = 8.0;
const STEPS: u32 = 16;
/// Each neck gets the shortest channel that is at least this many cubes long, for each of these. The very tips
/// of voids may cross themselves, and then the shortest of all opens into nothing.
const LEAST_LENGTHS: [f32; 2] = [0.0, 2.0];

/// For the voids of a closed `lattice` that are under `largest` in volume, and that no patch fills.
pub fn channels(
    lattice: &Mesh,
    contour: &Contour,
    patches: &Patches,
    largest: f32,
    leeway: f32,
) -> Vec<Hole> {
    let (reach, radius) = (LONGEST * contour.fineness.spacing, leeway / 2.0);
    let mut shells = lattice.shells();
    let mut volumes = FxHashMap::<u32, f64>::default();
    for (face, triangle) in lattice.triangles.iter().enumerate() {
        let [a, b, c] = lattice.corners(face).map(Vec3::as_dvec3);
        *volumes.entry(shells.find(triangle[0])).or_default() -= a.dot(b.cross(c)) / 6.0;
    }
    let sizes = f64::from(contour.fineness.spacing.powi(3))..f64::from(largest);
    let open = || (0..).zip(&lattice.vertices).filter(|(_, point)| patches.at(**point) != Patch::Filled);
    let square = |point: Vec3| (point / reach).floor().as_ivec3();
    let mut near = FxHashMap::<IVec3, Vec<u32>>::default();
    for (vertex, &point) in open().filter(|&(vertex, _)| sizes.contains(&volumes[&shells.find(vertex)])) {
        places(UVec3::splat(3))
            .for_each(|step| near.entry(square(point) + step.as_ivec3() - 1).or_default().push(vertex));
    }
    let mut pairs = LEAST_LENGTHS.map(|_| Vec::new());
    for (vertex, point) in open() {
        let others = near.get(&square(*point)).into_iter().flatten();
        let others = others.filter(|&&other| shells.find(other) != shells.find(vertex));
        let lengths = others.map(|&other| (point.distance(lattice.vertices[other as usize]), other));
        let lengths: Vec<_> = lengths.filter(|&(length, _)| length < reach).collect();
        for (pairs, least) in pairs.iter_mut().zip(LEAST_LENGTHS) {
            let long_enough =
                lengths.iter().filter(|(length, _)| *length >= least * contour.fineness.spacing);
            pairs.extend(long_enough.map(|&(length, other)| (length.to_bits(), vertex, other)).min());
        }
    }
    let mut channels = Vec::new();
    for mut pairs in pairs {
        pairs.sort_unstable();
        let mut joined = shells.clone();
        for (_, from, to) in pairs {
            let [outer, inner] = [from, to].map(|end| lattice.vertices[end as usize]);
            let path: Vec<Vec3> =
                (1..STEPS).map(|step| outer.lerp(inner, step as f32 / STEPS as f32)).collect();
            if joined.find(from) != joined.find(to)
                && contour.values(&path).iter().all(|&value| value > -radius)
            {
                joined.join(from, to);
                let channel = Hole { outer, inner, radius, purpose: Purpose::InnerVent };
                channels.extend((!channels.contains(&channel)).then_some(channel));
            }
        }
    }
    channels
}
