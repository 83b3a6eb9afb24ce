//! Turns closed shells the right way out.
//!
//! A shell faces outward unless it lies wholly within solid ones and the file has it the other way
//! round from those: then it is a cavity. Only that relation is trusted, so a hollow model that is
//! inside out as a whole stays hollow.

use std::cell::OnceCell;

use super::Repairs;
use super::caps::{self, Cap};
use super::cavities::Carving;
use super::measures::Measures;
use super::nesting::Nesting;
use super::surface::Surface;

/// Faces in shells that their caps close, each shell's faces agreeing in direction.
#[derive(Default)]
pub struct Shells {
    pub surface: Surface,
    pub of_face: Vec<u32>,
    pub count: usize,
    pub caps: Vec<(u32, Cap)>,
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
        let nesting = Nesting {
            mesh: &surface.mesh,
            of_face: &of_face,
            own_faces,
            shells: &shells,
            grain,
            faces: OnceCell::new(),
        };
        let (signs, carving) = signs(&nesting, repairs);

        let turn = |shell: u32| signs[shell as usize] * shells[shell as usize].volume;
        if (0..count as u32).any(|shell| turn(shell) < 0.0) {
            (0..surface.faces())
                .filter(|&face| turn(of_face[face]) < 0.0)
                .for_each(|face| surface.flip(face));
        }
        let carved = carving.apply(&mut surface.mesh, repairs);
        caps.retain(|(shell, _)| turn(*shell) != 0.0);
        repairs.holes += caps.len();
        let is_stray = |face: usize| turn(of_face[face]) == 0.0;
        if signs.contains(&0.0) {
            repairs.stray_faces += (0..own_faces).filter(|&face| is_stray(face)).count();
        }
        repairs.reversed_faces =
            (0..own_faces).filter(|&face| surface.votes[face] < 0 && !is_stray(face)).count();

        let stays = |shell: u32| turn(shell) != 0.0 && !carved.contains_key(&(shell as usize));
        if surface.faces() > own_faces || !(0..count as u32).all(stays) {
            surface.retain(|face, _| face < own_faces && stays(of_face[face]));
        }
        caps.retain(|(shell, _)| stays(*shell));
        caps.iter_mut().filter(|(shell, _)| turn(*shell) < 0.0).for_each(|(_, cap)| cap.reverse());
        let caps = caps.into_iter().map(|(_, cap)| cap).collect();
        let caps = caps::into_triangles(caps, &surface.mesh.vertices);
        carved.into_values().chain([caps]).flatten().for_each(|triangle| surface.push(triangle, 0));
        surface
    }
}

/// The sign that each shell's volume should have, or zero to drop it, and the cavities that need more.
fn signs(nesting: &Nesting, repairs: &mut Repairs) -> (Vec<f64>, Carving) {
    let shells = nesting.shells;
    let mut largest_first: Vec<usize> = (0..shells.len()).filter(|&shell| encloses(&shells[shell])).collect();
    largest_first.sort_by(|&a, &b| shells[b].volume.abs().total_cmp(&shells[a].volume.abs()));
    let (parents, held_twice) = nesting.parents(&largest_first);

    let filed = |shell: usize| shells[shell].agreement * shells[shell].volume;
    let outermost = largest_first.iter().filter(|&&shell| parents[shell].is_none() && filed(shell) != 0.0);
    let (outward, inward): (Vec<usize>, Vec<usize>) = outermost.partition(|&&shell| filed(shell) > 0.0);
    let mut spanning = [nesting.buried(&inward, &outward), nesting.buried(&outward, &inward)].concat();

    let mut signs = vec![0.0; shells.len()];
    spanning.iter().for_each(|&shell| signs[shell] = -1.0);
    for shell in largest_first {
        let solid_parent = parents[shell].filter(|&parent| signs[parent] > 0.0);
        let is_cavity =
            signs[shell] < 0.0 || solid_parent.is_some_and(|parent| filed(parent) * filed(shell) < 0.0);
        repairs.inner_bodies += usize::from(solid_parent.is_some() && !is_cavity);
        signs[shell] = if is_cavity { -1.0 } else { 1.0 };
    }
    spanning.extend(held_twice.into_iter().filter(|&shell| signs[shell] < 0.0));
    let carving = Carving::plan(nesting, &parents, &signs, &spanning);
    (signs, carving)
}

/// Two sheets back to back are closed, but no thicker than rounding.
fn encloses(shell: &Measures) -> bool {
    shell.volume.abs() > shell.area * f64::from(shell.bounds.grain()) / 2.0
}
