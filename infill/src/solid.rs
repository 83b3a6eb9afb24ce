//! The finished part, as the preview and the slicer both take it.

use std::sync::Arc;

use trabec_mesh::{DepthField, Model, Progress};

use crate::{Corrections, Infill, Part, PartError};

/// In walls. Where the model is no deeper than this, its cavity is thinner than the wall itself.
const LEAST_HOLLOW_DEPTH: f32 = 1.5;

/// Solid where a point is inside the model and the infill is negative, and then corrected.
///
/// Each piece is shared, so that a change of one setting rebuilds only what depends on it.
#[derive(Clone, Debug)]
pub struct Solid {
    pub model: Arc<Model>,
    pub infill: Arc<Infill>,
    /// Needed where [`Infill::depths`] says so.
    pub depth: Option<Arc<DepthField>>,
    pub corrections: Arc<Corrections>,
}

impl Solid {
    /// The part before any corrections.
    pub fn new(model: Arc<Model>, part: &Part, progress: &Progress) -> Result<Self, PartError> {
        let infill = Arc::new(Infill::new(part, model.bounds)?);
        let measure = |depths| DepthField::coarse(&model, progress)?.refined(&model, depths, progress);
        let depth = infill.depths().map(measure).transpose()?.map(Arc::new);
        Ok(Self { model, infill, depth, corrections: Arc::default() })
    }

    /// What may spoil the print or surprise the user, in plain words.
    pub fn notes(&self) -> Vec<String> {
        let wall = self.infill.wall();
        match self.depth.as_ref().map(|depth| depth.greatest()) {
            Some(deepest) if deepest < wall * LEAST_HOLLOW_DEPTH => vec![format!(
                "The model is too thin to hollow with a {wall} mm wall: it is about {:.1} mm through at its \
                 thickest, so it stays solid or nearly so. A thinner wall would save resin.",
                2.0 * deepest
            )],
            _ => self.infill.notes(),
        }
    }
}
