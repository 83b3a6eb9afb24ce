//! One cross-section of a part: the model's outline, the infill within it, and the holes through it.

use glam::Vec2;
use trabec_infill::{Hole, Solid};
use trabec_mesh::{Bounds, FillRule};

use crate::field::Field;
use crate::outline::{self, Cutter};
use crate::{Layer, Raster, Step};

/// Cuts a part at any height, from any number of threads.
///
/// Anti-aliasing only adds greys: the pixels that count as solid are the same with it and without.
#[derive(Debug)]
pub struct Slicer {
    cutter: Cutter,
    rule: FillRule,
    infill: Option<Field>,
    holes: Vec<(Bounds, Field)>,
    raster: Raster,
    antialias: bool,
}

impl Slicer {
    pub fn new(solid: &Solid, raster: Raster, antialias: bool) -> Self {
        let Solid { model, infill, depth, corrections } = solid;
        let depth = depth.clone().zip(infill.depths().map(|depths| depths.start));
        let hole = |hole: &Hole| (hole.bounds(), Field::new(&hole.graph(), None, raster, antialias));
        Self {
            cutter: Cutter::new(model.clone(), raster),
            rule: model.fill,
            infill: (!infill.is_solid()).then(|| Field::new(infill.graph(), depth, raster, antialias)),
            holes: corrections.holes.iter().map(hole).collect(),
            raster,
            antialias,
        }
    }

    /// The model's cross-section at the model coordinate `z`, as if it were solid.
    pub fn outline(&self, z: f64) -> Layer {
        outline::fill(&self.cutter.segments(z as f32), &self.raster, self.rule, self.antialias)
    }

    pub fn layer(&self, z: f64) -> Layer {
        self.fill(self.outline(z), z)
    }

    /// The part's cross-section, given its [`Self::outline`] at the same height.
    pub fn fill(&self, outline: Layer, z: f64) -> Layer {
        let z = z as f32;
        let filled = match &self.infill {
            Some(infill) => infill.within(&outline, z),
            None => outline,
        };
        let here = self.holes.iter().filter(|(bounds, _)| (bounds.min.z..=bounds.max.z).contains(&z));
        let holes =
            here.map(|(bounds, hole)| hole.within(&self.rectangle(*bounds), z)).reduce(|a, b| a.union(&b));
        match holes {
            Some(holes) => filled.subtract(&holes),
            None => filled,
        }
    }

    /// The pixels that a box touches, seen from above.
    fn rectangle(&self, bounds: Bounds) -> Layer {
        let Raster { width, height, .. } = self.raster;
        let [a, b] =
            [bounds.min, bounds.max].map(|end| self.raster.to_image(end.truncate().as_dvec2()).as_vec2());
        let size = glam::UVec2::new(width, height);
        let [start, end] = [a.min(b), a.max(b) + Vec2::ONE].map(|corner| corner.as_uvec2().min(size));
        let mut layer = Layer::black(width, height);
        for row in (start.y..end.y).filter(|_| start.x < end.x) {
            layer.push_row(row, |steps| steps.extend([Step::new(start.x, u8::MAX), Step::new(end.x, 0)]));
        }
        layer
    }
}
