//! Lattice patterns as formulas, their calibration, and the settings of a part.

mod calibration;
mod cells;
mod corrections;
mod error;
mod extent;
pub mod formula;
mod grade;
pub mod healpix;
mod infill;
mod labels;
mod lattice;
mod limit;
mod part;
mod pattern;
mod shape;
mod snap;
mod solid;
mod star;
mod typed;
mod waves;

pub use cells::CellMap;
pub use corrections::{Corrections, Hole, Patch, Patches, Purpose};
pub use error::PartError;
pub use extent::Extent;
pub use grade::{Grade, GradeAlong};
pub use infill::{Infill, MAX_PARAMETERS};
pub use labels::{Engraving, Label, LabelError, Place, Side};
pub use lattice::{Measures, NARROWEST_DRAINING};
pub use limit::{Limit, OutOfRange};
pub use part::{Amount, Drain, Part, UserHole};
pub use pattern::{Form, Pattern};
pub use solid::Solid;
pub use star::Star;
pub use typed::{FormulaError, PRESETS, Preset, TypedFormula};
pub use waves::Waves;
