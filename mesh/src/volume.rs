//! The volume that would print, with overlaps counted as the fill rule says.
//!
//! The signed volume is exact but counts each point by its winding number. A grid of rays measures
//! only the difference, which is zero wherever nothing overlaps, so a plain model's volume is exact.

use glam::{DMat3, DVec2, DVec3, EulerRot, Vec3};
use rayon::prelude::*;

use crate::mesh::CHUNK;
use crate::{FillRule, Mesh};

/// About how many times the rays cross the surface: to look for overlaps, and then to measure them.
const CROSSINGS: [f64; 2] = [2e4, 4e5];
const MOST_RAYS_ACROSS: f64 = 4096.0;

/// A view along no axis or diagonal, so that rays meet a designed shape's faces evenly and graze none.
fn oblique() -> DMat3 {
    DMat3::from_euler(EulerRot::ZYX, 0.413, 0.587, 0.731)
}

/// The volume by [`FillRule::Nonzero`] and by [`FillRule::EvenOdd`].
pub(crate) fn filled(mesh: &Mesh) -> [f64; 2] {
    let (view, bounds) = (oblique(), mesh.bounds());
    let (centre, diagonal) = (bounds.centre().as_dvec3(), bounds.size().as_dvec3().length());
    let measure = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| mesh.at(vertex) - centre);
        let normal = (b - a).cross(c - a);
        DVec2::new(a.dot(normal) / 6.0, normal.dot(view.row(2)).abs() / 2.0)
    };
    let sums: Vec<DVec2> =
        mesh.triangles.par_chunks(CHUNK).map(|chunk| chunk.iter().map(measure).sum()).collect();
    let [signed, shadow] = sums.iter().sum::<DVec2>().to_array();
    if shadow == 0.0 {
        return [0.0; 2];
    }

    let rays =
        |crossings: f64| excess(mesh, centre, (shadow / crossings).sqrt().max(diagonal / MOST_RAYS_ACROSS));
    let rough = rays(CROSSINGS[0]);
    let overlaps = rough.iter().any(|excess| excess.abs() > 1e-4 * signed);
    (if overlaps { rays(CROSSINGS[1]) } else { rough }).map(|excess| (signed - excess).max(0.0))
}

/// By how much the signed volume exceeds what each rule fills.
fn excess(mesh: &Mesh, centre: DVec3, spacing: f64) -> [f64; 2] {
    // In these coordinates there is a ray along z through every whole x and y.
    let view = oblique();
    let to_grid =
        |vertex: &Vec3| (view * (vertex.as_dvec3() - centre) / spacing + MOST_RAYS_ACROSS).as_vec3();
    let points: Vec<Vec3> = mesh.vertices.par_iter().with_min_len(CHUNK).map(to_grid).collect();
    let cross_all = |triangles: &[[u32; 3]]| {
        let mut crossings = Vec::new();
        for triangle in triangles {
            cross(triangle.map(|vertex| points[vertex as usize]), &mut crossings);
        }
        crossings
    };
    let mut crossings: Vec<u64> = mesh.triangles.par_chunks(CHUNK).flat_map_iter(cross_all).collect();
    crossings.par_sort_unstable();

    [FillRule::Nonzero, FillRule::EvenOdd].map(|rule| {
        let (mut winding, mut last, mut excess) = (0, 0.0, 0.0);
        for &crossing in &crossings {
            let depth = f64::from(f32::from_bits(crossing as u32 >> 1));
            excess += f64::from(winding - i32::from(rule.is_inside(winding))) * (depth - last);
            winding += if crossing & 1 == 1 { 1 } else { -1 };
            last = depth;
        }
        excess * spacing.powi(3)
    })
}

/// Lists the rays through a triangle, each as its row, its column, the depth, and whether it enters.
#[inline]
fn cross(corners: [Vec3; 3], crossings: &mut Vec<u64>) {
    // Coordinates are positive, so truncation rounds down.
    let rows = corners.map(|corner| corner.y as u32);
    for row in rows[0].min(rows[1]).min(rows[2])..rows[0].max(rows[1]).max(rows[2]) {
        // Where the outline rises through the row and where it falls. An edge is always measured
        // from its lower end, so that the triangles on either side agree on it to the bit.
        let mut ends = [DVec3::ZERO; 2];
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let falls = rows[from] > row;
            if falls != (rows[to] > row) {
                let [low, high] =
                    (if falls { [to, from] } else { [from, to] }).map(|end| corners[end].as_dvec3());
                ends[usize::from(falls)] =
                    low + (high - low) * ((f64::from(row + 1) - low.y) / (high.y - low.y));
            }
        }
        let [rising, falling] = ends;
        let enters = rising.x < falling.x;
        for column in rising.x.min(falling.x) as u32..rising.x.max(falling.x) as u32 {
            let along = (f64::from(column + 1) - rising.x) / (falling.x - rising.x);
            let depth = (rising.z + (falling.z - rising.z) * along) as f32;
            crossings.push(
                u64::from(row << 16 | column) << 32 | u64::from(depth.to_bits() << 1 | u32::from(enters)),
            );
        }
    }
}
