//! The quick stages of the part: the model in its place, and a draft of it filled.

use std::sync::Arc;

use anyhow::Result;
use trabec_infill::{Corrections, Extent, Infill, Part, Solid};
use trabec_mesh::{DepthField, Model, Placement, Progress, Source};
use trabec_slicing::user_holes;

use super::job::Same;

pub struct Placed {
    pub placement: Placement,
    pub model: Arc<Model>,
    pub(super) coarse: Arc<DepthField>,
    extent: Extent,
}

/// The part with its coarse depth, and with no corrections but the user's own holes.
pub struct Draft {
    pub placed: Arc<Placed>,
    pub part: Part,
    pub solid: Solid,
    pub warnings: Vec<String>,
}

/// A draft with the best depth so far.
#[derive(Clone, PartialEq)]
pub struct Refined {
    pub draft: Same<Draft>,
    pub depth: Option<Same<DepthField>>,
}

impl Refined {
    pub fn solid(&self) -> Solid {
        let solid = self.draft.0.solid.clone();
        Solid { depth: self.depth.clone().map(|depth| depth.0).or(solid.depth.clone()), ..solid }
    }

    /// As planning the drains and estimating a mesh take it.
    pub fn uncorrected(&self) -> Solid {
        Solid { corrections: Arc::default(), ..self.solid() }
    }
}

pub(super) fn place(
    (Same(source), placement): (Same<Source>, Placement),
    progress: &Progress,
) -> Result<Arc<Placed>> {
    let model = Arc::new(source.place(&placement)?);
    let coarse = Arc::new(DepthField::coarse(&model, progress)?);
    Ok(Arc::new(Placed { placement, extent: Extent::of(&model, Some(&coarse)), model, coarse }))
}

pub(super) fn draft(placed: Arc<Placed>, part: Part, last: Option<&Draft>) -> Result<Arc<Draft>> {
    let infill = Arc::new(Infill::new(&part, &placed.extent)?);
    let depth = infill.depths().map(|_| placed.coarse.clone());
    let mut solid = Solid {
        model: placed.model.clone(),
        infill,
        depth,
        labels: Arc::default(),
        corrections: Arc::default(),
    };
    // Fitting labels visits every triangle, which a drag of the density should not wait for.
    let same_labels = last.filter(|last| {
        Arc::ptr_eq(&last.placed, &placed)
            && !solid.is_bare()
            && (&last.part.labels, last.part.wall, last.part.pattern)
                == (&part.labels, part.wall, part.pattern)
    });
    solid.labels = match same_labels {
        Some(last) => last.solid.labels.clone(),
        None => Arc::new(solid.engravings(&part)?),
    };
    solid.corrections = Arc::new(Corrections { holes: user_holes(&solid, &part), ..Default::default() });
    Ok(Arc::new(Draft { placed, part, warnings: solid.infill_notes(), solid }))
}
