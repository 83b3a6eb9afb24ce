//! The controls that float over the 3D view.

use egui::{Align2, Rect, Ui};
use trabec_peeling::{Axis, Shell, Show, View as Side};

use super::LEAST_WIDTH;
use crate::window::commands::Command;
use crate::window::state::{State, Tool, View};
use crate::window::widgets::{self, Icon, Number, floating, segmented};

pub fn show(ui: &Ui, state: &mut State, over: Rect, peel_layers: u32) {
    let toolbar = |name, corner, state: &mut State, contents: &dyn Fn(&mut Ui, &mut State)| {
        floating(ui, name, over, corner, |ui| _ = ui.horizontal(|ui| contents(ui, state)));
    };
    let wide = over.width() > LEAST_WIDTH + 120.0;
    toolbar("View toolbar", Align2::LEFT_TOP, state, &|ui, state| {
        shell(ui, &mut state.view, wide);
        ui.spacing_mut().item_spacing.x = 2.0;
        Command::Look(Side::Iso).icon_button(ui, state, Icon::MODEL);
        Command::Fit.icon_button(ui, state, Icon::FIT);
        Command::Turntable.icon_button(ui, state, Icon::TURNTABLE);
        Command::Studio.icon_button(ui, state, Icon::LIGHT);
    });
    if !state.view.show.is_peel() {
        let above = over.with_max_y(over.bottom() - 44.0);
        floating(ui, "Colours", above, Align2::CENTER_BOTTOM, |ui| super::legend::show(ui, state));
    }
    if state.view.is_pointing() {
        toolbar("Tool", Align2::CENTER_BOTTOM, state, &prompt);
    } else if state.view.show.is_peel() {
        toolbar("Peel", Align2::CENTER_BOTTOM, state, &|ui, state| peel(ui, &mut state.view, peel_layers));
    } else {
        toolbar("Section", Align2::CENTER_BOTTOM, state, &|ui, state| section(ui, state, wide));
    }
}

fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.weak(text);
}

fn shell(ui: &mut Ui, view: &mut View, wide: bool) {
    if wide {
        caption(ui, "Wall");
    }
    let shells = [
        (Shell::Solid, "Shown", "Draw the wall as it prints"),
        (Shell::Ghost, "Ghost", "Draw the wall like glass"),
        (Shell::Hidden, "Hidden", "Draw only what is inside the wall"),
    ];
    segmented(ui, if wide { 168.0 } else { 156.0 }, &mut view.shell, &shells);
}

fn section(ui: &mut Ui, state: &mut State, wide: bool) {
    let view = &mut state.view;
    if wide {
        caption(ui, "Section");
    }
    let axes = [
        (None, "Off", "Show the whole part"),
        (Some(Axis::X), "X", "Cut from the right"),
        (Some(Axis::Y), "Y", "Cut from the front"),
        (Some(Axis::Z), "Z", "Cut from the top, at the current layer"),
    ];
    let axis = view.cut.axis(view.step);
    segmented(ui, 124.0, axis, &axes);
    let (Some(axis), Some(model)) = (*axis, state.pipeline.model()) else { return };
    let (extent, cut) = (f64::from(model.bounds.size()[axis as usize]), &mut view.cut.at[axis as usize]);
    let mut at = *cut * extent;
    let number =
        Number::new("Section at", "mm", 0.0..=extent, "From the model's low corner").slider(0.0..=extent);
    if number.controls(ui, if wide { 230.0 } else { 170.0 }, &mut at) && extent > 0.0 {
        *cut = at / extent;
    }
    if widgets::icon_button(ui, Icon::FLIP, "Keep the other side").clicked() {
        view.cut.flip = !view.cut.flip;
    }
}

fn peel(ui: &mut Ui, view: &mut View, layers: u32) {
    let (mut single, mut number) = match view.show {
        Show::Layer(layer) => (true, layer + 1),
        _ => (false, 1),
    };
    let modes = [
        (false, "Count", "How many surfaces each ray crosses, from blue to red"),
        (true, "Surface", "One layer of the peel: entries in grey, exits in colour"),
    ];
    segmented(ui, 124.0, &mut single, &modes);
    if single {
        let most = layers.max(number);
        let field = Number::new("Peel layer", "", 1..=most, "Counted from the eye");
        field.slider(1.0..=most.into()).controls(ui, 150.0, &mut number);
    }
    ui.weak(format!("{layers} deep"));
    view.show = if single { Show::Layer(number - 1) } else { Show::LayerCount };
    if widgets::icon_button(ui, Icon::CLOSE, "Back to the part").clicked() {
        view.show = Show::Part;
    }
}

fn prompt(ui: &mut Ui, state: &mut State) {
    ui.add_space(5.0);
    let (text, button) = match state.view.tool {
        Some(Tool::LayFlat) => ("Click the face that should lie on the plate", "Cancel"),
        Some(Tool::AddHole) => ("Click on the model to add a hole", "Done"),
        Some(Tool::PlaceLabel(_)) => ("Click where the middle of the label should go", "Cancel"),
        None => ("Drag the hole to move it. Delete removes it.", "Done"),
    };
    ui.label(text);
    Command::PutToolDown.button(ui, state, egui::Button::new(button));
}
