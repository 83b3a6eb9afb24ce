//! The functions that are contoured, and their values and gradients at scattered points.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use trabec_infill::formula::{Expr, Registers, Row, Tape};
use trabec_infill::{GradeAlong, Part, Solid};
use trabec_mesh::DepthField;

/// The points of one run of a tape stay in the processor's nearest cache.
const BATCH: usize = 1024;
/// Interpolation can make the depth this much steeper than a distance.
const STEEPEST_DEPTH: f32 = 1.75;

/// Negative in material.
pub enum Field<'a> {
    /// The depth is clamped to its range, outside which it shapes nothing.
    Infill {
        tape: Tape,
        depth: Option<(Arc<DepthField>, Range<f32>)>,
    },
    Function(Box<dyn Fn(Vec3) -> f32 + Send + Sync + 'a>),
}

impl Field<'_> {
    /// Its values are true to at least `margin` on either side of its surface.
    pub fn of_infill(solid: &Solid, part: &Part, margin: f32) -> Self {
        let tape = Tape::new(&solid.infill.graph().substitute(&Expr::inputs::<4>())[..1]);
        let is_graded = part.grade.is_some_and(|grade| grade.along == GradeAlong::Depth);
        let widened = |depths: Range<f32>| match is_graded {
            true => f32::MIN..f32::MAX,
            false => depths.start - margin..depths.end + margin,
        };
        Self::Infill { tape, depth: solid.depth.clone().zip(solid.infill.depths().map(widened)) }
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

/// A field with the working memory of one thread.
pub struct Sampler<'a> {
    field: &'a Field<'a>,
    /// The step of the differences that give gradients.
    step: f32,
    inputs: [Row; 4],
    output: [Row; 1],
    registers: Registers,
    /// Within this squared distance of this point, the clamped depth is this.
    level: (f32, Vec3, f32),
    stencils: Vec<Vec3>,
    values: Vec<f32>,
}

impl<'a> Sampler<'a> {
    pub fn new(field: &'a Field, step: f32) -> Self {
        let (inputs, output, registers, level, stencils, values) = Default::default();
        Self { field, step, inputs, output, registers, level, stencils, values }
    }

    pub fn values(&mut self, points: &[Vec3]) -> &[f32] {
        self.values.clear();
        match self.field {
            Field::Function(function) => self.values.extend(points.iter().map(|&point| function(point))),
            Field::Infill { tape, depth } => {
                for batch in points.chunks(BATCH) {
                    let [x, y, z, depths] = self.inputs.each_mut().map(|row| row.reset(batch.len()));
                    for (((point, x), y), z) in batch.iter().zip(x).zip(y).zip(z) {
                        (*x, *y, *z) = (*point).into();
                    }
                    if let Some((field, range)) = depth {
                        for (&point, depth) in batch.iter().zip(depths) {
                            if point.distance_squared(self.level.1) >= self.level.0 {
                                let exact = field.sample(point);
                                let clamped = exact.clamp(range.start, range.end);
                                self.level = (((exact - clamped) / STEEPEST_DEPTH).powi(2), point, clamped);
                            }
                            *depth = self.level.2;
                        }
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

    pub fn probe(&mut self, point: Vec3) -> Probe {
        self.probes(&[point]).next().expect("each point has a probe")
    }
}
