//! A lattice that repeats is meshed for one cell, closed on itself, and then copied to every cell.

use glam::{BVec3, UVec3, Vec3};
use rustc_hash::FxHashMap;
use trabec_mesh::{Bounds, Mesh, Model};

use super::contour::whole_periods;
use super::cover::Cover;

pub struct Tile {
    /// Each within one cell.
    vertices: Vec<Vec3>,
    /// Each corner's vertex, and which of the eight cells from this one up it lies in.
    triangles: Vec<[(u32, u8); 3]>,
    period: Vec3,
    /// Round the triangles as they lie.
    bounds: Bounds,
}

impl Tile {
    pub fn new(cell: Mesh, anchor: Vec3, period: Vec3) -> Self {
        let wrapped = |&vertex: &Vec3| vertex - ((vertex - anchor) / period).floor() * period;
        let vertices: Vec<Vec3> = cell.vertices.iter().map(wrapped).collect();
        let mut bounds = Bounds::EMPTY;
        let unwrap = |triangle: &[u32; 3]| {
            let corners = triangle.map(|corner| vertices[corner as usize]);
            let cells = corners.map(|corner| whole_periods(corner, corners[0], period));
            let cells = cells.map(|cell| cell - cells[0].min(cells[1]).min(cells[2]));
            let placed = Bounds::around([0, 1, 2].map(|i| corners[i] + cells[i] * period));
            bounds = bounds.union(placed);
            (placed.centre(), [0, 1, 2].map(|i| (triangle[i], cells[i].cmpgt(Vec3::ZERO).bitmask() as u8)))
        };
        let mut triangles: Vec<_> = cell.triangles.iter().map(unwrap).collect();
        // Neighbours in space become neighbours in the list, which speeds everything that follows.
        triangles.sort_by_cached_key(|&(centre, _)| {
            let place = ((centre - bounds.min) / bounds.size() * 1023.0).as_uvec3();
            (0..30).fold(0, |code, bit| code | (place[bit % 3] >> (bit / 3) & 1) << bit)
        });
        Self {
            vertices,
            triangles: triangles.into_iter().map(|(_, corners)| corners).collect(),
            period,
            bounds,
        }
    }

    pub fn triangles_per_volume(&self) -> f64 {
        self.triangles.len() as f64 / self.period.as_dvec3().element_product()
    }

    /// Copies enough to fill the model, and to pass the surface of every body by `margin`.
    pub fn spread(&self, model: &Model, bodies: &Mesh, margin: f32) -> Mesh {
        let (period, mut mesh) = (self.period, Mesh::default());
        if self.triangles.is_empty() {
            return mesh;
        }
        let corner = self.bounds.centre() - period / 2.0;
        let cover = Cover::new(
            model,
            bodies,
            corner,
            period,
            (self.bounds.size() - period).max(Vec3::ZERO) / 2.0 + margin,
        );
        let shift = ((cover.origin - corner) / period).round();
        let mut firsts = FxHashMap::<UVec3, u32>::default();
        mesh.vertices.reserve((cover.counts + 1).element_product() as usize * self.vertices.len() * 9 / 8);
        mesh.triangles.reserve(cover.boxes().count() * self.triangles.len() * 9 / 8);
        for place in cover.boxes() {
            let cells: [u32; 8] = std::array::from_fn(|bits| {
                let cell = place + UVec3::from(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0));
                *firsts.entry(cell).or_insert_with(|| {
                    let (first, offset) = (mesh.vertices.len() as u32, (cell.as_vec3() + shift) * period);
                    mesh.vertices.extend(self.vertices.iter().map(|&vertex| vertex + offset));
                    first
                })
            });
            let number = |(vertex, cell): (u32, u8)| cells[usize::from(cell & 7)] + vertex;
            mesh.triangles.extend(self.triangles.iter().map(|corners| corners.map(number)));
        }
        mesh
    }
}
