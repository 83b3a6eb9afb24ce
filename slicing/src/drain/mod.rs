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
mod skin;
mod survey;
mod tidy;
mod user;

use std::sync::Arc;

use glam::{UVec3, Vec3};
use trabec_infill::{Corrections, Drain, Part, Patch, Patches, Solid};
use trabec_mesh::{Cancelled, Progress};

use self::gauge::Gauge;
pub use self::notes::{amount, counted};
use self::patch::Stencil;
use self::plan::Plan;
use self::survey::{Grid, Survey, Voids};
use self::tidy::Tidying;
pub use self::user::user_holes;
use crate::label::{Component, Event, Questions, Regions, Run, label};
use crate::{Heights, Layer, Raster, Slicer};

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
    fills: Stencil,
    removals: Stencil,
    notes: Vec<String>,
}

impl Print {
    /// Finds the corrections that `part` asks for. Any that `solid` already has are replaced.
    pub fn plan(
        mut solid: Solid,
        part: &Part,
        raster: Raster,
        heights: Heights,
        antialias: bool,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        solid.corrections = Arc::default();
        let gauge = Gauge::new(part, &raster, &heights);
        let has_infill = !solid.infill.is_solid();
        let corrects = has_infill && part.drain == Drain::Auto;
        let part = Part { drain: if corrects { Drain::Auto } else { Drain::None }, ..part.clone() };
        let planned = |survey: Option<Survey>| {
            let grid =
                survey.as_ref().map_or(Grid::over(solid.model.bounds, gauge.passage()), |survey| survey.grid);
            let plan = survey.map(|survey| Plan::new(&solid, &part, gauge, survey, progress)).transpose()?;
            let plan = plan.unwrap_or_default();
            let corrections = Arc::new(Corrections { holes: plan.holes.clone(), ..Corrections::default() });
            let solid = Solid { corrections, ..solid.clone() };
            let (slicer, plugs) =
                (Slicer::new(&solid, raster, antialias), Stencil::of_voxels(&plan.plugs, grid, &raster));
            let (fills, removals, notes) = Default::default();
            let part = part.clone();
            Ok((
                Self { solid, part, raster, heights, slicer, gauge, grid, plugs, fills, removals, notes },
                plan,
            ))
        };
        let survey = |thorough| Survey::of(&solid, &part, gauge, thorough, progress);

        // A bare lattice seldom has a void worth a hole, and the pass over its pixels will tell.
        let surveyed = !part.holes.is_empty() || corrects && part.wall > 0.0;
        let (mut print, mut plan) = planned(surveyed.then(|| survey(false)).transpose()?)?;
        let mut tidying = Tidying::default();
        if corrects {
            let largest_fill = if surveyed && part.auto_holes { gauge.affordable() } else { gauge.pocket() };
            tidying = Tidying::of(&print, largest_fill, progress)?;
            if !tidying.sealed.is_empty() && part.auto_holes {
                // What even a thorough survey cannot drain is too narrow for it, whatever its volume.
                (print, plan) = planned(Some(survey(true)?))?;
                tidying = Tidying::of(&print, f64::INFINITY, progress)?;
            }
        }
        print.notes = [print.hole_notes(&plan), print.tidying_notes(&plan, &tidying)].concat();
        print.notes.extend((has_infill && !corrects).then(|| notes::UNDRAINED.into()));
        print.adopt(plan, tidying);
        Ok(print)
    }

