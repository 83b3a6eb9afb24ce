//! A part's pattern, whether built in, typed or a star, as one formula with its calibration.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use strum::VariantArray;
use trabec_mesh::scattered;

use crate::calibration::{Calibration, Region};
use crate::cells::Cells;
use crate::formula::{Expr, Graph, Point};
use crate::{CellMap, Extent, Form, Part, PartError, Pattern, TypedFormula};

type Formula = Box<dyn Fn(&Point) -> Expr>;

pub struct Shape {
    /// `None` for a star, whose threshold is not a level of its formula.
    formula: Option<Formula>,
    pub calibration: Arc<Calibration>,
    pub repeats: bool,
    /// The cell's geometric mean in millimetres, and its sides as shares of that.
    pub cell: f32,
    aspect: Vec3,
}

impl Shape {
    pub fn new(part: &Part, extent: &Extent) -> Result<Self, PartError> {
        let sizes = Vec3::from(part.cell);
        // Dividing first keeps a cubic cell's aspect at exactly one, and so its calibration known.
        let aspect = sizes / sizes.x / (sizes / sizes.x).element_product().cbrt();
        let cell = sizes.x / aspect.x;
        let (formula, saddles): (Formula, _) = match part.pattern.definition() {
            Some(definition) => (Box::new(definition.formula), Some(definition.saddles)),
            None if part.pattern == Pattern::Formula => {
                (Box::new(TypedFormula::parse(&part.formula)?.with(&part.variables)?), None)
            }
            None => {
                let calibration = Arc::new(part.star.calibration(aspect));
                return Ok(Self { formula: None, calibration, repeats: true, cell, aspect });
            }
        };

        let form = part.form().unwrap_or(Form::Skeletal);
        let repeats = saddles.is_some() || repeats(&formula);
        let calibration = if repeats {
            let phase = [0, 1, 2].map(|axis| Expr::input(axis) * (TAU / aspect[axis]));
            Calibration::of(&formula(&phase), form, Region::Cell(aspect, saddles))?
        } else if part.map == CellMap::Cartesian {
            let point = [0, 1, 2].map(|axis| Expr::input(axis) * cell + extent.bounds.min[axis]);
            let whole = Region::Whole(extent.bounds.size() / cell);
            Calibration::of(&formula(&Cells::new(part, extent, &point).phase), form, whole)?
        } else {
            return Err(PartError::NotPeriodic { map: part.map });
        };
        if part.map == CellMap::Spherical && !crosses_tile_edges(&formula, form) {
            let suits = |pattern: &&Pattern| {
                pattern.definition().is_none_or(|definition| crosses_tile_edges(&definition.formula, form))
            };
            let built_in = Pattern::VARIANTS
                .iter()
                .filter(|&&pattern| pattern.is_lattice() && pattern != Pattern::Formula);
            let seamless = built_in.filter(suits).map(Pattern::to_string).collect::<Vec<_>>().join(", ");
            return Err(PartError::Seam { lattice: part.lattice_name(), seamless });
        }
        Ok(Self { formula: Some(formula), calibration, repeats, cell, aspect })
    }

    /// Negative in material. It comes with the pattern's f, which a star lacks.
    pub fn excess(&self, part: &Part, phase: &Point, threshold: &Expr) -> (Expr, Option<Expr>) {
        match self.formula.as_ref().map(|formula| formula(phase)) {
            None => (part.star.distance(phase, self.aspect, threshold), None),
            Some(f) if part.form() == Some(Form::Sheet) => (f.abs() - threshold, Some(f)),
            Some(f) => (&f - threshold, Some(f)),
        }
    }

    /// In millimetres, if the pattern is a sum of waves and its cells are straight.
    pub fn shortest_wave(&self) -> Option<f32> {
        let wavenumbers = Graph::new(&[self.formula.as_ref()?(&Expr::inputs())]).wavenumbers()?;
        Some(self.cell / (wavenumbers / self.aspect).length())
    }
}

fn repeats(formula: &dyn Fn(&Point) -> Expr) -> bool {
    (0..3).all(|axis| {
        let mut next = Expr::inputs();
        next[axis] = &next[axis] + TAU;
        agree(formula(&Expr::inputs()), formula(&next))
    })
}

/// The tiles round a pole meet with a quarter turn, the X edge of one against the Y edge of the next.
fn crosses_tile_edges(formula: &dyn Fn(&Point) -> Expr, form: Form) -> bool {
    let [along, _, outward] = Expr::inputs();
    let edges = [[along.clone(), 0.0.into(), outward.clone()], [0.0.into(), along, outward]];
    let [a, b] = edges.map(|edge| if form == Form::Sheet { formula(&edge).abs() } else { formula(&edge) });
    agree(a, b)
}

/// Whether two formulas are the same, but for rounding, which a pole or a jump may magnify in places.
fn agree(a: Expr, b: Expr) -> bool {
    const SAMPLES: usize = 200;
    let graph = Graph::new(&[a, b]);
    let point = |index: usize| (scattered(index) - 0.5) * 2.0 * TAU;
    let pairs: Vec<Vec<f32>> = (1..=SAMPLES).map(|index| graph.values(&point(index).to_array())).collect();
    let mut sizes: Vec<f32> = pairs.iter().map(|pair| pair[0].abs()).collect();
    let usual = *sizes.select_nth_unstable_by(SAMPLES * 9 / 10, f32::total_cmp).1;
    let differ = |pair: &&Vec<f32>| (pair[0] - pair[1]).abs() > 1e-3 * (pair[0].abs() + usual) + 1e-5;
    pairs.iter().filter(differ).count() <= SAMPLES / 50
}
