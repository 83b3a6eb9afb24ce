//! The part as it will be printed: drained, with its pockets filled and its loose pieces gone.
//!
//! A coarse survey of where resin can flow places the holes. One pass over the real pixels, with
//! those holes cut, then finds whatever is still sealed or loose, so the final layers are clean by
//! construction.

mod bits;
mod drill;
mod gauge;
mod notes;
mod patch;
mod plan;
mod scraps;
mod skin;
mod survey;
mod tidy;
mod user;

use std::sync::Arc;

use glam::{UVec3, Vec3};
use trabec_infill::{Corrections, Drain, Part, Patch, Patches, Solid};
use trabec_mesh::{Cancelled, Progress};

use self::gauge::Gauge;
pub use self::notes::amount;
use self::patch::{Effect, Stencil};
use self::plan::Plan;
pub(crate) use self::scraps::{Scrap, Tidied};
use self::survey::{Grid, Survey};
use self::tidy::Tidying;
pub use self::user::user_holes;
use crate::label::{Component, Run};
use crate::{Heights, Layer, Raster, Slicer};

type Viewer<'a> = &'a (dyn Fn(usize, &Layer) + Sync);

/// The source of final layers, for exports, checks and the window alike.
pub struct Print {
    solid: Solid,
    part: Part,
    raster: Raster,
    heights: Heights,
    slicer: Slicer,
    gauge: Gauge,
    grid: Grid,
    /// By layer of the grid.
    plugs: Stencil,
    /// By layer of the print.
    exact: Vec<Stencil>,
    pub(crate) tidied: Tidied,
    notes: Vec<String>,
}

impl Print {
    /// Finds the corrections that `part` asks for. Any that `solid` already has are replaced.
    pub fn plan(
        solid: Solid,
        part: &Part,
        raster: Raster,
        heights: Heights,
        antialias: bool,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        Self::plan_showing(solid, part, raster, heights, antialias, None, progress)
    }

    /// `viewer` is shown each layer that planning slices. The last that it sees of a layer is final,
    /// unless that layer [`Self::is_patched`].
    pub(crate) fn plan_showing(
        mut solid: Solid,
        part: &Part,
        raster: Raster,
        heights: Heights,
        antialias: bool,
        viewer: Option<Viewer>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        solid.corrections = Arc::default();
        let gauge = Gauge::new(part, &raster, &heights);
        let has_infill = !solid.infill.is_solid();
        let corrects = has_infill && part.drain == Drain::Auto;
        let part = Part { drain: if corrects { Drain::Auto } else { Drain::None }, ..part.clone() };
        let survey = |thorough| Survey::of(&solid, &part, gauge, thorough, progress);

        // A bare lattice seldom has a void worth a hole, and the pass over its pixels will tell.
        let surveyed = !part.holes.is_empty() || corrects && part.wall > 0.0;
        let (mut print, mut plan) = {
            let survey = surveyed.then(|| survey(false)).transpose()?;
            Self::drilled(&solid, &part, raster, heights, antialias, survey, progress)?
        };
        let mut tidying = Tidying::default();
        if corrects {
            let most = if surveyed { gauge.affordable() } else { gauge.pocket() };
            tidying = Tidying::of(&print, |void| print.volume(void.pixels) <= most, viewer, progress)?;
            if !tidying.sealed.is_empty() && part.auto_holes {
                let survey = survey(true)?;
                let (grid, narrow) = (survey.grid, survey.material.clone());
                (print, plan) =
                    Self::drilled(&solid, &part, raster, heights, antialias, Some(survey), progress)?;
                // What even this survey finds no room in is too narrow to drain, whatever its volume.
                let fillable = |void: &Component| {
                    print.volume(void.pixels) <= gauge.affordable()
                        || narrow.at(grid.to_voxels(print.place(void.middle)))
                };
                tidying = Tidying::of(&print, fillable, viewer, progress)?;
            }
        }
        print.notes = [print.hole_notes(&plan), print.tidying_notes(&plan, &tidying)].concat();
        print.notes.extend((has_infill && !corrects).then(|| notes::UNDRAINED.into()));
        print.adopt(plan, tidying);
        Ok(print)
    }

    /// The print with the holes and plugs that a survey calls for, and nothing more.
    fn drilled(
        solid: &Solid,
        part: &Part,
        raster: Raster,
        heights: Heights,
        antialias: bool,
        survey: Option<Survey>,
        progress: &Progress,
    ) -> Result<(Self, Plan), Cancelled> {
        let gauge = Gauge::new(part, &raster, &heights);
        let (grid, plan) = match survey {
            Some(survey) => (survey.grid, Plan::new(solid, part, gauge, survey, progress)?),
            None => (Grid::over(solid.model.bounds, gauge.passage()), Plan::default()),
        };
        let corrections = Arc::new(Corrections { holes: plan.holes.clone(), ..Corrections::default() });
        let (solid, part) = (Solid { corrections, ..solid.clone() }, part.clone());
        let slicer = Slicer::new(&solid, raster, antialias);
        let plugs = Stencil::of_voxels(&plan.plugs, grid, &raster);
        let (exact, tidied, notes) = Default::default();
        Ok((Self { solid, part, raster, heights, slicer, gauge, grid, plugs, exact, tidied, notes }, plan))
    }

