//! The functions that are contoured, and their values and gradients at scattered points.

use std::sync::Arc;

use glam::Vec3;
use trabec_infill::Solid;
use trabec_infill::formula::{Expr, Registers, Row, Tape};
use trabec_mesh::DepthField;

/// The points of one run of a tape stay in the processor's nearest cache.
const BATCH: usize = 1024;
/// The sine of half the angle through which the gradient turns at a crease: about 40°.
const CREASED: f32 = 0.35;

/// Negative in material.
pub enum Field<'a> {
    Infill { tape: Tape, depth: Option<Arc<DepthField>> },
    Function(Box<dyn Fn(Vec3) -> f32 + Send + Sync + 'a>),
}

impl Field<'_> {
    pub fn of_infill(solid: &Solid) -> Self {
        let tape = Tape::new(&solid.infill.graph().substitute(&Expr::inputs::<4>())[..1]);
        Self::Infill { tape, depth: solid.depth.clone().filter(|_| solid.infill.depths().is_some()) }
    }
}

/// A field's value at a point, and its gradient.
#[derive(Clone, Copy)]
pub struct Probe {
    pub value: f32,
    pub gradient: Vec3,
}

impl Probe {
    pub fn slope(&self) -> f32 {
        self.gradient.length().max(1e-9)
    }
}

/// How a field lies round a point. Where two of its sides meet there, `gradient` is the mean of theirs.
pub struct Spread {
    pub value: f32,
    pub gradient: Vec3,
    /// Half the difference between the gradients on either side.
    turn: Vec3,
    /// Whether the field changes its sign there.
    pub meets_surface: bool,
}

impl Spread {
    /// That of either side.
    pub fn slope(&self) -> f32 {
        (self.gradient.length_squared() + self.turn.length_squared()).sqrt().max(1e-9)
    }

    pub fn is_creased(&self) -> bool {
        self.turn.length() > CREASED * self.slope()
    }
}

/// A field with the working memory of one thread.
pub struct Sampler<'a> {
    field: &'a Field<'a>,
    /// The step of the differences that give gradients.
    step: f32,
    inputs: [Row; 4],
    output: [Row; 1],
    registers: Registers,
    stencils: Vec<Vec3>,
    values: Vec<f32>,
}

impl<'a> Sampler<'a> {
    pub fn new(field: &'a Field, step: f32) -> Self {
        let (inputs, output, registers, stencils, values) = Default::default();
        Self { field, step, inputs, output, registers, stencils, values }
    }

    pub fn values(&mut self, points: &[Vec3]) -> &[f32] {
        self.values.clear();
        match self.field {
            Field::Function(function) => self.values.extend(points.iter().map(|&point| function(point))),
            Field::Infill { tape, depth } => {
                for batch in points.chunks(BATCH) {
                    let [x, y, z, depths] = self.inputs.each_mut().map(|row| row.reset(batch.len()));
                    for (((point, x), y), z) in batch.iter().zip(&mut *x).zip(&mut *y).zip(&mut *z) {
                        (*x, *y, *z) = (*point).into();
                    }
                    if let Some(field) = depth {
                        field.sample_points([x, y, z], depths);
                    }
                    let inputs = self.inputs.each_ref().map(Row::values);
                    tape.run(&inputs, batch.len(), &mut self.registers, &mut self.output);
                    self.values.extend_from_slice(&self.output[0][..batch.len()]);
                }
            }
        }
        &self.values
    }

    pub fn probes(&mut self, points: &[Vec3]) -> impl Iterator<Item = Probe> {
        let mut stencils = std::mem::take(&mut self.stencils);
        let steps = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis * self.step);
        stencils.clear();
        points.iter().for_each(|&point| stencils.extend(steps.map(|step| point + step)));
        self.values(&stencils);
        self.stencils = stencils;
        let pairs = self.values.as_chunks::<4>().0.iter().zip(points);
        pairs.map(|(&[value, x, y, z], &point)| Probe {
            value,
            gradient: (Vec3::new(x, y, z) - value) / (point + self.step - point),
        })
    }

    /// Each point comes with how far round it to look.
    pub fn spreads(&mut self, places: &[(Vec3, f32)]) -> impl Iterator<Item = Spread> {
        let mut stencils = std::mem::take(&mut self.stencils);
        let ways = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];
        stencils.clear();
        places.iter().for_each(|&(point, reach)| stencils.extend(ways.map(|way| point + way * reach)));
        self.values(&stencils);
        self.stencils = stencils;
        self.values.as_chunks::<7>().0.iter().zip(places).map(|(values, &(_, reach))| {
            let [ahead, behind] =
                [1, 4].map(|first| (Vec3::from_slice(&values[first..]) - values[0]) / (2.0 * reach));
            Spread {
                value: values[0],
                gradient: ahead - behind,
                turn: ahead + behind,
                meets_surface: values.iter().any(|&value| (value < 0.0) != (values[0] < 0.0)),
            }
        })
    }

    pub fn probe(&mut self, point: Vec3) -> Probe {
        self.probes(&[point]).next().expect("each point has a probe")
    }
}
