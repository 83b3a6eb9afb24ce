//! The filled part as one watertight mesh.
//!
//! The infill, the labels, the holes and the plugs are each meshed on their own. They are then cut by
//! each other and by the model's own triangles, which keeps the outside and every sharp edge as it is.

mod combine;
mod contour;
mod cover;
mod error;
mod estimate;
mod links;
mod manifold;
mod pieces;
mod placing;
mod probing;
mod sizing;
mod slivers;
mod tiling;
mod tools;

use glam::{DVec3, UVec3, Vec3};
use trabec_infill::{Corrections, Limit, Part, Solid};
use trabec_mesh::{Bounds, Cancelled, Mesh, Progress};

use self::combine::{Combined, Scene, append};
use self::contour::Contour;
use self::cover::Cover;
pub use self::error::MeshError;
use self::estimate::Survey;
use self::links::compacted;
use self::manifold::Mending;
use self::pieces::Sieve;
use self::sizing::Sizing;
use self::slivers::width;
use self::tiling::Tile;

pub const TOLERANCE: Limit = Limit::new("tolerance", " mm", 0.001, 1.0);
pub const DEFAULT_TOLERANCE: f32 = 0.02;
/// As an STL file, this many take 2.5 GB.
pub const MOST_TRIANGLES: u64 = 50_000_000;
/// The most cubes that a grid may have: some minutes' work even where they are all empty.
const MOST_CUBES: f64 = 3e10;
/// And along one side, so that single precision tells its planes apart.
const MOST_PLANES: f32 = 1e5;
/// A suggestion aims this far under a limit, since the estimate is only that.
const HEADROOM: f64 = 1.3;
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
        let mut mesher =
            Self { solid: solid.clone(), part: part.clone(), tolerance, tile: None, estimate: 0 };
        let (sizing, mut inside, mut density) = (Sizing::new(solid, part, tolerance), 0.0, 0.0);
        let cubes = (solid.model.bounds.size() / sizing.fineness.spacing).as_dvec3().element_product();
        let is_searchable = solid.model.bounds.size().max_element() < MOST_PLANES * sizing.fineness.spacing;
        if !solid.infill.is_solid() && is_searchable {
            let survey = Survey::new(solid);
            if let Some(cell) = sizing.cell() {
                let (anchor, period) = (cell.grid.position(UVec3::ZERO), part.cell.into());
                let tile = Tile::new(cell.mesh("Meshing one cell", |_| true, progress)?, anchor, period);
                density = mesher.tile.insert(tile).triangles_per_volume();
            } else {
                progress.begin("Estimating the mesh", 1);
                density = survey.triangles_per_volume(&sizing.contour(solid.model.bounds), progress)?;
            }
            inside = density * survey.volume;
        }
        let outside = estimate::outside(solid, density);
        mesher.estimate = (inside + outside) as u64;

        // Triangles go as the inverse of the tolerance and of the cell's square. Cubes go as the power 1.5 of that.
        let own = solid.model.mesh.triangles.len() as f64;
        let room = MOST_TRIANGLES as f64 - own;
        let too_many =
            if mesher.estimate > MOST_TRIANGLES { (inside + outside - own) / room.max(0.0) } else { 0.0 };
        let planes =
            f64::from(solid.model.bounds.size().max_element() / sizing.fineness.spacing / MOST_PLANES);
        let is_searched = mesher.tile.is_none() && !solid.infill.is_solid();
        let too_fine =
            if is_searched { (cubes / MOST_CUBES).powf(2.0 / 3.0).max(planes * planes) } else { 0.0 };
        let excess = too_many.max(too_fine);
        if excess <= 1.0 {
            return Ok(mesher);
        }
        let looser = rounded_up(f64::from(tolerance) * excess * HEADROOM);
        let helps = |&looser: &f32| {
            let coarser = Sizing::new(solid, part, looser).fineness.spacing / sizing.fineness.spacing;
            looser <= sizing.loosest.min(TOLERANCE.max as f32) && f64::from(coarser * coarser) > too_fine
        };
        let cell = |lattice: trabec_infill::Measures| {
            rounded_up(f64::from(lattice.cell) * (too_many * HEADROOM).sqrt().max(too_fine * HEADROOM))
        };
        let tolerance = Some(looser).filter(helps);
        let cell = solid.infill.measures().map(cell).filter(|&cell| Part::CELL.check(cell).is_ok());
        Err(match too_many > 1.0 {
            true => MeshError::TooLarge { triangles: mesher.estimate, tolerance, cell },
            false => MeshError::TooFine { tolerance, cell },
        })
    }

    /// About how many triangles the mesh will have.
    pub fn estimate(&self) -> u64 {
        self.estimate
    }

    /// What has been added to model coordinates in the mesh.
    pub fn origin(&self) -> DVec3 {
        placing::origin(&self.solid.model)
    }

    pub fn mesh(self, corrections: &Corrections, progress: &Progress) -> Result<Mesh, MeshError> {
        let (model, sizing) = (&*self.solid.model, Sizing::new(&self.solid, &self.part, self.tolerance));
        let tolerance = sizing.fineness.tolerance;
        // A hundredth of a thousandth of the model's size closes the gaps that rounding leaves between bodies.
        let least =
            (model.bounds.size().max_element() * 1e-5).min(tolerance / 40.0).max(4.0 * placing::grain(model));

        let (mut fillers, mut cutters) = (tools::plugs(&corrections.patches), Mesh::default());
        corrections.holes.iter().for_each(|hole| append(&mut cutters, tools::hole(hole, tolerance)));
        for label in self.solid.labels.iter() {
            let letters = |point| label.distances(point).max_element();
            append(&mut cutters, tools::of_label(label, letters, sizing.fineness, progress)?);
            if label.has_plaque() {
                append(
                    &mut fillers,
                    tools::of_label(label, |point| label.plaque(point), sizing.fineness, progress)?,
                );
            }
        }
        let mut bodies = [model.mesh.clone(), fillers, cutters];
        for body in &mut bodies {
            progress.check()?;
            Mending::parted(body, |_| true, least).finish();
        }
        let bounds = bodies.iter().map(Mesh::bounds).fold(Bounds::EMPTY, Bounds::union);
        let contour = (!self.solid.infill.is_solid()).then(|| sizing.contour(bounds));
        let lattice = contour.as_ref().map(|contour| self.lattice(contour, &bodies, progress)).transpose()?;
        let field = |points: &[Vec3]| {
            contour.as_ref().map_or(vec![-1.0; points.len()], |contour| contour.values(points))
        };
        let [outside, fillers, cutters] = bodies;
        let scene =
            Scene::new([lattice.unwrap_or_default(), outside, fillers, cutters], model.fill, least / 2.0);
        let Combined { mut mesh, mut suspects, model_vertices } = scene.combine(field, progress)?;

        progress.begin("Finishing the mesh", 3);
        for face in (0..mesh.triangles.len()).filter(|&face| width(mesh.corners(face)) < least) {
            mesh.triangles[face].into_iter().for_each(|corner| suspects[corner as usize] = true);
        }
        let is_suspect = |triangle: &[u32; 3]| triangle.iter().any(|&corner| suspects[corner as usize]);
        Mending::parted(&mut mesh, is_suspect, least).without_slivers(model_vertices.clone()).finish();
        progress.step()?;
        let speck = contour.map_or(tolerance, |contour| contour.fineness.spacing / 2.0).powi(3);
        Sieve::new(&self.solid, &self.part, speck).sift(&mut mesh, model_vertices, &corrections.patches);
        progress.step()?;
        mesh.vertices = compacted(&mesh.vertices, &mut mesh.triangles);
        placing::place(&mut mesh, model);
        progress.step()?;
        if mesh.triangles.is_empty() { Err(MeshError::Empty) } else { Ok(mesh) }
    }

    /// The infill's surface, which runs on past that of every body.
    fn lattice(&self, contour: &Contour, bodies: &[Mesh], progress: &Progress) -> Result<Mesh, Cancelled> {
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

/// To two significant figures.
fn rounded_up(value: f64) -> f32 {
    let unit = 10_f64.powf(value.log10().floor() - 1.0);
    ((value / unit).ceil() * unit) as f32
}
