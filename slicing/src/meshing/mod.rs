//! The filled part as one watertight mesh.
//!
//! The infill, the labels, the holes and the plugs are each meshed on their own. They are then cut by
//! each other and by the model's own triangles, which keeps the outside and every sharp edge as it is.

mod combine;
mod contour;
mod cover;
mod error;
mod estimate;
mod finish;
mod limit;
mod links;
mod manifold;
mod necks;
mod pieces;
mod placing;
mod probing;
mod scraps;
mod sizing;
mod slivers;
mod tiling;
mod tools;

use glam::{DVec3, UVec3, Vec3};
use trabec_infill::{Limit, Part, Solid};
use trabec_mesh::{Cancelled, Mesh, Progress};

use self::combine::{Bodies, Scene};
use self::contour::{Contour, Fineness};
use self::cover::Cover;
pub use self::error::MeshError;
use self::estimate::Survey;
use self::links::compacted;
use self::manifold::Mending;
use self::sizing::Sizing;
use self::tiling::Tile;
use crate::Print;

pub const TOLERANCE: Limit = Limit::new("tolerance", " mm", 0.001, 1.0);
pub const DEFAULT_TOLERANCE: f32 = 0.02;
/// As an STL file, this many take 2.5 GB.
pub const MOST_TRIANGLES: u64 = 50_000_000;
/// Less than this share of the model's size is a sliver, or a gap that rounding left between bodies.
const OF_SIZE: f32 = 1e-5;
/// It is also kept well under the tolerance, and above a few steps of single precision.
const OF_TOLERANCE: f32 = 1.0 / 40.0;
const GRAINS: f32 = 4.0;
/// Holes have few triangles, and cut the lattice to feather edges, so they get this share of the tolerance.
const OF_HOLES: f32 = 0.25;
/// The side of the boxes that say where a bare lattice is meshed, in cubes.
const COVER_CUBES: f32 = 8.0;

/// A part that has been measured for meshing, and found to fit.
pub struct Mesher {
    solid: Solid,
    part: Part,
    tolerance: f32,
    /// For a lattice that repeats.
    tile: Option<Tile>,
    estimate: u64,
}

impl Mesher {
    /// The solid's corrections are not looked at, so a part can be refused before they are planned.
    pub fn new(solid: &Solid, part: &Part, tolerance: f32, progress: &Progress) -> Result<Self, MeshError> {
        TOLERANCE.check(tolerance)?;
        if solid.model.mesh.triangles.is_empty() {
            return Err(MeshError::Empty);
        }
        let (sizing, mut tile, mut density, mut volume) =
            (Sizing::new(solid, part, tolerance), None, 0.0, 0.0);
        if !solid.infill.is_solid() && limit::has_grid(solid, sizing.fineness.spacing) {
            let survey = Survey::new(solid);
            volume = survey.volume;
            if let Some(cell) = sizing.cell() {
                let mesh = cell.mesh("Meshing one cell", |_| true, progress)?;
                density = tile
                    .insert(Tile::new(mesh, cell.grid.position(UVec3::ZERO), part.cell.into()))
                    .triangles_per_volume();
            } else {
                progress.begin("Estimating the mesh", 1);
                density = survey.triangles_per_volume(&sizing.contour(solid.model.bounds), progress)?;
            }
        }
        let estimate = (density * volume + estimate::outside(solid, density)) as u64;
        limit::check(solid, part, tolerance, estimate, tile.is_none() && !solid.infill.is_solid())?;
        Ok(Self { solid: solid.clone(), part: part.clone(), tolerance, tile, estimate })
    }

    /// About how many triangles the mesh will have.
    pub fn estimate(&self) -> u64 {
        self.estimate
    }

    /// What has been added to model coordinates in the mesh.
    pub fn origin(&self) -> DVec3 {
        placing::origin(&self.solid.model)
    }

    /// The part as `print` corrects it, as a manifold whose vertices all differ in single precision.
    pub fn mesh(self, print: &Print, progress: &Progress) -> Result<Mesh, MeshError> {
        let (model, sizing) = (&*self.solid.model, Sizing::new(&self.solid, &self.part, self.tolerance));
        let (tolerance, size) = (sizing.fineness.tolerance, model.bounds.size().max_element());
        let least = (OF_SIZE * size).min(OF_TOLERANCE * tolerance).max(GRAINS * placing::grain(model));
        let bodies =
            Bodies::new(self.bodies(print, sizing.fineness, least, progress)?, least / 2.0, progress)?;
        let contour = (!self.solid.infill.is_solid()).then(|| sizing.contour(bodies.mesh().bounds()));
        let mut lattice = Mesh::default();
        if let Some(contour) = &contour {
            lattice = self.lattice(contour, bodies.mesh(), progress)?;
            bodies.sharpen(&mut lattice, contour, self.tolerance.min(sizing.loosest), progress)?;
        }
        let field = |points: &[Vec3]| {
            contour.as_ref().map_or(vec![-1.0; points.len()], |contour| contour.values(points))
        };
        let combined = Scene::new(lattice, bodies, model.fill).combine(field, progress)?;
        let mut mesh = finish::finished(combined, print, tolerance, least, progress)?;
        progress.check()?;
        mesh.vertices = compacted(&mesh.vertices, &mut mesh.triangles);
        placing::place(&mut mesh, model);
        if mesh.triangles.is_empty() { Err(MeshError::Empty) } else { Ok(mesh) }
    }

    /// The model, what is added within it, and what is cut away.
    fn bodies(
        &self,
        print: &Print,
        fineness: Fineness,
        least: f32,
        progress: &Progress,
    ) -> Result<[Mesh; 3], Cancelled> {
        let (mut fillers, mut cutters) = (tools::plugs(&print.tidied.plugs), Mesh::default());
        for hole in &print.solid().corrections.holes {
            cutters.append(tools::capsule(hole, (OF_HOLES * fineness.tolerance).min(hole.radius / 50.0)));
        }
        for label in self.solid.labels.iter() {
            let letters = |point| label.distances(point).max_element();
            cutters.append(tools::of_label(label, letters, fineness, progress)?);
            if label.has_plaque() {
                fillers.append(tools::of_label(label, |point| label.plaque(point), fineness, progress)?);
            }
        }
        let mut bodies = [self.solid.model.mesh.clone(), fillers, cutters];
        for body in &mut bodies {
            progress.check()?;
            Mending::parted(body, |_| true, least).finish();
        }
        Ok(bodies)
    }

    /// The infill's surface, which runs on past that of every body.
    fn lattice(&self, contour: &Contour, bodies: &Mesh, progress: &Progress) -> Result<Mesh, Cancelled> {
        let (model, spacing) = (&self.solid.model, contour.fineness.spacing);
        if let Some(tile) = &self.tile {
            return Ok(tile.spread(model, bodies, spacing / 4.0));
        }
        // A wall closes the surface off within the model.
        let cover = (self.solid.infill.wall() == 0.0).then(|| {
            Cover::new(
                model,
                bodies,
                Vec3::ZERO,
                Vec3::splat(COVER_CUBES * spacing),
                Vec3::splat(1.5 * spacing),
            )
        });
        contour.mesh("Meshing", |corner| cover.as_ref().is_none_or(|cover| cover.has(corner)), progress)
    }
}
