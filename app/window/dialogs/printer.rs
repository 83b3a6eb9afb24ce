//! The profile of a printer of the user's own.

use egui::Ui;
use strum::VariantArray;
use trabec_slicing::{Format, LayerSettings, Printer};

use super::{Answer, dialog, text_field};
use crate::window::widgets::{self, Number, Tone, callout, row};

pub fn show(
    ui: &Ui,
    printer: &mut Printer,
    replaced: Option<&Printer>,
    problem: Option<&str>,
) -> Option<Answer> {
    let accept = if replaced.is_some() { "Replace" } else { "Save printer" };
    dialog(ui, "Your printer", accept.into(), problem, |ui| {
        fields(ui, printer);
        if let Some(Printer { name, .. }) = replaced {
            callout(ui, Tone::Warning, &format!("This replaces {name}. To keep both, give it another name."));
        }
        false
    })
}

fn fields(ui: &mut Ui, printer: &mut Printer) {
    row(ui, "Name", "As the list of printers shows it", |ui| text_field(ui, "Name", &mut printer.name));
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
        widgets::checkbox(ui, &mut printer.mirror_x, "Mirror X");
        widgets::checkbox(ui, &mut printer.mirror_y, "Mirror Y");
        widgets::checkbox(ui, &mut printer.portrait, "Portrait")
            .on_hover_text("The image's columns run along the plate's Y");
    });
    printer.rgb_columns &= printer.format == Format::Nanodlp;
    if printer.format == Format::Nanodlp {
        row(ui, "", "", |ui| {
            widgets::checkbox(ui, &mut printer.rgb_columns, "Three columns to an RGB pixel")
        });
    }
    let mut seconds = printer.tilt_seconds.unwrap_or(0.0);
    let tip = "For a vat that tilts instead of the plate lifting, the time of one tilt. Otherwise 0.";
    if Number::new("Vat tilt", "s", 0.0..=f64::MAX, tip).decimals(1).show(ui, &mut seconds) {
        printer.tilt_seconds = (seconds > 0.0).then_some(seconds);
    }
}
