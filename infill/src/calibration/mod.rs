//! Relates a formula's threshold to density and to lengths, by sampling one cell.
//!
//! Users think in per cent and millimetres. Sampling gives both for any formula, with no fitted
//! curve to keep for each pattern. Lengths here are in cells, by their geometric mean.

mod curve;
mod percolation;
mod sampler;

use std::sync::{Arc, Mutex};

use glam::Vec3;

pub use self::curve::Curve;
use self::sampler::Sampler;
use crate::formula::{Expr, Graph};
use crate::{Form, PartError};

/// How many calibrations are kept, so that moving a slider does not sample again.
const REMEMBERED: usize = 16;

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
    /// The formula's greatest slope, poles and jumps aside.
    pub slope: f32,
}

/// Two saddle points of a formula f, as shares of the cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Saddles {
    /// Where the struts of f < t are thinnest, and part as t falls.
    pub neck: Vec3,
    /// Where the channels are narrowest, and close as t rises.
    pub throat: Vec3,
}

/// What is sampled: a box from the origin, of a given size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Region {
    /// One period. Saddles that are not known are searched for, which is slower and less exact.
    Cell(Vec3, Option<Saddles>),
    /// All of a formula that does not repeat. Nothing is assumed of how it hangs together.
    Whole(Vec3),
}

impl Calibration {
    pub fn of(formula: &Expr, form: Form, region: Region) -> Result<Arc<Self>, PartError> {
        type Entry = ((Graph, Form, Region), Arc<Calibration>);
        static KNOWN: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
        let known = || KNOWN.lock().expect("nothing panics while holding the lock");

        let graph = Graph::new(std::slice::from_ref(formula));
        let key = (Graph::new(&graph.substitute(&Expr::inputs::<3>())), form, region);
        if let Some((_, calibration)) = known().iter().find(|entry| entry.0 == key) {
            return Ok(Arc::clone(calibration));
        }
        let calibration = Arc::new(Sampler::new(formula, form, region).calibrate()?);
        let mut known = known();
        known.insert(0, (key, Arc::clone(&calibration)));
        known.truncate(REMEMBERED);
        Ok(calibration)
    }
}
