//! How the user is looking at the part. None of it changes the print, so none of it is undone.

use glam::DVec2;
use trabec_mesh::Bounds;
use trabec_peeling::{Axis, Camera, Projection, Section, Shell, Show};
use trabec_slicing::{Finding, Heights};

use super::Appearance;

/// The steps of the work, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Model,
    Infill,
    Labels,
    Drainage,
    Printer,
    Export,
}

/// What the next click on the model does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    LayFlat,
    AddHole,
    PlaceLabel(usize),
}

/// Where the layer view looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The model's X and Y at the middle of the view.
    pub centre: DVec2,
    pub points_per_mm: f64,
}

pub struct View {
    pub step: Step,
    pub tool: Option<Tool>,
    pub selected_hole: Option<usize>,
    /// The finding that both views mark, and what to call it.
    pub marked: Option<(Finding, &'static str)>,
    pub camera: Option<Camera>,
    /// The camera is to frame the model again, once the 3D view knows its size.
    pub refit: bool,
    pub projection: Projection,
    pub appearance: Appearance,
    /// Whether the card of materials and lights is open.
    pub studio: bool,
    pub turntable: bool,
    pub shell: Shell,
    pub show: Show,
    pub section: Option<Axis>,
    pub flip_section: bool,
    /// How far through the model the section lies on each axis, from 0 to 1. Z is also the current
    /// layer, so that a Z section and the layer view always show the same place.
    pub cut: [f64; 3],
    pub layer_view: bool,
    /// `None` keeps the whole model in the layer view.
    pub framing: Option<Framing>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            step: Step::Infill,
            tool: None,
            selected_hole: None,
            marked: None,
            camera: None,
            refit: false,
            projection: Projection::default(),
            appearance: Appearance::default(),
            studio: false,
            turntable: false,
            shell: Shell::Solid,
            show: Show::Part,
            section: Some(Axis::Y),
            flip_section: false,
            cut: [0.5; 3],
            layer_view: true,
            framing: None,
        }
    }
}

impl View {
    /// Keeps the user's habits, and forgets whatever belonged to the last model.
    pub fn for_another_model(&self) -> Self {
        let Self { step, projection, appearance, studio, turntable, shell, section, layer_view, .. } = *self;
        Self {
            step,
            projection,
            appearance,
            studio,
            turntable,
            shell,
            section,
            layer_view,
            ..Self::default()
        }
    }

    pub fn go_to(&mut self, step: Step) {
        (self.step, self.tool, self.selected_hole) = (step, None, None);
    }

    /// Whether the user is placing something on the model's surface.
    pub fn is_pointing(&self) -> bool {
        self.tool.is_some() || self.selected_hole.is_some()
    }

    pub fn toggle(&mut self, tool: Tool) {
        self.tool = (self.tool != Some(tool)).then_some(tool);
    }

    pub fn layer(&self, heights: &Heights) -> usize {
        ((self.cut[2] * heights.count as f64) as usize).min(heights.count - 1)
    }

    pub fn set_layer(&mut self, layer: usize, heights: &Heights) {
        self.cut[2] = (layer.min(heights.count - 1) as f64 + 0.5) / heights.count as f64;
    }

    /// Goes to a finding's layer, and cuts the part open there.
    pub fn mark(&mut self, finding: &Finding, name: &'static str, heights: &Heights) {
        self.set_layer(finding.layer, heights);
        self.go_to(self.step);
        (self.section, self.flip_section) = (Some(Axis::Z), false);
        self.marked = Some((*finding, name));
        if let Some(framing) = &mut self.framing {
            framing.centre = finding.at.truncate().as_dvec2();
        }
    }

    /// A click or a dragged hole lands on the whole model, so then the whole model is on show.
    pub fn section_plane(&self, bounds: Bounds) -> Option<Section> {
        let axis = self.section.filter(|_| !self.is_pointing() && self.step != Step::Labels)?;
        let index = axis as usize;
        let at = bounds.min[index] + bounds.size()[index] * self.cut[index] as f32;
        Some(Section { axis, at, flip: self.flip_section })
    }
}
