//! From the settings to everything that the window shows, one background stage at a time.
//!
//! ```text
//! placed → draft → depth → print → findings
//!              ↓ ↘ slicer  →  layer ↙
//!            guess
//! ```
//!
//! A stage runs again only when its own inputs change. The quick ones give a draft to look at
//! during a drag, and the slow ones replace it with the final print when the settings rest.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use egui::Context;
use trabec_infill::{Part, Solid};
use trabec_mesh::{DepthField, Model, Placement, Progress, Report, Source};
use trabec_slicing::{Findings, Heights, Layer, Print, Raster, SettingsError, Slicer, check};

use super::draft::{Draft, Placed, Refined, draft, place};
use super::guess::guess;
use super::job::{Pace, Same, Stage};
use super::{Output, Settings, View};

/// A part, and the pixels and layers to cut it into.
#[derive(Clone, PartialEq)]
struct Cutting {
    part: Refined,
    raster: Raster,
    heights: Heights,
    antialias: bool,
}

#[derive(Clone, PartialEq)]
enum Cutter {
    Draft(Same<(Slicer, Cutting)>),
    Final(Same<Print>),
}

/// The part in the 3D view.
struct Shown {
    from: Same<Draft>,
    solid: Solid,
    is_checked: bool,
}

pub struct ShownLayer {
    pub pixels: Arc<Layer>,
    pub raster: Raster,
    cutter: Cutter,
}

pub struct Pipeline {
    placed: Stage<(Same<Source>, Placement), Arc<Placed>>,
    report: Stage<(Same<Source>, Placement), Report>,
    draft: Stage<(Same<Placed>, Part), Arc<Draft>>,
    guess: Stage<Same<Draft>, [f64; 2]>,
    depth: Stage<(Same<Placed>, Range<f32>), Arc<DepthField>>,
    slicer: Stage<Cutting, Arc<(Slicer, Cutting)>>,
    print: Stage<Cutting, Arc<Print>>,
    findings: Stage<Same<Print>, Findings>,
    layer: Stage<(Cutter, usize), ShownLayer>,
    settled: Option<Refined>,
    shown: Option<Shown>,
    grid: Option<Result<(Raster, Heights), SettingsError>>,
}

impl Default for Pipeline {
    fn default() -> Self {
        Self {
            placed: Stage::new(Pace::Quick),
            report: Stage::new(Pace::Quick),
            draft: Stage::new(Pace::Quick),
            guess: Stage::new(Pace::Quick),
            depth: Stage::new(Pace::Slow),
            slicer: Stage::new(Pace::Quick),
            print: Stage::new(Pace::Slow),
            findings: Stage::new(Pace::Slow),
            layer: Stage::new(Pace::Quick),
            settled: None,
            shown: None,
            grid: None,
        }
    }
}

impl Pipeline {
    pub fn update(
        &mut self,
        context: &Context,
        source: &Arc<Source>,
        settings: &Settings,
        output: Output,
        view: &View,
    ) {
        let Settings { part, layers, .. } = settings;
        let grid = |model: &Model| match output {
            Output::Mesh(_) => settings.mesh_grid(model.bounds),
            _ => layers.grid(model.bounds),
        };
        let placing = Some((Same(source.clone()), part.placement));
        self.placed.update(context, placing.clone(), place);
        self.report.update(context, placing, |(source, placement), _| Ok(source.0.report(&placement)?));

        let placed = self.placed.latest().cloned();
        self.grid = placed.as_ref().map(|placed| grid(&placed.model));
        let last = self.draft.latest().cloned();
        let drafting = placed.map(|placed| (Same(placed), part.clone()));
        self.draft
            .update(context, drafting, move |(Same(placed), part), _| draft(placed, part, last.as_deref()));

        let printable = source.check_printable(&part.placement).is_ok();
        let is_drafted = printable && self.placed.current().is_some() && self.draft.current().is_some();
        let draft = self.draft.latest().cloned();
        self.guess.update(context, draft.clone().filter(|_| printable).map(Same), |draft, _| {
            Ok(guess(&draft.0.solid))
        });
        let depths =
            draft.as_ref().and_then(|draft| Some((Same(draft.placed.clone()), draft.solid.infill.depths()?)));
        let needs_depth = depths.is_some();
        self.depth.update(context, depths.filter(|_| printable), |(placed, depths), progress| {
            Ok(Arc::new(placed.0.coarse.refined(&placed.0.model, depths, progress)?))
        });

        let depth = self.depth.current().cloned().map(Same);
        let refined = draft.map(|draft| Refined { draft: Same(draft), depth });
        self.settled = refined.clone().filter(|part| is_drafted && part.depth.is_some() == needs_depth);
        let cutting = refined.clone().filter(|_| printable).and_then(|part| {
            let (raster, heights) = grid(&part.draft.0.solid.model).ok()?;
            Some(Cutting { part, raster, heights, antialias: layers.antialias })
        });
        self.print.update(
            context,
            cutting.clone().filter(|_| self.settled.is_some()),
            |cutting, progress| {
                let Cutting { part, raster, heights, antialias } = cutting;
                let solid = part.uncorrected();
                Ok(Arc::new(Print::plan(solid, &part.draft.0.part, raster, heights, antialias, progress)?))
            },
        );
        let print = self.print.current().cloned().map(Same);
        self.findings.update(context, print.clone(), |print, progress| Ok(check(&print.0, progress)?));

        self.choose_shown(refined);

        let cutting = cutting.filter(|_| view.layer_view);
        self.slicer.update(context, cutting.clone().filter(|_| print.is_none()), |cutting, _| {
            Ok(Arc::new((Slicer::new(&cutting.part.solid(), cutting.raster, cutting.antialias), cutting)))
        });
        let cutter = print.map(Cutter::Final).or(self.slicer.latest().cloned().map(Same).map(Cutter::Draft));
        self.layer.update(context, cutter.zip(cutting.map(|cutting| view.layer(&cutting.heights))), cut);
    }

