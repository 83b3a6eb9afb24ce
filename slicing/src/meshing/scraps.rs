//! Finds which of the layers' scraps, if any, lies at a point.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;
use trabec_mesh::{Bounds, places};

use crate::drain::Scrap;

/// The boxes of the scraps, by the cubes of a grid that they reach into once they are grown.
pub struct Scraps<'a> {
    pub all: &'a [Scrap],
    /// How far a scrap's surface in the mesh may be from the centres of its pixels.
    pub growth: f32,
    /// How far beyond those centres a scrap is cut away along each axis: if it can be, short of the next pixels.
    pub cut: Vec3,
    side: f32,
    cubes: FxHashMap<IVec3, Vec<(usize, Bounds)>>,
}

impl<'a> Scraps<'a> {
    pub fn new(all: &'a [Scrap], pixel: Vec3, tolerance: f32) -> Self {
        let (growth, cut) = (pixel.max_element() + tolerance, (0.95 * pixel).max(pixel / 2.0 + tolerance));
        let boxes = || {
            all.iter().enumerate().flat_map(|(index, scrap)| scrap.boxes.iter().map(move |&one| (index, one)))
        };
        let side =
            2.0 * (growth + boxes().map(|(_, bounds)| bounds.size().max_element()).fold(growth, f32::max));
        let mut scraps = Self { all, growth, cut, side, cubes: FxHashMap::default() };
        for (index, bounds) in boxes() {
            let [first, last] = [bounds.min - growth, bounds.max + growth].map(|corner| scraps.cube(corner));
            for step in places((last - first + 1).as_uvec3()) {
                scraps.cubes.entry(first + step.as_ivec3()).or_default().push((index, bounds));
            }
        }
        scraps
    }

    fn cube(&self, point: Vec3) -> IVec3 {
        (point / self.side).floor().as_ivec3()
    }

    /// The first with a box that comes within `reach` of a point. That is at most the growth.
    pub fn at(&self, point: Vec3, reach: f32) -> Option<usize> {
        let holds =
            |(_, bounds): &&(usize, Bounds)| bounds.grown(reach).overlaps(Bounds { min: point, max: point });
        Some(self.cubes.get(&self.cube(point))?.iter().find(holds)?.0)
    }
}
