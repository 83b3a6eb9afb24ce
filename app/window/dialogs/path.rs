//! A path typed by hand, where the system has no file dialog or has not asked about replacing a file.

use egui::Ui;

use super::{Answer, dialog, only_field};
use crate::window::state::State;
use crate::window::widgets::{Tone, callout};

pub fn show(ui: &Ui, state: &mut State) {
    let Some(mut typed) = state.chooser.typed.take() else { return };
    let path = typed.wanted.completed(typed.text.clone().into());
    let replaces = typed.wanted.is_written() && path.is_file();
    let accept = match typed.wanted.is_written() {
        true if replaces => "Replace",
        true => "Save",
        false => "Open",
    };
    let shown = typed.text.clone();
    let answer = dialog(ui, typed.wanted.title(), accept.into(), None, |ui| {
        if typed.no_dialog {
            let text =
                "No file dialog could be shown. Install xdg-desktop-portal or zenity, or type the path here.";
            callout(ui, Tone::Note, text);
        }
        let entered = only_field(ui, "Path", &mut typed.text);
        if replaces {
            callout(ui, Tone::Warning, "A file of this name exists already.");
        }
        entered
    });
    // A name that was finished in this very frame has not had its warning yet.
    let path = typed.wanted.completed(typed.text.clone().into());
    let unwarned = typed.text != shown && typed.wanted.is_written() && path.is_file();
    match answer {
        Some(Answer::Accept) if !unwarned => state.answer(typed.wanted, path),
        Some(Answer::Cancel) => {}
        _ => state.chooser.typed = Some(typed),
    }
}
