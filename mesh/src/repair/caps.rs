//! Caps for holes. A flat hole gets a flat cap of its own outline, and where one such hole lies
//! within another, as at the open end of a tube, the two share a ring-shaped cap.

use glam::{DVec2, DVec3, Vec3};

use super::boxes::{BoxTree, holds};
use super::drape::{Corner, drape};
use crate::Bounds;
use crate::polygon::{area_vector, sides, triangulate};

/// Warp, as a share of a rim's width, under which it is flat to within rounding.
const FLAT: f64 = 1e-3;
/// The same for a rim that is ragged, like the base of a scan, but still lies about a plane.
const RAGGED: f64 = 0.05;
/// A short rim is better draped, since each corner of it is a corner of the model.
const FEWEST_RAGGED_CORNERS: usize = 16;

pub struct Cap {
    rim: Vec<u32>,
    pub triangles: Vec<[u32; 3]>,
    centre: DVec3,
    pub normal: DVec3,
    /// As seen along the normal.
    area: f64,
    /// The rim's root-mean-square distance from its plane.
    pub warp: f64,
    pub is_level: bool,
}

impl Cap {
    /// Each corner is a vertex, with the normal of the face beyond the side that leaves it.
    pub fn new(corners: impl Iterator<Item = (u32, DVec3)>, vertices: &[Vec3]) -> Self {
        let at = |vertex: u32| vertices[vertex as usize].as_dvec3();
        let corners: Vec<_> =
            corners.map(|(vertex, beyond)| Corner { vertex, at: at(vertex), beyond }).collect();
        let rim: Vec<u32> = corners.iter().map(|corner| corner.vertex).collect();
        let count = rim.len() as f64;
        let centre = corners.iter().map(|corner| corner.at).sum::<DVec3>() / count;
        let (normal, area) = (area_vector(&rim, at) / 2.0).normalize_and_length();
        let warp = (corners.iter().map(|corner| (corner.at - centre).dot(normal).powi(2)).sum::<f64>()
            / count)
            .sqrt();
        let is_level = warp < area.sqrt() * if rim.len() < FEWEST_RAGGED_CORNERS { FLAT } else { RAGGED };
        let triangles = if is_level && rim.len() > 3 { triangulate(&[&rim], at) } else { drape(corners) };
        Self { rim, triangles, centre, normal, area, warp, is_level }
    }

    pub fn reverse(&mut self) {
        self.rim.reverse();
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self.normal = -self.normal;
    }

    /// How far from this cap's plane another may lie and still be level with it.
    fn slack(&self) -> f64 {
        3.0 * self.warp + FLAT * self.area.sqrt()
    }

    fn surrounds(&self, other: &Self, vertices: &[Vec3]) -> bool {
        let offset = |vertex: u32| vertices[vertex as usize].as_dvec3() - self.centre;
        let level = |&vertex: &u32| offset(vertex).dot(self.normal).abs() < self.slack() + other.slack();
        let (u, v) = self.normal.any_orthonormal_pair();
        let flat = |vertex: u32| DVec2::new(offset(vertex).dot(u), offset(vertex).dot(v));
        let within = |&vertex: &u32| {
            let passes_right = |side: &[u32; 2]| {
                let [a, b] = side.map(|end| flat(end) - flat(vertex));
                (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(b) > 0.0) == (b.y > 0.0)
            };
            sides(&self.rim).filter(passes_right).count() % 2 == 1
        };
        self.area > other.area
            && other.rim.iter().all(level)
            && other.rim.iter().step_by(other.rim.len().div_ceil(4)).all(within)
    }
}

/// The triangles of all the caps, which must by now face as their shells do. Two discs would wind to
/// zero where they overlap, but would leave a membrane there, as thick as their rounding or warp.
pub fn into_triangles(caps: Vec<Cap>, vertices: &[Vec3]) -> Vec<[u32; 3]> {
    let bounds = |cap: &Cap| Bounds::around(cap.rim.iter().map(|&vertex| vertices[vertex as usize]));
    let widened = |cap: &Cap| bounds(cap).grown(cap.slack() as f32);
    let mut level: Vec<usize> = (0..caps.len()).filter(|&cap| caps[cap].is_level).collect();
    let tree = BoxTree::new(level.iter().map(|&cap| (widened(&caps[cap]), cap as u32)));

    // Largest first, so that an island in a hole finds that the hole is one.
    level.sort_by(|&a, &b| caps[b].area.total_cmp(&caps[a].area));
    let mut rings: Vec<Vec<&[u32]>> = caps.iter().map(|cap| vec![&cap.rim[..]]).collect();
    for index in level {
        let (inner, extent) = (&caps[index], bounds(&caps[index]));
        let mut nearest: Option<usize> = None;
        let consider = |outer: u32| {
            let cap = &caps[outer as usize];
            if nearest.is_none_or(|nearest| cap.area < caps[nearest].area) && cap.surrounds(inner, vertices) {
                nearest = Some(outer as usize);
            }
        };
        tree.search(|bounds| holds(bounds, &extent, inner.slack() as f32), consider);
        let is_outline =
            |&outer: &usize| !rings[outer].is_empty() && caps[outer].normal.dot(inner.normal) < 0.0;
        if let Some(outer) = nearest.filter(is_outline) {
            rings[outer].push(&inner.rim);
            rings[index].clear();
        }
    }
    let fill = |(cap, rings): (&Cap, &Vec<&[u32]>)| match rings.len() {
        0 => Vec::new(),
        1 => cap.triangles.clone(),
        _ => triangulate(rings, |vertex| vertices[vertex as usize].as_dvec3()),
    };
    caps.iter().zip(&rings).flat_map(fill).collect()
}
