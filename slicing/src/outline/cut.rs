//! Finds the triangles at a height, and cuts them into segments.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Affine2, DVec2, Vec2, Vec3};
use rayon::prelude::*;
use trabec_mesh::{Mesh, Model};

use super::Segment;
use crate::Raster;

const MOST_SLABS: f32 = 16_384.0;

/// Lists the triangles in horizontal slabs half as tall as the mean triangle. Whatever the mesh, a
/// triangle is then in about three lists, and most of a list is cut at any height in its slab.
#[derive(Debug)]
pub struct Cutter {
    model: Arc<Model>,
    to_image: Affine2,
    slabs: Slabs,
    /// One index for each thread's share of the triangles, by slab.
    shares: Vec<Vec<Vec<u32>>>,
}

#[derive(Clone, Copy, Debug)]
struct Slabs {
    bottom: f32,
    per_millimetre: f32,
}

impl Slabs {
    #[inline]
    fn at(self, z: f32) -> usize {
        ((z - self.bottom) * self.per_millimetre) as u32 as usize
    }
}

impl Cutter {
    pub fn new(model: Arc<Model>, raster: Raster) -> Self {
        let Model { mesh, bounds, .. } = &*model;
        let count = mesh.triangles.len();
        let heights = |triangle: usize| -> RangeInclusive<f32> {
            let heights = Vec3::from(mesh.corners(triangle).map(|corner| corner.z));
            heights.min_element()..=heights.max_element()
        };
        let total: f64 =
            (0..count).into_par_iter().map(heights).map(|span| f64::from(span.end() - span.start())).sum();
        let thickness = ((total / count.max(1) as f64) as f32 / 2.0).max(bounds.size().z / MOST_SLABS);
        let slabs = Slabs { bottom: bounds.min.z, per_millimetre: thickness.max(1e-20).recip() };

        let share = count.div_ceil(rayon::current_num_threads()).max(1 << 16);
        let index = |first: usize| {
            let mut lists = vec![Vec::new(); slabs.at(bounds.max.z) + 1];
            for triangle in first..count.min(first + share) {
                let (low, high) = heights(triangle).into_inner();
                if low < high {
                    lists[slabs.at(low)..=slabs.at(high)]
                        .iter_mut()
                        .for_each(|list| list.push(triangle as u32));
                }
            }
            lists
        };
        let shares = (0..count).into_par_iter().step_by(share).map(index).collect();
        let [origin, x, y] = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|point| raster.to_image(point));
        let to_image = Affine2::from_cols((x - origin).as_vec2(), (y - origin).as_vec2(), origin.as_vec2());
        Self { model, to_image, slabs, shares }
    }

    /// A corner exactly at `z` counts as below it, so a flat face there is wholly in or wholly out.
    pub fn segments(&self, z: f32) -> Vec<Segment> {
        let lists = || self.shares.iter().filter_map(|lists| lists.get(self.slabs.at(z)));
        let mut segments = vec![Segment::default(); lists().map(Vec::len).sum()];
        let (Mesh { vertices, triangles }, mut count) = (&self.model.mesh, 0);
        // Whether a triangle is cut cannot be predicted, so all are, and the misses are overwritten.
        for list in lists() {
            for &triangle in list {
                let corners = &triangles[triangle as usize];
                let vertex = |corner: usize| &vertices[corners[corner] as usize];
                let above = |corner: usize| usize::from(vertex(corner).z > z) << corner;
                let above = above(0) | above(1) | above(2);
                let [rising, falling] = &CROSSING_EDGES[above];
                let crossing = |&[low, high]: &[usize; 2]| self.crossing(*vertex(low), *vertex(high), z);
                segments[count] = Segment::between(crossing(rising), crossing(falling));
                count += usize::from(above != 0 && above != 7);
            }
        }
        segments.truncate(count);
        segments
    }

    /// Both triangles on an edge pass its ends in this order, so they get the very same point.
    #[inline]
    fn crossing(&self, low: Vec3, high: Vec3, z: f32) -> Vec2 {
        let point = low.truncate() + (high - low).truncate() * ((z - low.z) / (high.z - low.z));
        self.to_image.transform_point2(point)
    }
}

/// By which corners are above the plane, as bits: the edge that rises through the plane and the
/// one that falls, each with its low end first.
const CROSSING_EDGES: [[[usize; 2]; 2]; 8] = [
    [[0, 1], [0, 1]],
    [[2, 0], [1, 0]],
    [[0, 1], [2, 1]],
    [[2, 0], [2, 1]],
    [[1, 2], [0, 2]],
    [[1, 2], [1, 0]],
    [[0, 1], [0, 2]],
    [[0, 1], [0, 1]],
];
