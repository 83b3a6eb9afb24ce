//! Remeshes the rims that blocks had to leave alone, in other blocks that are shifted to hold them whole.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use trabec_mesh::{Cancelled, Progress};

use super::patch::Patch;
use super::{BLOCK, Contour, Skin, gauge, whole_periods};
use crate::meshing::links::NONE;

/// In blocks. The sides of two grids meet in lines, of three in points, and of four nowhere.
const SHIFTS: [f32; 4] = [0.5, 0.25, 0.75, 0.375];

impl Contour<'_> {
    pub(super) fn mend_seams(
        &self,
        skin: &mut Skin,
        mut seams: Vec<u32>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let side = self.period().unwrap_or(Vec3::splat(BLOCK as f32 * self.fineness.spacing));
        let origin = self.grid.position(glam::UVec3::ZERO);
        for shift in SHIFTS {
            let (on_seam, near) = surroundings(skin, &seams);
            let mut groups: BTreeMap<[i32; 3], Vec<([u32; 3], Vec3)>> = BTreeMap::new();
            let mut triangles = std::mem::take(&mut skin.triangles);
            triangles.retain(|&triangle| {
                let is_near = triangle.iter().any(|&corner| near[corner as usize]);
                if is_near {
                    let centre = gauge::at(&self.corners(skin, triangle), Vec3::splat(1.0 / 3.0));
                    let block = ((centre - origin) / side - shift).floor();
                    let (block, centre) =
                        if self.grid.wraps { (Vec3::ZERO, centre - block * side) } else { (block, centre) };
                    groups.entry(block.as_ivec3().to_array()).or_default().push((triangle, centre));
                }
                !is_near
            });
            skin.triangles = triangles;
            if shift == SHIFTS[0] {
                progress.begin("Joining the mesh", groups.len());
            }
            let remesh = |(_, group): (_, Vec<_>)| progress.step().map(|()| self.remesh(skin, &group));
            let patches = groups.into_par_iter().map(remesh).collect::<Result<Vec<_>, _>>()?;
            seams.clear();
            for (patch, mut known) in patches {
                seams.extend(known.iter().filter(|&&number| number != NONE && on_seam[number as usize]));
                skin.absorb(&patch, &mut known);
            }
        }
        Ok(())
    }

    /// Each triangle comes with where its centre is to be. Returns the skin's numbers for the rim's vertices.
    fn remesh(&self, skin: &Skin, group: &[([u32; 3], Vec3)]) -> (Skin, Vec<u32>) {
        let (mut piece, mut known) = (Skin::default(), Vec::new());
        let (mut numbers, period) = (FxHashMap::<(u32, IVec3), u32>::default(), self.period());
        for &(triangle, centre) in group {
            piece.triangles.push(triangle.map(|corner| {
                let mut vertex = skin.vertices[corner as usize];
                let periods =
                    period.map_or(Vec3::ZERO, |period| whole_periods(vertex.position, centre, period));
                *numbers.entry((corner, periods.as_ivec3())).or_insert_with(|| {
                    vertex.position += periods * period.unwrap_or_default();
                    piece.vertices.push(vertex);
                    known.push(corner);
                    known.len() as u32 - 1
                })
            }));
        }
        let (piece, rim) = Patch::remeshed(piece, self.gauge(), self.fineness).into_skin();
        (
            piece,
            rim.iter()
                .enumerate()
                .map(|(vertex, &on_rim)| if on_rim { known[vertex] } else { NONE })
                .collect(),
        )
    }
}

/// Whether each vertex is on a seam, and whether it is on one or next to one.
fn surroundings(skin: &Skin, seams: &[u32]) -> (Vec<bool>, Vec<bool>) {
    let mut on_seam = vec![false; skin.vertices.len()];
    seams.iter().for_each(|&vertex| on_seam[vertex as usize] = true);
    let mut near = on_seam.clone();
    for triangle in
        skin.triangles.iter().filter(|triangle| triangle.iter().any(|&corner| on_seam[corner as usize]))
    {
        triangle.iter().for_each(|&corner| near[corner as usize] = true);
    }
    (on_seam, near)
}
