//! One cross-section of a part: the model's outline, the infill within it, and its holes and labels.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use trabec_infill::{Engraving, Hole, Solid};
use trabec_mesh::{Bounds, FillRule};

use crate::field::Field;
use crate::outline::{self, Cutter};
use crate::{Layer, Raster, Step, engraving};

/// Cuts a part at any height, from any number of threads.
///
/// Anti-aliasing only adds greys: the pixels that count as solid are the same with it and without.
#[derive(Debug)]
pub struct Slicer {
    cutter: Cutter,
    rule: FillRule,
    infill: Option<Field>,
    holes: Vec<(Bounds, Field)>,
    labels: Arc<Vec<Engraving>>,
    raster: Raster,
    antialias: bool,
}

impl Slicer {
    pub fn new(solid: &Solid, raster: Raster, antialias: bool) -> Self {
        let Solid { model, infill, depth, labels, corrections } = solid;
        let hole = |hole: &Hole| (hole.bounds(), Field::new(&hole.graph(), raster, antialias));
        Self {
            cutter: Cutter::new(model.clone(), raster),
            rule: model.fill,
            infill: (!infill.is_solid()).then(|| Field::of_infill(infill, depth.clone(), raster, antialias)),
            holes: corrections.holes.iter().map(hole).collect(),
            labels: labels.clone(),
            raster,
            antialias,
        }
    }

    /// The model's cross-section at the model coordinate `z`, as if it were solid.
    pub fn outline(&self, z: f64) -> Layer {
        outline::fill(&self.cutter.segments(z as f32), &self.raster, self.rule, self.antialias)
    }

    pub fn layer(&self, z: f64) -> Layer {
        self.pierce(self.fill(self.outline(z), z), z)
    }

    /// The wall, lattice and plaques within the [`Self::outline`] at the same height.
    pub(crate) fn fill(&self, outline: Layer, z: f64) -> Layer {
        let (Some(infill), z) = (&self.infill, z as f32) else { return outline };
        let plaques = self.labels_at(z).filter(|label| label.has_plaque());
        let plaques = plaques.map(|label| self.about(label, z, |point| Vec2::splat(label.plaque(point))));
        plaques.fold(infill.within(&outline, z), |filled, plaque| filled.union(&plaque.intersect(&outline)))
    }

    /// Cuts the holes and the labels' letters.
    pub(crate) fn pierce(&self, filled: Layer, z: f64) -> Layer {
        let z = z as f32;
        let holes = self.holes.iter().filter(|(bounds, _)| reaches(bounds, z));
        let holes = holes.map(|(bounds, hole)| hole.within(&self.rectangle(*bounds), z));
        let labels = self.labels_at(z).map(|label| self.about(label, z, |point| label.distances(point)));
        match holes.chain(labels).reduce(|a, b| a.union(&b)) {
            Some(removed) => filled.subtract(&removed),
            None => filled,
        }
    }

    fn labels_at(&self, z: f32) -> impl Iterator<Item = &Engraving> {
        self.labels.iter().filter(move |label| reaches(&label.bounds, z))
    }

    /// A section through one of a label's fields.
    fn about(&self, label: &Engraving, z: f32, distances: impl Fn(Vec3) -> Vec2) -> Layer {
        engraving::cut(distances, &self.raster, self.pixels(label.bounds), z, self.antialias)
    }

    /// The pixels that a box touches, seen from above.
    fn pixels(&self, bounds: Bounds) -> Range<UVec2> {
        let [a, b] =
            [bounds.min, bounds.max].map(|end| self.raster.to_image(end.truncate().as_dvec2()).as_vec2());
        let size = UVec2::new(self.raster.width, self.raster.height);
        let [start, end] = [a.min(b), a.max(b) + Vec2::ONE].map(|corner| corner.as_uvec2().min(size));
        start..end
    }

    fn rectangle(&self, bounds: Bounds) -> Layer {
        let Range { start, end } = self.pixels(bounds);
        let mut layer = Layer::black(self.raster.width, self.raster.height);
        for row in (start.y..end.y).filter(|_| start.x < end.x) {
            layer.push_row(row, |steps| steps.extend([Step::new(start.x, u8::MAX), Step::new(end.x, 0)]));
        }
        layer
    }
}

fn reaches(bounds: &Bounds, z: f32) -> bool {
    (bounds.min.z..=bounds.max.z).contains(&z)
}
