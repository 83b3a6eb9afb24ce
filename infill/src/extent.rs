//! The few sizes of a model that grades and cell maps are fitted to.

use trabec_mesh::{Bounds, DepthField, Model};

/// In model coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub bounds: Bounds,
    /// How far the model reaches from its vertical axis, and from its centre.
    pub from_axis: f32,
    pub from_centre: f32,
    /// The greatest depth below its surface.
    pub deepest: f32,
}

impl Extent {
    /// `coarse` matters only to a grade by depth. Without it, the model is taken to be as deep as its box.
    pub fn of(model: &Model, coarse: Option<&DepthField>) -> Self {
        let whole_box = Self::of_box(model.bounds);
        if model.mesh.vertices.is_empty() {
            return whole_box;
        }
        let (from_axis, from_centre) =
            model.mesh.vertices.iter().fold((0.0, 0.0), |(axis, centre), vertex| {
                (vertex.truncate().length_squared().max(axis), vertex.length_squared().max(centre))
            });
        let deepest = coarse.map_or(whole_box.deepest, DepthField::greatest);
        Self { from_axis: from_axis.sqrt(), from_centre: from_centre.sqrt(), deepest, ..whole_box }
    }

    /// For a model that fills its bounds.
    pub fn of_box(bounds: Bounds) -> Self {
        let half = bounds.size() / 2.0;
        Self {
            bounds,
            from_axis: half.truncate().length(),
            from_centre: half.length(),
            deepest: half.min_element(),
        }
    }
}