    /// The last draft that worked. It stays on show while a newer one is made, or is refused.
    pub fn draft(&self) -> Option<&Arc<Draft>> {
        self.draft.latest()
    }

    /// The part on show stays as it is until the next draft comes. Stripping it of its corrections
    /// meanwhile would cost a picture that nobody wants, just before the one that they do.
    fn choose_shown(&mut self, refined: Option<Refined>) {
        let Some(refined) = refined else { return };
        let awaits_another = self.draft.progress().or(self.placed.progress()).is_some();
        if !(awaits_another && self.shown.as_ref().is_some_and(|shown| shown.from == refined.draft)) {
            let solid = self.print().map(|print| print.solid().clone());
            let solid = solid.unwrap_or_else(|| refined.solid());
            self.shown = Some(Shown { from: refined.draft, solid, is_checked: self.findings().is_some() });
        }
    }

    /// The best picture of the part so far.
    pub fn solid(&self) -> Option<Solid> {
        self.shown.as_ref().map(|shown| shown.solid.clone())
    }

    /// Whether [`Self::solid`] is worth refining: a software adapter would take the processor from the check.
    pub fn solid_is_checked(&self) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.is_checked)
    }

    /// The cubic millimetres of the part and of the solid model: the check's, or until then a guess.
    pub fn volumes(&self) -> Option<[f64; 2]> {
        let checked = self.findings().map(|found| [found.volume_mm3, found.solid_volume_mm3]);
        checked.or(self.guess.latest().copied().filter(|_| self.guess.is_wanted()))
    }

    pub fn model(&self) -> Option<&Arc<Model>> {
        Some(&self.draft()?.solid.model)
    }

    pub fn report(&self) -> Option<&Report> {
        self.report.latest()
    }

    pub fn grid(&self) -> Option<(Raster, Heights)> {
        self.grid.as_ref()?.as_ref().ok().copied()
    }

    /// The part for the present settings, once it lacks only its corrections.
    pub(super) fn settled(&self) -> Option<&Refined> {
        self.settled.as_ref()
    }

    /// The final print for the present settings.
    pub fn print(&self) -> Option<&Arc<Print>> {
        self.print.current()
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.findings.current()
    }

    /// Findings that may be out of date, to show dimmed until the next arrive.
    pub fn last_findings(&self) -> Option<&Findings> {
        self.findings.latest()
    }

    pub fn layer(&self) -> Option<&ShownLayer> {
        self.layer.latest().filter(|_| self.layer.is_wanted())
    }

    /// Whether the layer on show has the very pixels that an export would write.
    pub fn layer_is_final(&self) -> bool {
        let print = self.print().cloned().map(Same).map(Cutter::Final);
        self.layer().is_some_and(|layer| Some(&layer.cutter) == print.as_ref())
    }

    /// What may spoil the print, as far as the settings alone can tell.
    pub fn warnings(&self) -> &[String] {
        self.draft().map_or(&[], |draft| &draft.warnings)
    }

    pub fn placement_error(&self) -> Option<&anyhow::Error> {
        self.placed.error()
    }

    pub fn part_error(&self) -> Option<&anyhow::Error> {
        let later = [self.depth.error(), self.print.error(), self.findings.error(), self.layer.error()];
        self.draft.error().or(later.into_iter().flatten().next())
    }

    pub fn grid_error(&self) -> Option<&SettingsError> {
        self.grid.as_ref()?.as_ref().err()
    }

    /// The earliest stage that is still at work: what it is doing, and how far it has got.
    pub fn activity(&self) -> Option<(&'static str, f32)> {
        let stages = [
            ("Placing the model", self.placed.progress()),
            ("Filling the model", self.draft.progress()),
            ("Weighing the part", self.guess.progress()),
            ("Refining the wall", self.depth.progress()),
            ("Finding the drains", self.print.progress()),
            ("Checking the layers", self.findings.progress()),
            ("Measuring the model", self.report.progress()),
            ("Cutting the layer", self.slicer.progress().or(self.layer.progress())),
        ];
        stages.into_iter().find_map(|(name, progress)| Some((name, progress?)))
    }
}

fn cut((cutter, layer): (Cutter, usize), _: &Progress) -> Result<ShownLayer> {
    let (pixels, raster) = match &cutter {
        Cutter::Final(Same(print)) => (print.layer(layer), print.raster()),
        Cutter::Draft(Same(draft)) => (draft.0.layer(draft.1.heights.z(layer)), draft.1.raster),
    };
    Ok(ShownLayer { pixels: Arc::new(pixels), raster, cutter })
}
