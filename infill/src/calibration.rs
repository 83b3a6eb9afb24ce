//! Relates a formula's threshold to density and to lengths, by sampling one cell.
//!
//! Users think in per cent and millimetres. Sampling gives both for any formula, with no fitted
//! curve to keep for each pattern. Lengths here are in cells, by their geometric mean.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, Mutex};

use glam::{DVec3, Vec3};

use crate::Form;
use crate::formula::{Expr, Graph, Registers, Row, Tape};
use crate::pattern::Definition;

/// Evenly spread samples give a density to about 0.02 percentage points.
const SAMPLES: usize = 1 << 18;
/// Slopes are smooth, and need fewer.
const SLOPE_SAMPLES: usize = 1 << 15;
const BINS: usize = 2048;
/// How many calibrations are kept, so that moving a slider does not sample again.
const REMEMBERED: usize = 16;

/// A rising function, known at points and straight between them.
#[derive(Debug)]
pub struct Curve(Vec<[f32; 2]>);

impl Curve {
    pub fn at(&self, x: f32) -> f32 {
        self.look_up(x, 0, 1)
    }

    pub fn inverse(&self, y: f32) -> f32 {
        self.look_up(y, 1, 0)
    }

    fn look_up(&self, value: f32, from: usize, to: usize) -> f32 {
        let after = self.0.partition_point(|point| point[from] < value).clamp(1, self.0.len() - 1);
        let (a, b) = (self.0[after - 1], self.0[after]);
        let share = (value - a[from]) / (b[from] - a[from]).max(f32::MIN_POSITIVE);
        a[to] + (b[to] - a[to]) * share.clamp(0.0, 1.0)
    }
}

#[derive(Debug)]
pub struct Calibration {
    /// The solid share of the cell, by threshold.
    pub density: Curve,
    /// A sheet's mean thickness, or the diameter of a strut's waist, by threshold.
    pub thickness: Curve,
    /// The diameter of the largest ball that passes along the channels, by minus the threshold.
    pub channel: Curve,
    /// The thresholds at which the lattice falls apart, and closes into bubbles.
    pub connected: [f32; 2],
    /// The formula's greatest slope.
    pub slope: f32,
}

impl Calibration {
    /// `aspect` is the cell's size along each axis.
    pub fn of(definition: &Definition, form: Form, aspect: Vec3) -> Arc<Self> {
        static KNOWN: Mutex<Vec<(Graph, Form, Arc<Calibration>)>> = Mutex::new(Vec::new());
        let formula = (definition.formula)(&std::array::from_fn(|i| Expr::input(i) * (TAU / aspect[i])));
        let graph = Graph::new(std::slice::from_ref(&formula));
        let mut known = KNOWN.lock().expect("nothing panics while holding the lock");
        if let Some((.., calibration)) = known.iter().find(|entry| entry.0 == graph && entry.1 == form) {
            return Arc::clone(calibration);
        }
        let sampler = Sampler { tape: Tape::new(&[formula]), form, aspect };
        let calibration = Arc::new(sampler.calibrate(definition.neck * aspect, definition.throat * aspect));
        known.insert(0, (graph, form, Arc::clone(&calibration)));
        known.truncate(REMEMBERED);
        calibration
    }
}

struct Sampler {
    tape: Tape,
    form: Form,
    aspect: Vec3,
}

impl Sampler {
    fn calibrate(&self, neck: Vec3, throat: Vec3) -> Calibration {
        let values = self.values(SAMPLES, |index| self.spread(index));
        let slopes = self.slopes();
        let density = cumulative(&values.iter().map(|&value| self.level(value)).collect::<Vec<_>>());
        let channel = self.growing_ball(throat, -1.0);
        let thickness = match self.form {
            Form::Skeletal => self.growing_ball(neck, 1.0),
            Form::Sheet => {
                let area = surface_area(&values, &slopes, density.inverse(0.15));
                Curve(density.0.iter().map(|&[threshold, share]| [threshold, share / area]).collect())
            }
        };
        Calibration {
            connected: [thickness.0[0][0], -channel.0[0][0]],
            slope: slopes.into_iter().fold(f32::MIN_POSITIVE, f32::max),
            density,
            thickness,
            channel,
        }
    }

    /// What is compared with the threshold.
    fn level(&self, value: f32) -> f32 {
        if self.form == Form::Sheet { value.abs() } else { value }
    }

    /// Multiples of these powers of the root of x⁴ = x + 1 fill a periodic cube very evenly.
    fn spread(&self, index: usize) -> Vec3 {
        const STRIDE: DVec3 =
            DVec3::new(0.819_172_513_396_164_4, 0.671_043_606_703_789_2, 0.549_700_477_901_970_2);
        let turns = (STRIDE * 2f64.powi(32)).as_uvec3().wrapping_mul(glam::UVec3::splat(index as u32));
        turns.as_vec3() * 2f32.powi(-32) * self.aspect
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

    /// A ball's diameter, by the greatest that `sign` × the level gets within it.
    fn growing_ball(&self, centre: Vec3, sign: f32) -> Curve {
        const DIRECTIONS: usize = 512;
        const RADII: usize = 64;
        // Radii crowd towards zero, where the level rises only with their square.
        let radius =
            |shell: usize| (shell as f32 / (RADII - 1) as f32).powi(2) * self.aspect.max_element() / 2.0;
        let directions: Vec<Vec3> = (0..DIRECTIONS)
            .map(|index| {
                let z = 1.0 - (2 * index + 1) as f32 / DIRECTIONS as f32;
                let golden_angle = PI * (3.0 - 5f32.sqrt());
                (glam::Vec2::from_angle(golden_angle * index as f32) * (1.0 - z * z).sqrt()).extend(z)
            })
            .collect();
        let point = |index: usize| centre + directions[index % DIRECTIONS] * radius(index / DIRECTIONS);
        let mut greatest = f32::NEG_INFINITY;
        let values = self.values(DIRECTIONS * RADII, point);
        let shells = values.chunks(DIRECTIONS).enumerate().map(|(shell, values)| {
            greatest = values.iter().map(|&value| sign * self.level(value)).fold(greatest, f32::max);
            [greatest, 2.0 * radius(shell)]
        });
        Curve(shells.collect())
    }
}

/// The share of the levels that lie below each threshold.
fn cumulative(levels: &[f32]) -> Curve {
    let (low, high) = levels.iter().fold((f32::MAX, f32::MIN), |(low, high), &v| (low.min(v), high.max(v)));
    let width = ((high - low) / BINS as f32).max(f32::MIN_POSITIVE);
    let mut counts = vec![0; BINS];
    levels.iter().for_each(|level| counts[(((level - low) / width) as usize).min(BINS - 1)] += 1);
    let mut below = 0;
    let edges = (0..).zip([0].iter().chain(&counts)).map(|(edge, count)| {
        below += count;
        [low + edge as f32 * width, below as f32 / levels.len() as f32]
    });
    Curve(edges.collect())
}

/// The area of f = 0 in a cell. By the coarea formula, that is the mean slope under a narrow bump in f.
fn surface_area(values: &[f32], slopes: &[f32], reach: f32) -> f32 {
    let bump = |value: f32| (1.0 - value.abs() / reach).max(0.0) / reach;
    values.iter().zip(slopes).map(|(&value, slope)| bump(value) * slope).sum::<f32>() / slopes.len() as f32
}