    fn adopt(&mut self, plan: Plan, tidying: Tidying) {
        let Grid { origin, voxel, size } = self.grid;
        let exact = tidying.filled.iter().chain(&tidying.removed);
        let exact =
            exact.filter(|component| self.volume(component.pixels) > voxel.powi(3)).flat_map(|component| {
                let state = if component.solid { Patch::Removed } else { Patch::Filled };
                let under = |&run: &Run| patch::voxels_under(run, self.grid, &self.raster, &self.heights);
                component.runs.iter().flatten().flat_map(under).map(move |run| (run, state))
            });
        let runs = plan.plugs.into_iter().map(|run| (run, Patch::Filled)).chain(exact);
        let voxels = runs.flat_map(|(run, state)| (run.start..run.end).map(move |x| (run.pixel(x), state)));
        let patches = Patches::new(origin.as_vec3(), voxel as f32, size, voxels);
        self.solid.corrections = Arc::new(Corrections { holes: plan.holes, patches });
        [self.fills, self.removals] = [tidying.filled, tidying.removed].map(|components| {
            Stencil::new(components.into_iter().filter_map(|one| one.runs).flatten().collect())
        });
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

    /// A layer of the model as if it were solid.
    pub(crate) fn outline(&self, layer: usize) -> Layer {
        self.slicer.outline(self.heights.z(layer))
    }

    pub(crate) fn layer_within(&self, outline: Layer, layer: usize) -> Layer {
        let z = self.heights.z(layer);
        let plugged = self.plugged(self.slicer.fill(outline, z), z);
        patch::apply(patch::apply(plugged, self.fills.layer(layer), true), self.removals.layer(layer), false)
    }

    /// The cross-section at any model Z, corrected as the nearest layer is.
    pub fn section(&self, z: f64) -> Layer {
        let nearest = self.heights.layer_at(z);
        let correct = |layer: Layer, (patch, solid): (&Stencil, bool)| {
            let runs = patch::regions_under(&layer, patch.layer(nearest), solid);
            patch::apply(layer, &runs, solid)
        };
        [(&self.fills, true), (&self.removals, false)]
            .into_iter()
            .fold(self.plugged(self.slicer.layer(z), z), correct)
    }

    fn plugged(&self, layer: Layer, z: f64) -> Layer {
        let voxel_layer = ((z - self.grid.origin.z) / self.grid.voxel) as usize;
        patch::apply(layer, self.plugs.layer(voxel_layer), true)
    }

    /// The centre of a pixel, given by column, row and layer, in model coordinates.
    pub(crate) fn place(&self, pixel: UVec3) -> Vec3 {
        patch::place(pixel, &self.raster, &self.heights)
    }

    pub(crate) fn volume(&self, pixels: u64) -> f64 {
        pixels as f64 * self.raster.pixel_area() * self.heights.thickness
    }

    pub(crate) fn is_behind_wall(&self, pixel: UVec3) -> bool {
        let wall = self.solid.infill.wall();
        wall > 0.0
            && self.solid.depth.as_ref().is_some_and(|depth| depth.sample(self.place(pixel)) > wall / 2.0)
    }

    /// The pieces that are not the largest of any body of the model.
    pub(crate) fn strays(
        &self,
        pieces: Vec<Component>,
        progress: &Progress,
    ) -> Result<Vec<Component>, Cancelled> {
        if pieces.len() < 2 {
            return Ok(Vec::new());
        }
        let regions = |layer| Regions::of(&self.outline(layer));
        let probes: Vec<UVec3> = pieces.iter().map(|piece| piece.first).collect();
        let mut stray = vec![false; pieces.len()];
        progress.begin("Finding bodies", self.heights.count);
        label(
            self.heights.count,
            progress,
            regions,
            Questions { keep: &|_| false, probes: &probes },
            |event| {
                if let Event::Complete(body) = event {
                    let largest = body.probes.iter().max_by_key(|&&piece| (pieces[piece].pixels, piece));
                    body.probes.iter().for_each(|piece| stray[*piece] = Some(piece) != largest);
                }
            },
        )?;
        Ok(pieces.into_iter().zip(stray).filter_map(|(piece, stray)| stray.then_some(piece)).collect())
    }

    /// A pixel in each void from which no passage wide enough for resin leads out, and its rough volume.
    pub(crate) fn choked_voids(&self, progress: &Progress) -> Result<Vec<(UVec3, f64)>, Cancelled> {
        let Survey { grid, material, .. } = Survey::of(&self.solid, &self.part, self.gauge, false, progress)?;
        let voids = Voids::among(&material, progress)?.sealed.into_iter().map(|void| {
            let middle = grid.to_model(void.middle).as_dvec3();
            let pixel = self
                .raster
                .to_image(middle.truncate())
                .as_uvec2()
                .extend(self.heights.layer_at(middle.z) as u32);
            (pixel, f64::from(void.volume()) * grid.voxel.powi(3))
        });
        Ok(voids.filter(|&(_, volume)| volume >= self.gauge.pocket()).collect())
    }
}
