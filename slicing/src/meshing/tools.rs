//! Closed meshes of what is cut from the part or added to it: holes, labels and plugs.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{IVec3, UVec3, Vec3};
use rustc_hash::FxHashMap;
use trabec_infill::{Engraving, Hole, Patch, Patches};
use trabec_mesh::{Bounds, Cancelled, Mesh, Progress};

use super::contour::{Contour, Field, Fineness, Grid, Side, offset};

/// Cubes of the grid to the height of a capital: at least two across any stroke.
const CUBES_PER_CAPITAL: f32 = 24.0;

/// Its facets lie partly within the true surface and partly without, by up to `gap`.
pub fn capsule(hole: &Hole, gap: f32) -> Mesh {
    let bands = (FRAC_PI_2 / (2.0 * (1.0 - gap / hole.radius / 1.6).acos())).ceil() as u32;
    let (sides, step) = (4 * bands, FRAC_PI_2 / bands as f32);
    // A polygon of this radius has the circle's area.
    let radius = hole.radius * (step / step.sin()).sqrt();
    let axis = (hole.inner - hole.outer).normalize_or(Vec3::Z);
    let (u, v) = axis.any_orthonormal_pair();
    let mut mesh = Mesh::default();
    let latitudes = (0..bands).rev().map(|band| (hole.outer, -step * band as f32));
    let latitudes = latitudes
        .chain((u32::from(hole.inner == hole.outer)..bands).map(|band| (hole.inner, step * band as f32)));
    for (centre, latitude) in latitudes {
        mesh.vertices.extend((0..sides).map(|side| {
            let (sin, cos) = (side as f32 / sides as f32 * TAU).sin_cos();
            centre + ((u * cos + v * sin) * latitude.cos() + axis * latitude.sin()) * radius
        }));
    }
    let poles = mesh.vertices.len() as u32;
    mesh.vertices.extend([hole.outer - axis * radius, hole.inner + axis * radius]);
    for (a, b) in (0..sides).map(|side| (side, (side + 1) % sides)) {
        mesh.triangles.extend([[poles, b, a], [poles + 1, poles - sides + a, poles - sides + b]]);
        for ring in (0..poles - sides).step_by(sides as usize) {
            let above = ring + sides;
            mesh.triangles.extend([[ring + a, ring + b, above + b], [ring + a, above + b, above + a]]);
        }
    }
    mesh
}

pub fn block(bounds: Bounds) -> Mesh {
    let corner = |corner: u8| Vec3::select(offset(corner).cmpeq(UVec3::ONE), bounds.max, bounds.min);
    let triangles = Side::all().flat_map(|side| side.triangles().map(|corners| corners.map(u32::from)));
    Mesh { vertices: (0..8).map(corner).collect(), triangles: triangles.collect() }
}

/// The surface of one of a label's fields.
pub fn of_label(
    label: &Engraving,
    field: impl Fn(Vec3) -> f32 + Send + Sync,
    fineness: Fineness,
    progress: &Progress,
) -> Result<Mesh, Cancelled> {
    let spacing = (label.size / CUBES_PER_CAPITAL).min(label.depth);
    let fineness = Fineness {
        spacing,
        tolerance: fineness.tolerance.min(spacing / 4.0),
        longest: Vec3::MAX,
        ..fineness
    };
    let field = Field::Function(Box::new(field));
    let room = label.bounds.grown(1.37 * spacing);
    Contour { field, grid: Grid::over(room, |_, _| spacing), fineness }.mesh(
        "Meshing labels",
        |_| true,
        progress,
    )
}

/// The outer faces of the filled voxels.
pub fn plugs(patches: &Patches) -> Mesh {
    let position = |place: Vec3| patches.origin + place * patches.voxel;
    let is_filled = |voxel: IVec3| patches.at(position(voxel.as_vec3() + 0.5)) == Patch::Filled;
    let (mut mesh, mut numbers) = (Mesh::default(), FxHashMap::default());
    for voxel in patches.filled().map(|voxel| voxel.as_ivec3()) {
        for side in Side::all().filter(|side| !is_filled(voxel + side.outwards())) {
            let mut number = |corner: u8| {
                let corner = voxel + offset(corner).as_ivec3();
                *numbers.entry(corner).or_insert_with(|| {
                    mesh.vertices.push(position(corner.as_vec3()));
                    mesh.vertices.len() as u32 - 1
                })
            };
            let triangles = side.triangles().map(|corners| corners.map(&mut number));
            mesh.triangles.extend(triangles);
        }
    }
    mesh
}