    fn adopt(&mut self, plan: Plan, tidying: Tidying) {
        let is_speck = |component: &Component| self.volume(component.pixels) < self.grid.voxel.powi(3);
        let voxels_of = |component: &Component| {
            let state = if component.solid { Patch::Removed } else { Patch::Filled };
            let runs = component.runs.iter().flatten().flat_map(|&run| self.voxels_under(run));
            runs.map(|run| (run, state)).collect::<Vec<_>>()
        };
        let mask = |runs: &mut dyn Iterator<Item = (Run, Patch)>| {
            let voxels =
                runs.flat_map(|(run, state)| (run.start..run.end).map(move |x| (run.pixel(x), state)));
            Patches::new(self.grid.origin.as_vec3(), self.grid.voxel as f32, self.grid.size, voxels)
        };
        let plugs = || plan.plugs.iter().map(|&run| (run, Patch::Filled));
        let exact = || tidying.filled.iter().chain(&tidying.removed);
        let patches =
            mask(&mut plugs().chain(exact().filter(|component| !is_speck(component)).flat_map(voxels_of)));
        let tidied = Tidied {
            plugs: mask(&mut plugs()),
            scraps: exact().map(|component| self.scrap(component)).collect(),
            kept: tidying.kept.map(|pixels| pixels.into_iter().map(|pixel| self.place(pixel)).collect()),
        };

        let stencils = |(components, effect): (Vec<Component>, Effect)| {
            let (specks, others): (Vec<_>, Vec<_>) = components.into_iter().partition(is_speck);
            [(others, effect), (specks, Effect { keeps_fringe: true, ..effect })].map(
                |(components, effect)| {
                    Stencil::new(
                        components.into_iter().filter_map(|one| one.runs).flatten().collect(),
                        effect,
                    )
                },
            )
        };
        let exact = [(tidying.filled, Effect::FILL), (tidying.removed, Effect::REMOVE)];
        self.exact = exact.into_iter().flat_map(stencils).collect();
        self.solid.corrections = Arc::new(Corrections { holes: plan.holes, patches });
        self.tidied = tidied;
    }

    /// The part with its corrections.
    pub fn solid(&self) -> &Solid {
        &self.solid
    }

    pub fn raster(&self) -> Raster {
        self.raster
    }

    pub fn heights(&self) -> Heights {
        self.heights
    }

    /// Every hole, and whatever else planning did or could not do.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub fn layer(&self, layer: usize) -> Layer {
        self.layer_within(self.outline(layer), layer)
    }

    pub(crate) fn is_patched(&self, layer: usize) -> bool {
        self.exact.iter().any(|stencil| !stencil.layer(layer).is_empty())
    }

    /// A layer of the model as if it were solid.
    pub(crate) fn outline(&self, layer: usize) -> Layer {
        self.slicer.outline(self.heights.z(layer))
    }

    pub(crate) fn layer_within(&self, outline: Layer, layer: usize) -> Layer {
        let z = self.heights.z(layer);
        let plugged = self.plugged(&self.slicer, outline, z);
        self.exact.iter().fold(plugged, |image, stencil| stencil.apply(image, layer))
    }

    /// The cross-section at any model Z, corrected as the nearest layer is.
    pub fn section(&self, z: f64) -> Layer {
        let plugged = self.plugged(&self.slicer, self.slicer.outline(z), z);
        let nearest = self.heights.layer_at(z);
        self.exact.iter().fold(plugged, |image, stencil| stencil.apply_beside(image, nearest))
    }

    /// The holes come after the plugs, since one may pass through a void that was filled.
    fn plugged(&self, slicer: &Slicer, outline: Layer, z: f64) -> Layer {
        let level = ((z - self.grid.origin.z) / self.grid.voxel) as usize;
        slicer.pierce(self.plugs.apply(slicer.fill(outline, z), level), z)
    }

    /// The centre of a pixel, given by column, row and layer, in model coordinates.
    pub(crate) fn place(&self, pixel: UVec3) -> Vec3 {
        let across = self.raster.to_model(pixel.truncate().as_dvec2() + 0.5);
        across.extend(self.heights.z(pixel.z as usize)).as_vec3()
    }

    /// The voxels that some pixels lie in.
    fn voxels_under(&self, run: Run) -> impl Iterator<Item = Run> + use<> {
        let voxel =
            |column| self.grid.to_voxels(self.place(run.pixel(column))).as_uvec3().min(self.grid.size - 1);
        let (a, b) = (voxel(run.start), voxel(run.end - 1));
        Run::filling(a.min(b), a.max(b) + 1)
    }

    pub(crate) fn volume(&self, pixels: u64) -> f64 {
        pixels as f64 * self.raster.pixel_area() * self.heights.thickness
    }

    pub(crate) fn is_behind_wall(&self, point: Vec3) -> bool {
        let wall = self.solid.infill.wall();
        wall > 0.0 && self.solid.depth.as_ref().is_some_and(|depth| depth.sample(point) > wall / 2.0)
    }
}
