//! The finished part, as the preview and the slicer both take it.

use std::sync::Arc;

use trabec_mesh::{DepthField, Model, Progress};

use crate::{Corrections, Engraving, Extent, Infill, Part, PartError};

/// In walls. Where the model is no deeper than this, its cavity is thinner than the wall itself.
const LEAST_HOLLOW_DEPTH: f32 = 1.5;
/// A wall is expected to be true to this share of itself or this many millimetres, whichever is more.
const WALL_ACCURACY: (f32, f32) = (0.02, 0.03);

/// Solid where a point is inside the model and the infill is negative, and then engraved and corrected.
///
/// Each piece is shared, so that a change of one setting rebuilds only what depends on it.
#[derive(Clone, Debug)]
pub struct Solid {
    pub model: Arc<Model>,
    pub infill: Arc<Infill>,
    /// Needed where [`Infill::depths`] says so.
    pub depth: Option<Arc<DepthField>>,
    pub labels: Arc<Vec<Engraving>>,
    pub corrections: Arc<Corrections>,
}

impl Solid {
    /// The part before any corrections.
    pub fn new(model: Arc<Model>, part: &Part, progress: &Progress) -> Result<Self, PartError> {
        // Bad settings are refused before the wait for the depth, though a grade needs it to be final.
        let mut infill = Infill::new(part, &Extent::of(&model, None))?;
        let coarse = infill.depths().map(|_| DepthField::coarse(&model, progress)).transpose()?;
        if coarse.is_some() {
            infill = Infill::new(part, &Extent::of(&model, coarse.as_ref()))?;
        }
        let (infill, depth) = (Arc::new(infill), coarse.map(Arc::new));
        let mut solid = Self { model, infill, depth, labels: Arc::default(), corrections: Arc::default() };
        solid.labels = Arc::new(solid.engravings(part)?);
        if let Some((coarse, depths)) = solid.depth.take().zip(solid.infill.depths()) {
            solid.depth = Some(Arc::new(coarse.refined(&solid.model, depths, progress)?));
        }
        Ok(solid)
    }

    /// What may spoil the print or surprise the user, in plain words.
    pub fn notes(&self) -> Vec<String> {
        let of_labels = self
            .labels
            .iter()
            .flat_map(|label| label.whereabouts().into_iter().chain(label.notes.iter().cloned()));
        let core =
            self.infill.measures().map(|measures| measures.core).filter(|&core| core > 0.0).map(|core| {
                format!("The core is solid to a radius of {core:.1} mm, where cells are too small to print.")
            });
        self.infill_notes().into_iter().chain(core).chain(of_labels).collect()
    }

    /// Those of the notes that warn about the wall or the lattice.
    pub fn infill_notes(&self) -> Vec<String> {
        let wall = self.infill.wall();
        let depth = self.depth.as_deref().filter(|_| wall > 0.0);
        if let Some(deepest) =
            depth.map(DepthField::greatest).filter(|&deepest| deepest < wall * LEAST_HOLLOW_DEPTH)
        {
            return vec![format!(
                "The model is too thin to hollow with a {wall} mm wall: it is about {:.1} mm through at its \
                 thickest, so it stays solid or nearly so. A thinner wall would save resin.",
                2.0 * deepest
            )];
        }
        let mut notes = self.infill.notes();
        let expected = (WALL_ACCURACY.0 * wall).max(WALL_ACCURACY.1);
        if let Some(depth) = depth.filter(|depth| depth.is_refined() && depth.tolerance() > expected) {
            notes.push(format!(
                "The model is very large or intricate for a {wall} mm wall, which may come out up to {:.2} mm \
                 thinner in places. A thicker wall is measured more closely.",
                depth.tolerance()
            ));
        }
        notes
    }
}
