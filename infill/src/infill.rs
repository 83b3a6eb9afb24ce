//! What is solid inside the model: the wall, the lattice, and the fillet that joins them.

use std::ops::Range;

use glam::Vec3;
use trabec_mesh::Bounds;

use crate::formula::{Expr, Graph};
use crate::lattice::Lattice;
use crate::{Measures, Part, PartError, Pattern};

/// The most numbers that an infill's WGSL reads.
pub const MAX_PARAMETERS: usize = 64;

/// Thinner features than this, in millimetres, rarely survive peeling from the vat and washing.
const THINNEST_PRINTABLE: f32 = 0.3;
/// Resin clings in narrower channels than this, in millimetres.
const NARROWEST_DRAINING: f32 = 1.0;

/// A flat inner face often lies exactly on a layer, where rounding alone would decide each pixel.
/// A wall thicker by this factor settles the tie, as solid.
const TIE_BREAK: f32 = 1.0003;
/// Stands for a distance where there is nothing to measure to.
const FAR: f32 = 1e6;

/// A part's settings, checked and calibrated, as formulas of x, y, z and depth.
///
/// They are negative in material, in millimetres, and no steeper than a distance, so a ray can
/// safely step by their value.
#[derive(Clone, Debug)]
pub struct Infill {
    /// The whole infill, then the lattice alone.
    graph: Graph,
    parameters: Vec<f32>,
    pattern: Pattern,
    wall: f32,
    fillet: f32,
    measures: Option<Measures>,
}

impl Infill {
    pub fn new(part: &Part, _model: Bounds) -> Result<Self, PartError> {
        part.check_ranges()?;
        if part.pattern == Pattern::Hollow && part.wall == 0.0 {
            return Err(PartError::HollowWithoutWall);
        }
        let [x, y, z, depth] = Expr::inputs();
        let point = [x, y, z];
        let lattice =
            part.pattern.definition().map(|found| Lattice::new(part, &found, &point)).transpose()?;
        let wall = if part.pattern == Pattern::Solid { 0.0 } else { part.wall };
        let fillet = if lattice.is_some() && wall > 0.0 { part.fillet() } else { 0.0 };
        let to_wall = depth - Expr::parameter(wall * TIE_BREAK);
        let formulas = match &lattice {
            None if wall > 0.0 => [to_wall, FAR.into()],
            None => [(-FAR).into(), (-FAR).into()],
            Some(Lattice { distance, .. }) if wall > 0.0 => {
                let quarter_reciprocal = Expr::parameter(0.25 / fillet.max(1e-6));
                [distance.smooth_min(&to_wall, Expr::parameter(fillet), quarter_reciprocal), distance.clone()]
            }
            Some(Lattice { distance, .. }) => [distance.clone(), distance.clone()],
        };
        let graph = Graph::new(&formulas);
        let measures = lattice.map(|lattice| lattice.measures);
        Ok(Self { parameters: graph.parameters(), graph, pattern: part.pattern, wall, fillet, measures })
    }

    /// Whether the model is left as it is.
    pub fn is_solid(&self) -> bool {
        self.pattern == Pattern::Solid
    }

    /// Zero where there is none, as in a solid part.
    pub fn wall(&self) -> f32 {
        self.wall
    }

    /// The depths that shape the part, and so must be accurate. `None` where depth plays no part.
    pub fn depths(&self) -> Option<Range<f32>> {
        (self.wall > 0.0).then_some(self.wall..self.wall + self.fillet)
    }

    /// `None` where there is no lattice.
    pub fn measures(&self) -> Option<Measures> {
        self.measures
    }

    /// The formula itself, as the graph's first root.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn value(&self, point: Vec3, depth: f32) -> f32 {
        self.graph.value(&[point.x, point.y, point.z, depth])
    }

    /// Defines `infill(p, depth)`, which is [`Self::value`], and `lattice(p, depth)`, which has no wall.
    ///
    /// They read [`Self::parameters`] through `parameter(i)`, so no slider changes this text.
    pub fn wgsl(&self) -> String {
        self.graph.wgsl(&["infill", "lattice"], "p: vec3f, depth: f32", &["p.x", "p.y", "p.z", "depth"])
    }

    pub fn parameters(&self) -> &[f32] {
        &self.parameters
    }

    /// What may spoil the print, in plain words.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.wall > 0.0 && self.wall < THINNEST_PRINTABLE {
            notes.push(format!(
                "A wall of {} mm is too thin to print reliably. Make it at least {THINNEST_PRINTABLE} mm.",
                self.wall
            ));
        }
        let Some(Measures { thinnest, narrowest_channel, .. }) = self.measures else { return notes };
        if thinnest < THINNEST_PRINTABLE {
            notes.push(format!(
                "The lattice is {thinnest:.2} mm at its thinnest, which is too thin to print reliably \
                 (under {THINNEST_PRINTABLE} mm). Raise the cell size or the density."
            ));
        }
        if narrowest_channel < NARROWEST_DRAINING {
            notes.push(format!(
                "The lattice's channels are {narrowest_channel:.2} mm at their narrowest, which is too narrow \
                 to drain well (under {NARROWEST_DRAINING} mm). Raise the cell size or lower the density."
            ));
        }
        notes
    }
}
