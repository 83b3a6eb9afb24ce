//! Turns closed shells the right way out.
//!
//! A shell faces outward unless it lies wholly within a solid one and the file has it the other way
//! round from that one: then it is a cavity. Only that relation is trusted, so a hollow model that is
//! inside out as a whole stays hollow.

use glam::DVec3;

use super::Repairs;
use super::caps::{self, Cap};
use super::nesting;
use super::surface::Surface;
use crate::{Bounds, Mesh};

/// Faces in shells that their caps close, each shell's faces agreeing in direction.
#[derive(Default)]
pub struct Shells {
    pub surface: Surface,
    pub of_face: Vec<u32>,
    pub count: usize,
    pub caps: Vec<(u32, Cap)>,
}

#[derive(Clone, Copy)]
pub struct Measures {
    pub volume: f64,
    pub area: f64,
    /// The area that faces as the file has it, less the area that does not.
    pub agreement: f64,
    pub bounds: Bounds,
}

impl Measures {
    pub const NOTHING: Self = Self { volume: 0.0, area: 0.0, agreement: 0.0, bounds: Bounds::EMPTY };

    /// Volumes are of the cones from `centre` to the faces.
    pub fn of_groups(surface: &Surface, of_face: &[u32], count: usize, centre: DVec3) -> Vec<Self> {
        let mut all = vec![Self::NOTHING; count];
        let mut faces = surface.mesh.triangles.iter().zip(&surface.votes);
        for run in of_face.chunk_by(|a, b| a == b) {
            let mut sum = all[run[0] as usize];
            faces
                .by_ref()
                .take(run.len())
                .for_each(|(&triangle, &vote)| sum.add(&surface.mesh, triangle, vote, centre));
            all[run[0] as usize] = sum;
        }
        all
    }

    #[inline(always)]
    pub fn add(&mut self, mesh: &Mesh, triangle: [u32; 3], vote: i8, centre: DVec3) {
        let [a, b, c] = triangle.map(|vertex| mesh.vertices[vertex as usize]);
        self.bounds = self.bounds.union(Bounds { min: a.min(b).min(c), max: a.max(b).max(c) });
        let normal = (b.as_dvec3() - a.as_dvec3()).cross(c.as_dvec3() - a.as_dvec3());
        let area = normal.length() / 2.0;
        self.volume += (a.as_dvec3() - centre).dot(normal) * (1.0 / 6.0);
        self.area += area;
        self.agreement += area * f64::from(vote.signum());
    }
}

impl Shells {
    /// `grain` is the rounding error of a coordinate.
    pub fn finish(self, grain: f32, repairs: &mut Repairs) -> Surface {
        let Self { mut surface, mut of_face, count, mut caps } = self;
        let own_faces = surface.faces();
        for (shell, cap) in &caps {
            cap.triangles.iter().for_each(|&triangle| surface.push(triangle, 0));
            of_face.resize(surface.faces(), *shell);
        }
        let shells = Measures::of_groups(&surface, &of_face, count, surface.mesh.vertices[0].as_dvec3());
        // Two sheets back to back are closed, but no thicker than rounding.
        let encloses = |shell: &Measures| {
            let rounding =
                f64::from(shell.bounds.min.abs().max(shell.bounds.max.abs()).max_element() * f32::EPSILON);
            shell.volume.abs() > shell.area * rounding / 2.0
        };
        let mut largest_first: Vec<usize> = (0..count).filter(|&shell| encloses(&shells[shell])).collect();
        largest_first.sort_by(|&a, &b| shells[b].volume.abs().total_cmp(&shells[a].volume.abs()));
        let parents = nesting::parents(&surface.mesh, &of_face, own_faces, &shells, &largest_first, grain);

        // The sign that each shell's volume should have, or zero to drop it.
        let mut signs = vec![0.0; count];
        let filed = |shell: usize| shells[shell].agreement * shells[shell].volume;
        for shell in largest_first {
            let solid_parent = parents[shell].filter(|&parent| signs[parent] > 0.0);
            let is_cavity = solid_parent.is_some_and(|parent| filed(parent) * filed(shell) < 0.0);
            repairs.inner_bodies += usize::from(solid_parent.is_some() && !is_cavity);
            signs[shell] = if is_cavity { -1.0 } else { 1.0 };
        }

        let turn = |shell: u32| signs[shell as usize] * shells[shell as usize].volume;
        for (face, &shell) in of_face[..own_faces].iter().enumerate() {
            if turn(shell) < 0.0 {
                surface.flip(face);
            }
        }
        if !caps.is_empty() || signs.contains(&0.0) {
            surface.retain(|face, _| face < own_faces && turn(of_face[face]) != 0.0);
            repairs.stray_faces += own_faces - surface.faces();
        }
        repairs.reversed_faces = surface.votes.iter().filter(|&&vote| vote < 0).count();

        caps.retain(|(shell, _)| turn(*shell) != 0.0);
        caps.iter_mut().filter(|(shell, _)| turn(*shell) < 0.0).for_each(|(_, cap)| cap.reverse());
        repairs.holes += caps.len();
        let caps = caps.into_iter().map(|(_, cap)| cap).collect();
        for triangle in caps::into_triangles(caps, &surface.mesh.vertices) {
            surface.push(triangle, 0);
        }
        surface
    }
}
