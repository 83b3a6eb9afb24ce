//! The pass over the real pixels, after which no void is sealed and no piece is loose.
//!
//! Whatever small thing is still found is kept as its exact runs, to be filled or removed on export.

use glam::UVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use trabec_mesh::{Cancelled, Progress};

use super::{Print, Viewer};
use crate::Slicer;
use crate::label::{Component, Event, Questions, Regions, label};

/// No more runs than this are held of any one void or piece.
const MOST_RUNS: usize = 4 << 20;

#[derive(Default)]
pub struct Tidying {
    pub filled: Vec<Component>,
    pub removed: Vec<Component>,
    /// Too large to fill, or to remove.
    pub sealed: Vec<Component>,
    pub loose: Vec<Component>,
    /// A pixel in each piece and each sealed void that stays, if the pass was made.
    pub kept: Option<Vec<UVec3>>,
}

impl Tidying {
    /// A void is filled if it is `fillable` at every layer on its way up.
    pub fn of(
        print: &Print,
        fillable: impl Fn(&Component) -> bool,
        viewer: Option<Viewer>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let (infill, wall) = (&print.solid.infill, print.solid.infill.wall());
        let crumb = match infill.measures() {
            Some(lattice) if wall == 0.0 => lattice.crumb().into(),
            // What a hole shaves off the skin.
            _ => print.gauge.cup() / 64.0,
        };
        let is_crumb = |piece: &Component| print.volume(piece.pixels) < crumb;
        // Anything that includes the wall begins at the surface.
        let is_inner = |piece: &Component| print.is_behind_wall(print.place(piece.first));
        let keep = |component: &Component| match component.solid {
            _ if component.runs.as_ref().is_some_and(|runs| runs.len() > MOST_RUNS) => false,
            true => is_crumb(component) || is_inner(component),
            false => fillable(component),
        };

        let (mut voids, mut pieces) = (Vec::new(), Vec::new());
        // Greys change nothing here, so they are left out unless someone wants to see them.
        let quick = viewer.is_none().then(|| Slicer::new(&print.solid, print.raster, false));
        let slicer = quick.as_ref().unwrap_or(&print.slicer);
        let regions = |layer| {
            let z = print.heights.z(layer);
            let image = print.plugged(slicer, slicer.outline(z), z);
            viewer.inspect(|viewer| viewer(layer, &image));
            Regions::of(&image)
        };
        progress.begin("Slicing to find pockets", print.heights.count);
        label(print.heights.count, progress, regions, Questions { keep: &keep, probes: &[] }, |event| {
            match event {
                Event::Complete(piece) if piece.solid => pieces.push(piece),
                Event::Complete(void) if !void.on_plate() => voids.push(void),
                _ => {}
            }
        })?;

        let (scraps, others): (Vec<_>, Vec<_>) = pieces
            .into_iter()
            .partition(|piece| print.volume(piece.pixels) < print.gauge.pocket() && is_inner(piece));
        let mut kept: FxHashSet<UVec3> = others.iter().chain(&voids).map(|one| one.middle).collect();
        let in_doubt = wall == 0.0 || others.iter().any(|piece| piece.runs.is_some());
        let strays = if in_doubt { print.strays(others, progress)? } else { Vec::new() };

        let mut tidying = Self::default();
        let mut doomed = Vec::new();
        for component in voids.into_iter().chain(scraps).chain(strays) {
            match (component.runs.is_some(), component.solid) {
                (true, _) => doomed.push(component),
                (false, true) => tidying.loose.push(component),
                (false, false) => tidying.sealed.push(component),
            }
        }
        doomed.iter().for_each(|one| _ = kept.remove(&one.middle));
        tidying.kept = Some(kept.into_iter().collect());
        (tidying.removed, tidying.filled) = outermost(doomed).into_iter().partition(|piece| piece.solid);
        Ok(tidying)
    }
}

impl Print {
    /// The pieces that are not the largest of any body of the model.
    pub(crate) fn strays(
        &self,
        pieces: Vec<Component>,
        progress: &Progress,
    ) -> Result<Vec<Component>, Cancelled> {
        if pieces.len() < 2 {
            return Ok(Vec::new());
        }
        let probes: Vec<UVec3> = pieces.iter().map(|piece| piece.first).collect();
        let questions = Questions { keep: &|_| false, probes: &probes };
        let regions = |layer| Regions::of(&self.outline(layer));
        let mut stray = vec![false; pieces.len()];
        progress.begin("Finding bodies", self.heights.count);
        label(self.heights.count, progress, regions, questions, |event| {
            if let Event::Complete(body) = event {
                let largest = body.probes.iter().max_by_key(|&&piece| (pieces[piece].pixels, piece));
                body.probes.iter().for_each(|piece| stray[*piece] = Some(piece) != largest);
            }
        })?;
        Ok(pieces.into_iter().zip(stray).filter_map(|(piece, stray)| stray.then_some(piece)).collect())
    }
}

/// Leaves out a piece in a void that is filled, and a void in a piece that is removed, which would
/// otherwise only change places with it.
fn outermost(mut components: Vec<Component>) -> Vec<Component> {
    components.sort_by_key(Component::order);
    // What encloses a component has a run that ends at the component's first pixel.
    let beginning: FxHashMap<UVec3, usize> = components.iter().map(|inner| inner.first).zip(0..).collect();
    let mut absorbed = vec![false; components.len()];
    for (index, outer) in components.iter().enumerate() {
        if !absorbed[index] {
            let ends = outer.runs.iter().flatten().map(|run| run.pixel(run.end));
            ends.filter_map(|end| beginning.get(&end)).for_each(|&inner| absorbed[inner] = true);
        }
    }
    components
        .into_iter()
        .zip(absorbed)
        .filter_map(|(component, absorbed)| (!absorbed).then_some(component))
        .collect()
}
