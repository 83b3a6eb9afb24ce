//! What is solid inside the model: the wall, the lattice, and the fillet that joins them.

use std::ops::Range;

use glam::Vec3;

use crate::formula::{Expr, Graph};
use crate::lattice::{Lattice, NARROWEST_DRAINING, THINNEST_PRINTABLE};
use crate::{Extent, GradeAlong, Measures, Part, PartError, Pattern, Waves};

/// The most numbers that an infill's WGSL reads.
pub const MAX_PARAMETERS: usize = 64;

/// A flat inner face often lies exactly on a layer, where rounding alone would decide each pixel.
/// A wall thicker by this factor settles the tie, as solid.
const TIE_BREAK: f32 = 1.0003;
/// In walls. A fillet of zero would need a formula, and so a shader, of its own.
const SHARPEST_FILLET: f32 = 1e-4;
/// Stands for a distance where there is nothing to measure to.
const FAR: f32 = 1e6;

/// A part's settings, checked and calibrated, as formulas of x, y, z and depth.
///
/// They are negative in material, in millimetres, and no steeper than a distance, so a ray can
/// safely step by their value.
#[derive(Clone, Debug)]
pub struct Infill {
    /// The whole infill, the lattice alone, its density, and the base tile.
    graph: Graph,
    waves: Option<Waves>,
    parameters: Vec<f32>,
    pattern: Pattern,
    wall: f32,
    depths: Option<Range<f32>>,
    measures: Option<Measures>,
    lattice_notes: Vec<String>,
}

impl Infill {
    pub fn new(part: &Part, extent: &Extent) -> Result<Self, PartError> {
        part.check_ranges()?;
        if part.pattern == Pattern::Hollow && part.wall == 0.0 {
            return Err(PartError::HollowWithoutWall);
        }
        let [x, y, z, depth] = Expr::inputs();
        let point = [x, y, z];
        let lattice =
            part.pattern.is_lattice().then(|| Lattice::new(part, extent, &point, &depth)).transpose()?;
        let wall = if part.pattern == Pattern::Solid { 0.0 } else { part.wall };
        let fillet = if lattice.is_some() && wall > 0.0 { part.fillet() } else { 0.0 };
        let to_wall = depth - Expr::parameter(wall * TIE_BREAK);
        let [whole, bare] = match &lattice {
            None if wall > 0.0 => [to_wall, FAR.into()],
            None => [(-FAR).into(), (-FAR).into()],
            Some(Lattice { distance, .. }) if wall > 0.0 => {
                let reach = Expr::parameter(fillet.max(SHARPEST_FILLET * wall));
                [distance.smooth_min(&to_wall, &reach), distance.clone()]
            }
            Some(Lattice { distance, .. }) => [distance.clone(), distance.clone()],
        };
        let (density, tile, waves, measures, lattice_notes) = match lattice {
            Some(Lattice { density, tile, waves, measures, notes, .. }) => {
                (density, tile, waves, Some(measures), notes)
            }
            None => (f32::from(wall == 0.0).into(), 0.0.into(), None, None, Vec::new()),
        };
        // Grading by depth needs only to be right from cell to cell.
        let by_depth = part.grade.is_some_and(|grade| grade.along == GradeAlong::Depth);
        let graded = measures.filter(|_| by_depth).map(|measures| measures.cell..measures.cell);
        let depths = (wall > 0.0).then_some(wall..wall + fillet).or(graded);
        let waves = waves.map(|waves| waves.within(&whole));
        let graph = Graph::new(&[whole, bare, density, tile]);
        let parameters = graph.parameters();
        Ok(Self { graph, waves, parameters, pattern: part.pattern, wall, depths, measures, lattice_notes })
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
        self.depths.clone()
    }

    /// `None` where there is no lattice.
    pub fn measures(&self) -> Option<Measures> {
        self.measures
    }

    /// The formula itself, as the graph's first root.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// `None` unless the pattern is a sum of waves.
    pub fn waves(&self) -> Option<&Waves> {
        self.waves.as_ref()
    }

    pub fn value(&self, point: Vec3, depth: f32) -> f32 {
        self.graph.value(&[point.x, point.y, point.z, depth])
    }

    /// The lattice's density about a point, from 0 to 1.
    pub fn density(&self, point: Vec3, depth: f32) -> f32 {
        self.graph.values(&[point.x, point.y, point.z, depth])[2]
    }

    /// Defines four functions of `(p, depth)`: `infill`, which is [`Self::value`]; `lattice`, which
    /// has no wall; `local_density`, which is [`Self::density`]; and `base_tile`, which numbers the
    /// spherical map's twelve tiles and is zero on other maps.
    ///
    /// They read [`Self::parameters`] through `parameter(i)`, so no slider changes this text.
    pub fn wgsl(&self) -> String {
        let names = ["infill", "lattice", "local_density", "base_tile"];
        self.graph.wgsl(&names, "p: vec3f, depth: f32", &["p.x", "p.y", "p.z", "depth"])
    }

    pub fn parameters(&self) -> &[f32] {
        &self.parameters
    }

    /// What may spoil the print, in plain words.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.lattice_notes.clone();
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
