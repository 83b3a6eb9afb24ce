//! The finished part, as the preview and the slicer both take it.

use std::sync::Arc;

use trabec_mesh::{Model, Progress};

use crate::{Corrections, Infill, Part, PartError};

/// Solid where a point is inside the model and the infill is negative, and then corrected.
///
/// Each piece is shared, so that a change of one setting rebuilds only what depends on it.
#[derive(Clone, Debug)]
pub struct Solid {
    pub model: Arc<Model>,
    pub infill: Arc<Infill>,
    pub corrections: Arc<Corrections>,
}

impl Solid {
    /// The part before any corrections.
    pub fn new(model: Arc<Model>, part: &Part, progress: &Progress) -> Result<Self, PartError> {
        let infill = Arc::new(Infill::new(part, model.bounds)?);
        progress.check()?;
        Ok(Self { model, infill, corrections: Arc::default() })
    }
}
