//! Labels: their text, and where and how large they are cut.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Id, TextEdit, Ui};
use strum::VariantArray;
use trabec_infill::{Label, Place, Side};
use trabec_peeling::View;

use super::tool_button;
use crate::window::state::{State, Tool};
use crate::window::theme::ROW_HEIGHT;
use crate::window::widgets::{self, Icon, Number, Tone, callout, capitalised, heading, hint};

pub fn show(ui: &mut Ui, state: &mut State) {
    let labels = &state.settings.part.labels;
    let added = ui.data_mut(|data| data.remove_temp::<()>(text_id(labels.len())));
    if let Some(last) = labels.last().filter(|_| added.is_some()) {
        start_typing(ui, labels.len() - 1, &last.text);
    }
    let mut index = 0;
    while index < state.settings.part.labels.len() {
        ui.push_id(index, |ui| label(ui, state, index));
        index += 1;
    }
    let labels = &mut state.settings.part.labels;
    if labels.is_empty() {
        heading(ui, "Labels");
        hint(ui, "Cut a name or a serial number into the part.");
    }
    ui.add_space(6.0);
    if ui.add_enabled(labels.len() < Label::MOST, widgets::with_icon(ui, Icon::PLUS, "Add a label")).clicked()
    {
        labels.push(Label { text: format!("No. {}", labels.len() + 1), ..Label::default() });
        // Its field is there to take the keyboard only in the next frame.
        ui.data_mut(|data| data.insert_temp(text_id(labels.len()), ()));
        ui.request_repaint();
    }
}

fn text_id(index: usize) -> Id {
    Id::unique(("label text", index))
}

/// Selects a label's text, so that typing replaces it.
fn start_typing(ui: &Ui, index: usize, text: &str) {
    let mut editor = TextEditState::default();
    editor
        .cursor
        .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    editor.store(ui, text_id(index));
    ui.memory_mut(|memory| memory.request_focus(text_id(index)));
}

fn label(ui: &mut Ui, state: &mut State, index: usize) {
    let number = index + 1;
    heading(ui, &format!("Label {number}"));
    let removed = ui.horizontal_top(|ui| {
        let width = ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x;
        let editor = TextEdit::multiline(&mut state.settings.part.labels[index].text)
            .id(text_id(index))
            .desired_rows(1)
            .margin(5);
        ui.add_sized([width, ROW_HEIGHT], editor.font(egui::FontId::monospace(13.0)))
            .accessible_name(format!("Text of label {number}"));
        widgets::icon_button(ui, Icon::CLOSE, &format!("Remove label {number}")).clicked()
    });
    widgets::row(ui, "Place", "A side of the model, or a spot that you click", |ui| {
        tool_button(
            ui,
            state,
            Tool::PlaceLabel(index),
            Icon::PLUS,
            "Click",
            "Click on the model to put it there",
        );
        sides(ui, state, index);
    });

    let label = &mut state.settings.part.labels[index];
    let cut =
        state.pipeline.draft().and_then(|draft| draft.solid.labels.iter().find(|cut| cut.label == index));
    let mut size = label.size.or(cut.map(|cut| cut.size)).unwrap_or(Label::SIZE.min as f32);
    let tip = "The height of a capital. It is fitted to the model until you set it.";
    let field = Number::within("Size", Label::SIZE, tip).decimals(1).slider(2.0..=20.0);
    if field.derived(label.size.is_none()).show(ui, &mut size) {
        label.size = Some(size);
    }
    let depth =
        Number::within("Depth", Label::DEPTH, "How deep it is cut. In a wall, it goes at most half way.");
    depth.slider(0.1..=2.0).show(ui, &mut label.depth);
    let turn = Number::within("Turn", Label::TURN, "Anticlockwise from upright");
    turn.decimals(0).slider(-180.0..=180.0).show(ui, &mut label.turn);
    cut.iter().flat_map(|cut| &cut.notes).for_each(|note| callout(ui, Tone::Warning, note));
    if removed.inner {
        state.settings.part.labels.remove(index);
        state.view.tool = None;
    }
}

/// Choosing a side also turns it to the user.
fn sides(ui: &mut Ui, state: &mut State, index: usize) {
    let name = |at| match at {
        None => "Automatic".to_owned(),
        Some(Place::Side(side)) => capitalised(side.into()),
        Some(Place::Spot(_)) => "Where clicked".to_owned(),
    };
    let at = &mut state.settings.part.labels[index].at;
    widgets::drop_down(ui, "Side", &name(*at), |ui| {
        ui.selectable_value(at, None, name(None));
        let views = [View::Front, View::Back, View::Right, View::Left, View::Top, View::Bottom];
        for (&side, view) in Side::VARIANTS.iter().zip(views) {
            let place = Some(Place::Side(side));
            if ui.selectable_value(at, place, name(place)).clicked() {
                state.view.camera.iter_mut().for_each(|camera| camera.look(view));
            }
        }
    });
}
