//! How many triangles a part will have, from small windows of it that are meshed in earnest.

use glam::{UVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use trabec_infill::Solid;
use trabec_mesh::{Bounds, Cancelled, Model, Progress, scattered};

use super::contour::Contour;
use super::probing::contains;

const POINTS: usize = 2048;
/// A window's side in cubes, how many are meshed at a time, and how many with triangles are enough.
const WINDOW: u32 = 16;
const ROUND: usize = 16;
const ENOUGH: usize = 64;
/// If this many do not yield enough, there are too few triangles for the estimate to matter.
const MOST_WINDOWS: usize = 512;
/// The triangles that trimming adds, for each one that the model's surface would cross if they lay evenly.
const TRIMMING: f64 = 2.3;

/// Points scattered through the model's box, and the volume that they stand for.
pub struct Survey {
    points: Vec<Vec3>,
    pub volume: f64,
    /// The lattice has no triangles beyond this.
    room: Bounds,
}

impl Survey {
    /// Without a wall, only the points inside the model are kept.
    pub fn new(solid: &Solid) -> Self {
        let bounds = solid.model.bounds;
        let mut points: Vec<Vec3> =
            (1..=POINTS).map(|index| bounds.min + scattered(index) * bounds.size()).collect();
        if solid.infill.wall() == 0.0 {
            let inside =
                contains(&solid.model, &points.iter().map(|point| point.as_dvec3()).collect::<Vec<_>>());
            points = points
                .into_iter()
                .zip(inside)
                .filter_map(|(point, inside)| inside.then_some(point))
                .collect();
        }
        Self {
            room: if solid.infill.wall() == 0.0 { Bounds { min: Vec3::MIN, max: Vec3::MAX } } else { bounds },
            volume: bounds.size().as_dvec3().element_product() * points.len() as f64 / POINTS as f64,
            points,
        }
    }

    /// Each point picks the window of the grid that holds it.
    pub fn triangles_per_volume(&self, contour: &Contour, progress: &Progress) -> Result<f64, Cancelled> {
        let (grid, side) = (&contour.grid, contour.grid.cubes().min(UVec3::splat(WINDOW)));
        let window = |point: &Vec3| {
            let middle =
                [0, 1, 2].map(|axis| grid.planes[axis].partition_point(|&plane| plane < point[axis]) as u32);
            UVec3::from(middle).saturating_sub(UVec3::ONE) / side * side
        };
        let density = |first: UVec3| {
            let last = (first + side).min(grid.cubes());
            let size = grid.position(last).min(self.room.max) - grid.position(first).max(self.room.min);
            progress
                .check()
                .map(|()| (first, contour.count(first..last) / size.as_dvec3().element_product().max(1e-30)))
        };
        // A small part is not worth more windows than it has.
        let enough = ENOUGH.min((grid.cubes() / side).as_u64vec3().element_product() as usize / 4);
        let (mut densities, mut known) = (Vec::new(), FxHashMap::default());
        for round in self.points.chunks(ROUND) {
            let new: FxHashSet<_> =
                round.iter().map(window).filter(|first| !known.contains_key(first)).collect();
            known.extend(new.into_par_iter().map(density).collect::<Result<Vec<_>, _>>()?);
            densities.extend(round.iter().map(|point| known[&window(point)]));
            if densities.iter().filter(|&&density| density > 0.0).count() >= enough
                || known.len() >= MOST_WINDOWS
            {
                break;
            }
        }
        Ok(densities.iter().sum::<f64>() / densities.len().max(1) as f64)
    }
}

/// The triangles on the model's own surface, given how densely those of the lattice lie.
pub fn outside(solid: &Solid, triangles_per_volume: f64) -> f64 {
    let Model { mesh, .. } = &*solid.model;
    let own = mesh.triangles.len() as f64;
    match solid.infill.measures().filter(|_| solid.infill.wall() == 0.0) {
        None => own,
        Some(lattice) => {
            let area = |[a, b, c]: [Vec3; 3]| f64::from((b - a).cross(c - a).length()) / 2.0;
            let area: f64 = (0..mesh.triangles.len()).map(|face| area(mesh.corners(face))).sum();
            let share = f64::from(lattice.density + lattice.far_density) / 200.0;
            own * share + TRIMMING * area * triangles_per_volume.powf(2.0 / 3.0)
        }
    }
}
