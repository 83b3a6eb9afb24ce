//! What an export amounted to, and what its user should know before printing it.

use serde::Serialize;

use crate::{Format, LayerSettings, Printer, Raster, Resin};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub layers: usize,
    pub width: u32,
    pub height: u32,
    pub pixel_mm: [f64; 2],
    /// From the greys of the layers that were written.
    pub volume_mm3: f64,
    pub resin: Resin,
    /// `None` without a printer.
    pub print_seconds: Option<f64>,
    pub notes: Vec<String>,
}

impl Summary {
    pub fn new(
        settings: &LayerSettings,
        raster: &Raster,
        layers: usize,
        volume_mm3: f64,
        mut notes: Vec<String>,
    ) -> Self {
        if volume_mm3 == 0.0 {
            notes.push("No pixel is lit, so nothing would be printed.".into());
        }
        Self {
            layers,
            width: raster.width,
            height: raster.height,
            // Dividing a screen by its pixels leaves noise in the last digits.
            pixel_mm: raster.pixel_size().to_array().map(|mm| (mm * 1e12).round() / 1e12),
            volume_mm3,
            resin: settings.resin(volume_mm3),
            print_seconds: settings.print_seconds(layers),
            notes,
        }
    }
}

pub fn printer_notes(settings: &LayerSettings, printer: &Printer, format: Format) -> Vec<String> {
    let mut notes = Vec::from_iter(printer.note.clone());
    let (name, own, asked) = (&printer.name, printer.format.extension(), format.extension());
    if format != printer.format {
        notes.push(format!(
            "The {name} takes .{own} files. This .{asked} has its screen, but may not load on it."
        ));
    }
    for setting in settings.exposure.keys().filter(|&&setting| !settings.applies(setting)) {
        let label = setting.spec().label;
        notes.push(format!("{label} was left out, since the {name} sets that itself."));
    }
    notes
}
