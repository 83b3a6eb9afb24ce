//! Prusa's .sl1 and .sl1s: a zip of numbered PNGs, `config.ini` for the printer, and
//! `prusaslicer.ini`, from which other programs learn the screen.

use std::fmt::Display;
use std::fs::File;

use glam::{DVec2, UVec2};

use super::archive::{Archive, layer_entry};
use super::png::{self, PngStyle};
use super::thumbnail::Relief;
use super::{Failure, Job, PROGRAM, VERSION, timestamp};
use crate::{Format, Printer, Setting};

const PICTURES: [UVec2; 2] = [UVec2::new(400, 400), UVec2::new(800, 480)];

pub fn write(job: &Job, printer: &Printer, format: Format, file: &mut File) -> Result<f64, Failure> {
    let prefix = layer_prefix(job.name);
    let style = PngStyle::grey(job.raster.pixel_size());
    let mut archive = Archive::new(file);
    let mut relief = Relief::new(job, PICTURES[1].y);
    let volume = job.stream(
        Some(&mut relief),
        |_, layer| (layer_entry(&png::encode(layer, style)), ()),
        |index, entry, ()| archive.add_layer(&format!("{prefix}{index:05}.png"), entry),
    )?;
    let model = format.extension().to_uppercase();
    archive.add_text("config.ini", &job_config(job, printer, &model, &prefix, volume))?;
    archive.add_text("prusaslicer.ini", &slicer_config(job, printer, &model))?;
    let picture = relief.shade();
    for size in PICTURES {
        archive.add_picture(&format!("thumbnail/thumbnail{}x{}.png", size.x, size.y), &picture, size)?;
    }
    archive.finish()?;
    Ok(volume)
}

/// The model's name, with nothing left in it that means anything to a path or to an INI reader.
///
/// The printer exposes every PNG whose name begins with this. The final underscore keeps it from
/// matching the pictures, and from being read as a number.
fn layer_prefix(name: &str) -> String {
    name.chars()
        .take(48)
        .map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' })
        .chain(['_'])
        .collect()
}

/// INI has no escapes, so whatever could end a line or begin a comment becomes a space.
fn ini(entries: &[(&str, &dyn Display)]) -> String {
    let special = |c: char| c.is_control() || c.is_whitespace() || "#;%\"\\".contains(c);
    entries
        .iter()
        .map(|(key, value)| format!("{key} = {}\n", value.to_string().replace(special, " ")))
        .collect()
}

fn job_config(job: &Job, printer: &Printer, model: &str, prefix: &str, volume: f64) -> String {
    let settings = job.settings;
    ini(&[
        ("action", &"print"),
        ("expTime", &settings.value(Setting::Exposure)),
        ("expTimeFirst", &settings.value(Setting::BottomExposure)),
        ("expUserProfile", &0),
        ("fileCreationTimestamp", &format_args!("{} UTC", timestamp(" at "))),
        ("hollow", &u8::from(job.hollowed)),
        ("jobDir", &prefix),
        ("layerHeight", &settings.layer),
        ("materialName", &"Resin"),
        ("numFade", &settings.value(Setting::TransitionLayers)),
        // The printer itself chooses each layer's tilt, from its lit area.
        ("numFast", &job.heights.count),
        ("numSlow", &0),
        ("printProfile", &PROGRAM),
        ("printTime", &format_args!("{:.1}", job.print_seconds())),
        ("printerModel", &model),
        ("printerProfile", &printer.name),
        ("printerVariant", &"default"),
        ("prusaSlicerVersion", &format_args!("{PROGRAM}-{VERSION}")),
        ("usedMaterial", &format_args!("{:.6}", settings.resin(volume).ml)),
    ])
}

fn slicer_config(job: &Job, printer: &Printer, model: &str) -> String {
    let settings = job.settings;
    let (screen, usable) = (DVec2::from(printer.screen), printer.build_size().truncate());
    let (low, high) = (((screen - usable) / 2.0).as_vec2(), ((screen + usable) / 2.0).as_vec2());
    let corners = [(low.x, low.y), (high.x, low.y), (high.x, high.y), (low.x, high.y)];
    ini(&[
        ("bed_shape", &corners.map(|(x, y)| format!("{x}x{y}")).join(",")),
        ("bottle_cost", &settings.value(Setting::ResinPrice)),
        ("bottle_volume", &1000),
        ("bottle_weight", &settings.value(Setting::ResinDensity)),
        ("display_height", &screen.y),
        ("display_mirror_x", &u8::from(printer.mirror_x)),
        ("display_mirror_y", &u8::from(printer.mirror_y)),
        ("display_orientation", &if printer.portrait { "portrait" } else { "landscape" }),
        ("display_pixels_x", &printer.pixels[0]),
        ("display_pixels_y", &printer.pixels[1]),
        ("display_width", &screen.x),
        ("exposure_time", &settings.value(Setting::Exposure)),
        ("faded_layers", &settings.value(Setting::TransitionLayers)),
        ("gamma_correction", &u8::from(settings.antialias)),
        ("initial_exposure_time", &settings.value(Setting::BottomExposure)),
        ("initial_layer_height", &settings.layer),
        ("layer_height", &settings.layer),
        ("material_density", &settings.value(Setting::ResinDensity)),
        ("max_print_height", &printer.height),
        ("printer_model", &model),
        ("printer_settings_id", &printer.name),
        ("printer_technology", &"SLA"),
        ("printer_variant", &"default"),
    ])
}
