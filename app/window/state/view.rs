//! How the user is looking at the part. None of it changes the print, so none of it is undone.

use glam::{DVec2, Vec2};
use trabec_mesh::{Bounds, Model};
use trabec_peeling::{Axis, Camera, Projection, Section, Shell, Show, View as Side};
use trabec_slicing::{Finding, Heights};

use super::Appearance;
use super::cut::Cut;

/// From the isometric view to the first one. It faces the section more, and does not look straight
/// down a lattice's diagonal, which flattens it.
const FIRST_TURN: Vec2 = Vec2::new(0.3, -0.17);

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

/// A finding that both views ring.
#[derive(Clone, Copy)]
pub struct Mark {
    pub finding: Finding,
    pub name: &'static str,
    before: Cut,
}

pub struct View {
    pub step: Step,
    pub tool: Option<Tool>,
    pub selected_hole: Option<usize>,
    pub marked: Option<Mark>,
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
    pub cut: Cut,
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
            cut: Cut::default(),
            layer_view: true,
            framing: None,
        }
    }
}

impl View {
    /// Keeps the user's habits, and forgets whatever belonged to the last model.
    pub fn for_another_model(&self) -> Self {
        let Self { step, projection, appearance, studio, turntable, shell, cut, layer_view, .. } = *self;
        Self { step, projection, appearance, studio, turntable, shell, cut, layer_view, ..Self::default() }
    }

    /// The first sight of a model: halved, and seen from the side of the cut.
    pub fn meet(&mut self, model: &Model) -> Camera {
        self.cut = self.cut.halving(model.bounds);
        let way = if Cut::lengthwise(model.bounds) == Axis::X { -1.0 } else { 1.0 };
        let mut camera = Camera::fitted(model, Side::Iso, self.projection);
        camera.orbit(FIRST_TURN * Vec2::new(way, 1.0));
        camera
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
        ((self.cut.at[2] * heights.count as f64) as usize).min(heights.count - 1)
    }

    pub fn set_layer(&mut self, layer: usize, heights: &Heights) {
        self.cut.at[2] = (layer.min(heights.count - 1) as f64 + 0.5) / heights.count as f64;
    }

    /// Goes to a finding's layer, and cuts the part open there.
    pub fn mark(&mut self, finding: &Finding, name: &'static str, heights: &Heights) {
        let before = self.marked.map_or(self.cut, |mark| mark.before);
        self.marked = Some(Mark { finding: *finding, name, before });
        self.set_layer(finding.layer, heights);
        self.go_to(self.step);
        (*self.cut.axis(self.step), self.cut.flip) = (Some(Axis::Z), false);
        if let Some(framing) = &mut self.framing {
            framing.centre = finding.at.truncate().as_dvec2();
        }
    }

    /// A cut at a low finding leaves next to nothing of the part, so the earlier one comes back.
    pub fn unmark(&mut self) {
        self.cut = self.marked.take().map_or(self.cut, |mark| mark.before);
    }

    /// A click or a dragged hole lands on the whole model, so then the whole model is on show.
    pub fn section_plane(&self, bounds: Bounds) -> Option<Section> {
        self.cut.plane(self.step, bounds).filter(|_| !self.is_pointing())
    }
}
