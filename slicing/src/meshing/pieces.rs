//! Drops the shells of a mesh that the layers would not show: loose crumbs, sealed pockets and specks.
//!
//! The layers are tidied pixel by pixel, and a mesh may part where pixels still touch, so its own shells
//! are judged by the same measures.

use std::ops::Range;

use rustc_hash::FxHashMap;
use trabec_infill::{Drain, Part, Patch, Patches, Solid};
use trabec_mesh::Mesh;

/// A shell is asked whether it was removed from the layers at about this many vertices.
const VOTERS: u32 = 256;
/// Patches do not record a piece that is this many times smaller than a hole.
const DUST: f32 = 12.0;

#[derive(Clone, Copy, Default)]
struct Shell {
    /// Negative for a void.
    volume: f64,
    has_model: bool,
    /// Whether it may be the largest piece of some body of the model, which the layers always keep.
    may_lead: bool,
    /// How many of its vertices were asked, and how many of those lie where lattice was removed.
    asked: u32,
    removed: u32,
}

pub struct Sieve {
    /// In cubic millimetres: less than this is an accident of meshing.
    speck: f64,
    /// `None` unless corrections are made. A loose piece under the first volume goes, and one under the second
    /// unless it may be all that a body has. A void under the third is filled.
    corrected: Option<[f64; 3]>,
    has_wall: bool,
}

impl Sieve {
    pub fn new(solid: &Solid, part: &Part, speck: f32) -> Self {
        let has_wall = solid.infill.wall() > 0.0;
        let crumb = solid.infill.measures().filter(|_| !has_wall).map_or(0.0, |lattice| lattice.crumb());
        let corrects = part.drain == Drain::Auto && !solid.infill.is_solid();
        let corrected = corrects.then_some(
            [(part.hole_size / DUST).powi(3).min(crumb), crumb, part.hole_size.powi(3)].map(f64::from),
        );
        Self { speck: speck.into(), corrected, has_wall }
    }

    /// The `model`'s vertices come first among `model_vertices`, in their own order.
    pub fn sift(&self, mesh: &mut Mesh, model: &Mesh, model_vertices: Range<u32>, patches: &Patches) {
        let mut sets = mesh.shells();
        let (mut numbers, mut shells) = (vec![u32::MAX; mesh.vertices.len()], Vec::<Shell>::new());
        for (face, triangle) in mesh.triangles.iter().enumerate() {
            let number = &mut numbers[sets.find(triangle[0]) as usize];
            if *number == u32::MAX {
                *number = shells.len() as u32;
                shells.push(Shell::default());
            }
            let (shell, corners) = (&mut shells[*number as usize], mesh.corners(face));
            let [a, b, c] = corners.map(|corner| corner.as_dvec3());
            shell.volume += a.dot(b.cross(c)) / 6.0;
            shell.has_model |= triangle.iter().any(|corner| model_vertices.contains(corner));
            if shell.asked < VOTERS {
                shell.asked += 1;
                shell.removed += u32::from(patches.at(corners[0]) == Patch::Removed);
            }
        }
        let (mut bodies, mut leaders) = (model.shells(), FxHashMap::<u32, usize>::default());
        for (vertex, own) in model_vertices.zip(0..model.vertices.len() as u32) {
            let number = numbers[sets.find(vertex) as usize] as usize;
            if let Some(shell) = shells.get(number) {
                let leader = leaders.entry(bodies.find(own)).or_insert(number);
                *leader = if shell.volume > shells[*leader].volume { number } else { *leader };
            }
        }
        let is_one_body = model
            .triangles
            .iter()
            .all(|triangle| bodies.find(triangle[0]) == bodies.find(model.triangles[0][0]));
        shells.iter_mut().for_each(|shell| shell.may_lead = !shell.has_model && !is_one_body);
        leaders.into_values().for_each(|leader| shells[leader].may_lead = true);
        let largest = shells.iter().map(|shell| shell.volume).fold(0.0, f64::max);
        let kept: Vec<bool> = shells
            .iter()
            .map(|shell| largest > 0.0 && shell.volume == largest || self.keeps(shell))
            .collect();
        if kept.contains(&false) {
            mesh.triangles.retain(|triangle| kept[numbers[sets.find(triangle[0]) as usize] as usize]);
        }
    }

    fn keeps(&self, shell: &Shell) -> bool {
        shell.volume.abs() > self.speck
            && self.corrected.is_none_or(|[dust, crumb, pocket]| match shell.volume > 0.0 {
                true => {
                    shell.removed * if shell.volume < crumb { 8 } else { 2 } <= shell.asked
                        && shell.volume > if shell.may_lead { dust } else { crumb }
                        && (shell.has_model || !self.has_wall)
                }
                false => -shell.volume > pocket,
            })
    }
}
