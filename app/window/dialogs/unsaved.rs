//! The question before unsaved work, or a running export, is lost.

use egui::{Key, Ui};

use super::{Answer, Buttons, dialog};
use crate::window::state::{Leaving, State, Wanted};
use crate::window::widgets::{Tone, callout};

pub fn show(ui: &Ui, state: &mut State) {
    // The question comes back if the user gives the project no name.
    let leaving = state.leaving.as_ref().filter(|_| state.chooser.wanted() != Some(&Wanted::Project));
    let Some((leaving, document)) = leaving.zip(state.document.as_ref()) else { return };
    let (modified, quits) = (state.is_modified(), matches!(leaving, Leaving::Quit));
    let (title, buttons) = match modified {
        true => ("Save your changes?", Buttons { accept: "Save", other: Some("Don't save") }),
        false => ("Quit now?", "Quit".into()),
    };
    let answer = dialog(ui, title, buttons, None, |ui| {
        if modified {
            let next = match leaving {
                Leaving::Quit => "Trabec closes".to_owned(),
                Leaving::Open(opened) => format!("{} opens", opened.document.name()),
            };
            ui.label(format!("Your work on {} is not saved, and will be lost when {next}.", document.name()));
        }
        if quits && state.export.is_busy() {
            callout(ui, Tone::Warning, "The export has not finished, and will be cancelled.");
        }
        ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(Key::Enter))
    });
    match answer {
        Some(Answer::Accept) if modified => state.save(),
        Some(Answer::Cancel) => state.leaving = None,
        Some(_) => state.leaving.take().into_iter().for_each(|leaving| state.leave(leaving)),
        None => {}
    }
}
