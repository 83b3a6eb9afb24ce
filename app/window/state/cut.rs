//! Where the part is cut open to be looked into.

use trabec_mesh::Bounds;
use trabec_peeling::{Axis, Section};

use super::Step;

/// A model that is this much longer from front to back is cut from the side, to be known by its outline.
const LONG: f32 = 1.25;

#[derive(Clone, Copy)]
pub struct Cut {
    /// For the steps that work on the inside, and for those that work on the surface.
    axes: [Option<Axis>; 2],
    pub flip: bool,
    /// How far through the model it lies on each axis, from 0 to 1. Z is also the current layer, so that
    /// a Z section and the layer view always show the same place.
    pub at: [f64; 3],
}

impl Default for Cut {
    fn default() -> Self {
        Self { axes: [Some(Axis::Y), None], flip: false, at: [0.5; 3] }
    }
}

impl Cut {
    /// Sizes, labels and holes would float beside half a model, so their steps start with it whole.
    pub fn axis(&mut self, step: Step) -> &mut Option<Axis> {
        &mut self.axes[usize::from(matches!(step, Step::Model | Step::Labels | Step::Drainage))]
    }

    /// The upright plane that shows the most of a model.
    pub fn lengthwise(model: Bounds) -> Axis {
        if model.size().y > LONG * model.size().x { Axis::X } else { Axis::Y }
    }

    /// Through the middle of a model that has just opened, on the steps that have a section.
    pub fn halving(self, model: Bounds) -> Self {
        Self { axes: self.axes.map(|axis| axis.and(Some(Self::lengthwise(model)))), ..Self::default() }
    }

    pub fn plane(mut self, step: Step, model: Bounds) -> Option<Section> {
        let axis = (*self.axis(step))?;
        let index = axis as usize;
        let at = model.min[index] + model.size()[index] * self.at[index] as f32;
        Some(Section { axis, at, flip: self.flip })
    }
}
