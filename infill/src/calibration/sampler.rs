//! The measurements that make a calibration.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use trabec_mesh::scattered;

use super::{Calibration, Curve, Region, Saddles, percolation};
use crate::formula::{Expr, Registers, Row, Tape};
use crate::{Form, PartError};

/// Evenly spread samples give a density to about 0.02 percentage points.
const SAMPLES: usize = 1 << 18;
/// Slopes are smooth, and need fewer.
const SLOPE_SAMPLES: usize = 1 << 15;
/// Beyond this, a formula's slopes and bounds would overflow.
const LARGEST_VALUE: f32 = 1e18;

pub struct Sampler {
    tape: Tape,
    form: Form,
    region: Region,
    size: Vec3,
}

impl Sampler {
    pub fn new(formula: &Expr, form: Form, region: Region) -> Self {
        let (Region::Cell(size, _) | Region::Whole(size)) = region;
        Self { tape: Tape::new(std::slice::from_ref(formula)), form, region, size }
    }

    pub fn calibrate(&self) -> Result<Calibration, PartError> {
        let values = self.values(SAMPLES, |index| self.spread(index));
        if !values.iter().all(|value| value.abs() < LARGEST_VALUE) {
            return Err(PartError::HugeFormula);
        }
        let density = Curve::cumulative(values.iter().map(|&value| self.form.level(value)).collect());
        let [low, high] = [0.01, 0.99].map(|share| density.inverse(share));
        if high - low <= 1e-4 * high.abs().max(low.abs()).max(1e-2) {
            return Err(PartError::ConstantFormula);
        }
        let slopes = self.slopes();
        let Saddles { neck, throat } = self.saddles()?;
        let channel = self.growing_ball(throat * self.size, -1.0);
        let thickness = match self.form {
            Form::Skeletal => self.growing_ball(neck * self.size, 1.0),
            Form::Sheet => {
                // A sheet round a formula's least value has no zero to measure, and one side only.
                let area =
                    surface_area(&values, &slopes, density.inverse(0.15)).max(1.0 / self.size.max_element());
                Curve(density.0.iter().map(|&[threshold, share]| [threshold, share / area]).collect())
            }
        };
        let connected = match self.region {
            Region::Cell(..) => [thickness.0[0][0], -channel.0[0][0]],
            Region::Whole(_) => [f32::MIN, f32::MAX],
        };
        // A pole would make the greatest slope useless as a scale, and a staircase the usual one.
        let slopes = Curve::cumulative(slopes);
        let steepest = slopes.inverse(1.0).min(3.0 * slopes.inverse(0.9));
        let typical = density.inverse(0.9) - density.inverse(0.1);
        let slope = steepest.max(typical.max((high - low) / 100.0) / self.size.max_element());
        Ok(Calibration { density, thickness, channel, connected, slope })
    }

    fn spread(&self, index: usize) -> Vec3 {
        scattered(index) * self.size
    }

    fn values(&self, count: usize, point: impl Fn(usize) -> Vec3) -> Vec<f32> {
        const BATCH: usize = 512;
        let mut values = Vec::with_capacity(count);
        let (mut registers, mut output) = (Registers::default(), [Row::default()]);
        for start in (0..count).step_by(BATCH) {
            let len = BATCH.min(count - start);
            let axes = [0, 1, 2].map(|axis| Row::from_fn(len, |index| point(start + index)[axis]));
            self.tape.run(&axes.each_ref().map(Row::values), len, &mut registers, &mut output);
            values.extend_from_slice(&output[0][..len]);
        }
        values
    }

    /// Central differences, since one-sided ones overshoot at a crease.
    fn slopes(&self) -> Vec<f32> {
        const STEP: f32 = 1e-3;
        let [x, y, z] = Vec3::AXES.map(|axis| {
            [-0.5, 0.5]
                .map(|side| self.values(SLOPE_SAMPLES, |index| self.spread(index) + axis * side * STEP))
        });
        let slope =
            |i: usize| Vec3::from([&x, &y, &z].map(|[behind, ahead]| ahead[i] - behind[i])).length() / STEP;
        (0..SLOPE_SAMPLES).map(slope).collect()
    }

    fn saddles(&self) -> Result<Saddles, PartError> {
        if let Region::Cell(_, Some(known)) = self.region {
            return Ok(known);
        }
        let values = self.values(percolation::POINTS, |index| percolation::point(index) * self.size);
        let negated: Vec<f32> = values.iter().map(|value| -value).collect();
        let [neck, mut throat] = [&values, &negated].map(|levels| percolation::bottleneck(levels));
        if self.form == Form::Sheet {
            // It has a labyrinth on each side of zero that f reaches, and the one that closes first counts.
            let sides = [(&values, throat), (&negated, neck)].into_iter();
            let sides = sides.filter(|(levels, _)| levels.iter().any(|&level| level > 0.0));
            let closing = sides.map(|(levels, at)| (levels[at], at)).min_by(|a, b| a.0.total_cmp(&b.0));
            match closing {
                Some((level, _)) if level <= 0.0 && matches!(self.region, Region::Cell(..)) => {
                    return Err(PartError::EnclosingSheet);
                }
                _ => throat = closing.map_or(throat, |(_, at)| at),
            }
        }
        Ok(Saddles { neck: percolation::point(neck), throat: percolation::point(throat) })
    }

    /// A ball's diameter, by the greatest that `sign` × the level gets within it.
    fn growing_ball(&self, centre: Vec3, sign: f32) -> Curve {
        const DIRECTIONS: usize = 512;
        const RADII: usize = 64;
        // Radii crowd towards zero, where the level rises only with their square.
        let radius =
            |shell: usize| (shell as f32 / (RADII - 1) as f32).powi(2) * self.size.max_element() / 2.0;
        let directions: Vec<Vec3> = (0..DIRECTIONS)
            .map(|index| {
                let z = 1.0 - (2 * index + 1) as f32 / DIRECTIONS as f32;
                let golden_angle = PI * (3.0 - 5f32.sqrt());
                (Vec2::from_angle(golden_angle * index as f32) * (1.0 - z * z).sqrt()).extend(z)
            })
            .collect();
        let point = |index: usize| centre + directions[index % DIRECTIONS] * radius(index / DIRECTIONS);
        let mut greatest = f32::NEG_INFINITY;
        let values = self.values(DIRECTIONS * RADII, point);
        let shells = values.chunks(DIRECTIONS).enumerate().map(|(shell, values)| {
            greatest = values.iter().map(|&value| sign * self.form.level(value)).fold(greatest, f32::max);
            [greatest, 2.0 * radius(shell)]
        });
        Curve(shells.collect())
    }
}

impl Form {
    /// What is compared with the threshold.
    fn level(self, value: f32) -> f32 {
        if self == Self::Sheet { value.abs() } else { value }
    }
}

/// The area of f = 0 in a cell. By the coarea formula, that is the mean slope under a narrow bump in f.
fn surface_area(values: &[f32], slopes: &[f32], reach: f32) -> f32 {
    let reach = reach.max(f32::MIN_POSITIVE);
    let bump = |value: f32| (1.0 - value.abs() / reach).max(0.0) / reach;
    values.iter().zip(slopes).map(|(&value, slope)| bump(value) * slope).sum::<f32>() / slopes.len() as f32
}
