//! The dialogs that stop the work until they are answered, and the frame that they share.

mod path;
mod preset;
mod printer;
mod unsaved;

use egui::{Frame, Id, Key, Modal, Response, TextEdit, Ui};

use super::state::{Dialog, State};
use super::widgets::{self, Tone, callout};

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Accept,
    /// The third button.
    Other,
    Cancel,
}

/// What a dialog's buttons say, beside Cancel.
struct Buttons<'a> {
    accept: &'a str,
    other: Option<&'a str>,
}

impl<'a> From<&'a str> for Buttons<'a> {
    fn from(accept: &'a str) -> Self {
        Self { accept, other: None }
    }
}

pub fn show(ui: &Ui, state: &mut State) {
    path::show(ui, state);
    unsaved::show(ui, state);
    let Some((mut dialog, mut problem)) = state.dialog.take() else { return };
    let shown = problem.as_deref();
    let answer = match &mut dialog {
        Dialog::NewPrinter(printer) => {
            let replaced = state.printer_named(&printer.name);
            printer::show(ui, printer, replaced, shown)
        }
        Dialog::RemovePrinter { name, .. } => remove(ui, "printer", name, shown),
        Dialog::SavePreset { name, taken } => preset::show(ui, name, taken, shown),
        Dialog::RemovePreset(name) => remove(ui, "preset", name, shown),
    };
    if answer == Some(Answer::Accept) {
        let outcome = match &dialog {
            Dialog::NewPrinter(printer) => state.add_printer((**printer).clone()),
            Dialog::RemovePrinter { id, .. } => state.remove_printer(id),
            Dialog::SavePreset { name, .. } => state.save_preset(name),
            Dialog::RemovePreset(name) => state.remove_preset(name),
        };
        let Err(error) = outcome else { return };
        problem = Some(format!("{error:#}"));
    }
    state.dialog = (answer != Some(Answer::Cancel)).then_some((dialog, problem));
}

/// `contents` returns whether the user has accepted from the keyboard.
fn dialog(
    ui: &Ui,
    title: &str,
    buttons: Buttons,
    problem: Option<&str>,
    contents: impl FnOnce(&mut Ui) -> bool,
) -> Option<Answer> {
    let frame = Frame::window(ui.style()).inner_margin(20);
    let modal = Modal::new(Id::unique(title)).frame(frame).show(ui, |ui| {
        ui.set_width(400.0);
        ui.heading(title);
        ui.add_space(6.0);
        let mut answer = contents(ui).then_some(Answer::Accept);
        problem.iter().for_each(|problem| callout(ui, Tone::Error, problem));
        ui.add_space(10.0);
        let mut button = |ui: &mut Ui, button, meaning| {
            if ui.add(button).clicked() {
                answer = Some(meaning);
            }
        };
        ui.horizontal(|ui| {
            buttons.other.iter().for_each(|name| button(ui, egui::Button::new(*name), Answer::Other));
            widgets::from_right(ui, |ui| {
                button(ui, widgets::primary(ui, buttons.accept), Answer::Accept);
                button(ui, egui::Button::new("Cancel"), Answer::Cancel);
            });
        });
        answer
    });
    modal.inner.or(modal.should_close().then_some(Answer::Cancel))
}

fn remove(ui: &Ui, kind: &str, name: &str, problem: Option<&str>) -> Option<Answer> {
    dialog(ui, &format!("Remove the {kind}?"), "Remove".into(), problem, |ui| {
        ui.label(format!("{name} will be deleted from this computer. Saved projects do not change."));
        false
    })
}

fn text_field(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY).margin(egui::Margin::symmetric(8, 5)))
        .accessible_name(name)
}

/// A dialog's one field, which keeps the keyboard. Returns whether Enter was pressed in it.
fn only_field(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let field = text_field(ui, name, text);
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    entered
}
