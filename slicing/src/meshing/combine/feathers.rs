//! Refines the lattice where a body's surface is about to cut it to a feather edge.
//!
//! An error in one side of a wedge moves its edge by that error over the sine of its angle.

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use trabec_mesh::{Bounds, Cancelled, Mesh, Progress};

use super::Bodies;
use super::search::RUN;
use crate::meshing::contour::Contour;
use crate::meshing::links::edge;

/// Each round halves edges, and so quarters their error.
const ROUNDS: usize = 3;
/// No wedge is taken to have a smaller sine.
const THINNEST: f32 = 1.0 / 8.0;
/// A point is moved only along a gradient that agrees with its face's normal by this cosine.
const AGREEING: f32 = 0.7;
/// Faces are looked up this many at a time.
const BATCH: usize = 256 * RUN;

/// What a face that errs too much asks for.
struct Remedy {
    face: u32,
    corners: [Option<Vec3>; 3],
    middles: [Option<Vec3>; 3],
}

impl Bodies {
    /// `tolerance` is for the edges of wedges. The lattice itself is already within it.
    pub fn sharpen(
        &self,
        lattice: &mut Mesh,
        contour: &Contour,
        tolerance: f32,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let mut due: Vec<u32> = (0..lattice.triangles.len() as u32).collect();
        for _ in 0..ROUNDS {
            let remedies = |faces: &[u32]| {
                progress
                    .check()
                    .map(|()| remedies(lattice, contour, &self.wedges(lattice, faces, tolerance), tolerance))
            };
            let remedies = due.par_chunks(BATCH).map(remedies).collect::<Result<Vec<_>, _>>()?;
            let mut middles = FxHashMap::default();
            for remedy in remedies.into_iter().flatten() {
                let corners = lattice.triangles[remedy.face as usize];
                for i in 0..3 {
                    let vertex = &mut lattice.vertices[corners[i] as usize];
                    *vertex = remedy.corners[i].unwrap_or(*vertex);
                    if let Some(middle) = remedy.middles[i] {
                        middles.entry(edge(corners[i], corners[(i + 1) % 3])).or_insert_with(|| {
                            lattice.vertices.push(middle);
                            lattice.vertices.len() as u32 - 1
                        });
                    }
                }
            }
            due = split(lattice, &middles);
        }
        Ok(())
    }

    /// Those of some faces that form an acute wedge with a body, and the sine of the sharpest.
    fn wedges(&self, lattice: &Mesh, faces: &[u32], reach: f32) -> Vec<(u32, f32)> {
        let (mut near, mut wedges) = (Vec::new(), Vec::new());
        let straddles = |corners: [Vec3; 3], origin: Vec3, normal: Vec3| {
            let heights = Vec3::from(corners.map(|corner| normal.dot(corner - origin)));
            heights.min_element() < reach && heights.max_element() > -reach
        };
        let is_near = |run: &&[u32]| {
            let whole = Bounds::around(run.iter().flat_map(|&face| lattice.corners(face as usize)));
            self.tree.meets(whole.grown(reach), |face| self.mesh.corners(face as usize))
        };
        for &face in faces.chunks(RUN).filter(is_near).flatten() {
            let own = lattice.corners(face as usize);
            self.tree.find(Bounds::around(own).grown(reach), &mut near);
            let (up, mut cosine) = (normal(own), 0.0);
            for &body in &near {
                let other = self.mesh.corners(body as usize);
                // What a cutter leaves is in front of it.
                let outwards = normal(other) * if body < self.ends[1][1] { 1.0 } else { -1.0 };
                if up.dot(outwards) < cosine
                    && straddles(own, other[0], outwards)
                    && straddles(other, own[0], up)
                {
                    cosine = up.dot(outwards);
                }
            }
            wedges.extend((cosine < 0.0).then(|| (face, (1.0 - cosine * cosine).sqrt().max(THINNEST))));
        }
        wedges
    }
}

fn remedies(lattice: &Mesh, contour: &Contour, wedges: &[(u32, f32)], tolerance: f32) -> Vec<Remedy> {
    let places = |&(face, _): &(u32, f32)| {
        let [a, b, c] = lattice.corners(face as usize);
        [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)]
    };
    let points: Vec<Vec3> = wedges.iter().flat_map(places).collect();
    let probes = contour.probes(&points);
    let remedy = |(index, &(face, sine)): (usize, &(u32, f32))| {
        let (points, probes) = (&points[6 * index..], &probes[6 * index..]);
        let (up, allowed) = (normal(lattice.corners(face as usize)), sine * tolerance);
        let heights: [f32; 6] = std::array::from_fn(|i| probes[i].value / probes[i].slope());
        let landing = |i: usize| {
            let way = probes[i].gradient / probes[i].slope();
            (heights[i].abs() < 2.0 * tolerance && way.dot(up) > AGREEING)
                .then(|| points[i] - way * heights[i])
        };
        // The sag that an edge is left with once its ends are on the surface.
        let sag = |i: usize| (heights[i + 3] - (heights[i] + heights[(i + 1) % 3]) / 2.0).abs();
        heights.iter().any(|height| height.abs() > allowed).then(|| Remedy {
            face,
            corners: [0, 1, 2].map(landing),
            middles: [0, 1, 2].map(|i| landing(i + 3).filter(|_| sag(i) > allowed)),
        })
    };
    wedges.iter().enumerate().filter_map(remedy).collect()
}

/// Cuts every face at those of its edges that have a middle. Returns the faces that this makes.
fn split(mesh: &mut Mesh, middles: &FxHashMap<[u32; 2], u32>) -> Vec<u32> {
    let (mut is_end, mut made, mut parts) = (vec![false; mesh.vertices.len()], Vec::new(), Vec::new());
    middles.keys().flatten().for_each(|&end| is_end[end as usize] = true);
    for face in 0..mesh.triangles.len() {
        if mesh.triangles[face].iter().filter(|&&corner| is_end[corner as usize]).count() < 2 {
            continue;
        }
        parts.push(face);
        while let Some(part) = parts.pop() {
            let ([a, b, c], position) = (mesh.triangles[part], |corner: u32| mesh.vertices[corner as usize]);
            let cuts = [[a, b, c], [b, c, a], [c, a, b]]
                .into_iter()
                .filter_map(|turn| Some((turn, *middles.get(&edge(turn[0], turn[1]))?)));
            match cuts.max_by_key(|&([a, b, _], _)| position(a).distance_squared(position(b)).to_bits()) {
                Some(([a, b, c], middle)) => {
                    mesh.triangles[part] = [a, middle, c];
                    parts.extend([part, mesh.triangles.len()]);
                    mesh.triangles.push([middle, b, c]);
                }
                None => made.push(part as u32),
            }
        }
    }
    made
}

fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}
