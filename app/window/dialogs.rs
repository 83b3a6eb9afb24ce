//! The two dialogs: a printer of the user's own, and a path typed by hand.

use std::path::Path;

use egui::{Frame, Id, Key, Modal, TextEdit, Ui};
use strum::VariantArray;
use trabec_slicing::{Format, LayerSettings, Printer};

use super::state::{State, Wanted};
use super::widgets::{self, Number, Tone, callout, row};

enum Answer {
    Accept,
    Cancel,
}

pub fn show(ui: &Ui, state: &mut State) {
    typed_path(ui, state);
    new_printer(ui, state);
}

/// `contents` returns whether the user has accepted from the keyboard.
fn dialog(ui: &Ui, title: &str, accept: &str, contents: impl FnOnce(&mut Ui) -> bool) -> Option<Answer> {
    let modal =
        Modal::new(Id::unique(title)).frame(Frame::window(ui.style()).inner_margin(20)).show(ui, |ui| {
            ui.set_width(400.0);
            ui.heading(title);
            ui.add_space(6.0);
            let entered = contents(ui);
            ui.add_space(10.0);
            let buttons = ui.horizontal(|ui| {
                widgets::from_right(ui, |ui| {
                    (ui.add(widgets::primary(ui, accept)).clicked(), ui.button("Cancel").clicked())
                })
            });
            (entered || buttons.inner.0, buttons.inner.1)
        });
    match modal.inner {
        (true, _) => Some(Answer::Accept),
        (_, cancelled) => (cancelled || modal.should_close()).then_some(Answer::Cancel),
    }
}

fn text_field(ui: &mut Ui, name: &str, text: &mut String) -> egui::Response {
    ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY).margin(egui::Margin::symmetric(8, 5)))
        .accessible_name(name)
}

fn typed_path(ui: &Ui, state: &mut State) {
    let Some(mut typed) = state.chooser.typed.take() else { return };
    let replaces = match typed.wanted {
        Wanted::Destination(_) => Path::new(&typed.text).is_file(),
        Wanted::Model => false,
    };
    let (title, accept) = match typed.wanted {
        Wanted::Model => ("Open a model", "Open"),
        Wanted::Destination(_) => ("Export to", if replaces { "Replace" } else { "Save" }),
    };
    let answer = dialog(ui, title, accept, |ui| {
        if typed.no_dialog {
            let text =
                "No file dialog could be shown. Install xdg-desktop-portal or zenity, or type the path here.";
            callout(ui, Tone::Note, text);
        }
        let field = text_field(ui, "Path", &mut typed.text);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if replaces {
            callout(ui, Tone::Warning, "A file of this name exists already.");
        }
        entered
    });
    match answer {
        Some(Answer::Accept) => state.answer(typed.wanted, typed.text.into()),
        Some(Answer::Cancel) => {}
        None => state.chooser.typed = Some(typed),
    }
}

fn new_printer(ui: &Ui, state: &mut State) {
    let Some((mut printer, mut problem)) = state.new_printer.take() else { return };
    let answer = dialog(ui, "Your printer", "Save printer", |ui| {
        printer_fields(ui, &mut printer);
        problem.iter().for_each(|problem| callout(ui, Tone::Error, problem));
        false
    });
    match answer {
        Some(Answer::Cancel) => return,
        Some(Answer::Accept) => match state.add_printer(printer.clone()) {
            Ok(()) => return,
            Err(error) => problem = Some(error.to_string()),
        },
        None => {}
    }
    state.new_printer = Some((printer, problem));
}

fn printer_fields(ui: &mut Ui, printer: &mut Printer) {
    row(ui, "Name", "Saving under the same name again replaces the profile", |ui| {
        text_field(ui, "Name", &mut printer.name)
    });
    let names: Vec<_> =
        Format::VARIANTS.iter().map(|format| (*format, format!(".{}", format.extension()))).collect();
    let formats: Vec<_> =
        names.iter().map(|(format, name)| (*format, name.as_str(), format.description())).collect();
    widgets::options_row(
        ui,
        "File",
        "The kind of file that the printer takes",
        &mut printer.format,
        &formats,
    );
    let tip = "The screen's pixels along the plate's X and Y";
    Number::new("Screen", "px", 1..=LayerSettings::MAX_SIDE, tip).show_axes(ui, &mut printer.pixels);

    let mut size = [printer.screen[0], printer.screen[1], printer.height];
    let tip = "The screen's size, and the tallest print";
    if Number::new("Volume", "mm", 0.0..=f64::MAX, tip).decimals(3).show_axes(ui, &mut size) {
        (printer.screen, printer.height, printer.usable) = ([size[0], size[1]], size[2], None);
    }
    row(ui, "Image", "How the screen is wired. Most printers mirror X.", |ui| {
        ui.checkbox(&mut printer.mirror_x, "Mirror X");
        ui.checkbox(&mut printer.mirror_y, "Mirror Y");
        ui.checkbox(&mut printer.portrait, "Portrait")
            .on_hover_text("The image's columns run along the plate's Y");
    });
    printer.rgb_columns &= printer.format == Format::Nanodlp;
    if printer.format == Format::Nanodlp {
        row(ui, "", "", |ui| ui.checkbox(&mut printer.rgb_columns, "Three columns to an RGB pixel"));
    }
    let mut seconds = printer.tilt_seconds.unwrap_or(0.0);
    let tip = "For a vat that tilts instead of the plate lifting, the time of one tilt. Otherwise 0.";
    if Number::new("Vat tilt", "s", 0.0..=f64::MAX, tip).decimals(1).show(ui, &mut seconds) {
        printer.tilt_seconds = (seconds > 0.0).then_some(seconds);
    }
}
