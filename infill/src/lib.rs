//! Lattice patterns as formulas, their calibration, and the settings of a part.

mod calibration;
mod corrections;
mod error;
pub mod formula;
mod infill;
mod lattice;
mod limit;
mod part;
mod pattern;
mod solid;

pub use corrections::{Corrections, Hole, Patch, Patches, Purpose};
pub use error::PartError;
pub use infill::{Infill, MAX_PARAMETERS};
pub use lattice::Measures;
pub use limit::{Limit, OutOfRange};
pub use part::{Amount, Drain, Part, UserHole};
pub use pattern::{Form, Pattern};
pub use solid::Solid;
