//! NanoDLP's .nanodlp: a zip of PNGs numbered from 1, and JSON files on the screen, the resin and
//! each layer's areas, from which a printer may work out its lifts and waits.

use std::fs::File;

use glam::{DVec2, UVec2};
use serde::Serialize;
use serde_json::{Value, json};

use super::archive::{Archive, layer_entry};
use super::png::{self, PngStyle};
use super::thumbnail::Relief;
use super::{Failure, Job, PROGRAM, VERSION};
use crate::label::Regions;
use crate::{Layer, Printer, Setting};

const PICTURE: UVec2 = UVec2::new(607, 487);

/// Areas are in square millimetres, and the box is in pixels.
#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct LayerInfo {
    total_solid_area: f32,
    largest_area: f32,
    smallest_area: f32,
    min_x: u32,
    min_y: u32,
    max_x: u32,
    max_y: u32,
    area_count: usize,
}

impl LayerInfo {
    fn new(layer: &Layer, pixel_area: f64) -> Self {
        let areas: Vec<_> =
            Regions::of(layer).solid_areas().map(|area| (area as f64 * pixel_area) as f32).collect();
        let columns = layer.lit_columns().unwrap_or_default();
        let combined = |with: fn(f32, f32) -> f32| areas.iter().copied().reduce(with).unwrap_or(0.0);
        Self {
            total_solid_area: combined(|a, b| a + b),
            largest_area: combined(f32::max),
            smallest_area: combined(f32::min),
            min_x: columns.start,
            min_y: layer.lit_rows().start,
            max_x: columns.end,
            max_y: layer.lit_rows().end,
            area_count: areas.len(),
        }
    }
}

pub fn write(job: &Job, printer: &Printer, file: &mut File) -> Result<f64, Failure> {
    let style = PngStyle { rgb_columns: printer.rgb_columns, ..PngStyle::grey(job.raster.pixel_size()) };
    let mut archive = Archive::new(file);
    let mut relief = Relief::new(job, PICTURE.y);
    let mut infos = Vec::new();
    let volume = job.stream(
        Some(&mut relief),
        |_, layer| (layer_entry(&png::encode(layer, style)), LayerInfo::new(layer, job.raster.pixel_area())),
        |index, entry, info| {
            infos.push(info);
            archive.add_layer(&format!("{}.png", index + 1), entry)
        },
    )?;
    let meta = json!({
        "format_version": 2, "distro": "generic", "program": PROGRAM, "version": VERSION, "profile": false,
    });
    let options = options(job, printer).to_string();
    archive.add_text("meta.json", &meta.to_string())?;
    // Readers differ on which of these two names they look for.
    archive.add_text("options.json", &options)?;
    archive.add_text("slicer.json", &options)?;
    archive.add_text("plate.json", &plate(job, volume).to_string())?;
    archive.add_text("profile.json", &profile(job, printer).to_string())?;
    archive.add_text("info.json", &serde_json::to_string(&infos).map_err(std::io::Error::from)?)?;
    archive.add_picture("3d.png", &relief.shade(), PICTURE)?;
    archive.add_text("3d.png.meta", "{}")?;
    archive.finish()?;
    Ok(volume)
}

fn microns(mm: f64) -> f64 {
    (mm * 1e6).round() / 1e3
}

/// The model's box, in millimetres from the middle of the plate.
fn boundary(job: &Job) -> Value {
    let corner = |model: glam::Vec3| model.truncate().as_dvec2() - job.raster.centre;
    let (min, max) = (corner(job.bounds.min), corner(job.bounds.max));
    let top = job.heights.count as f64 * job.heights.thickness;
    json!({ "XMin": min.x, "XMax": max.x, "YMin": min.y, "YMax": max.y, "ZMin": 0, "ZMax": top })
}

fn options(job: &Job, printer: &Printer) -> Value {
    let (raster, thickness) = (job.raster, microns(job.settings.layer));
    let pixel = DVec2::from(raster.pixel_size().to_array().map(microns));
    json!({
        "PWidth": raster.width, "PHeight": raster.height,
        "XOffset": raster.width / 2, "YOffset": raster.height / 2,
        "XPixelSize": pixel.x / 1e3, "YPixelSize": pixel.y / 1e3, "XRes": pixel.x, "YRes": pixel.y,
        "Thickness": thickness, "SupportDepth": thickness,
        "SupportLayerNumber": job.settings.value(Setting::BottomLayers) as u32,
        "LayerCount": job.heights.count,
        "Boundary": boundary(job),
        "ImageMirror": u8::from(printer.mirror_x != printer.mirror_y),
        "DisplayController": 1, "IgnoreMask": 1,
        "FillColor": "#ffffff", "BlankColor": "#000000",
        "PreviewWidth": PICTURE.x, "PreviewHeight": PICTURE.y,
    })
}

fn plate(job: &Job, volume: f64) -> Value {
    let mut plate = boundary(job);
    plate["Path"] = json!(job.name);
    plate["LayersCount"] = json!(job.heights.count);
    plate["Processed"] = json!(true);
    // Despite its name, this is the resin in millilitres.
    plate["TotalSolidArea"] = json!(job.settings.resin(volume).ml);
    plate["PrintEst"] = json!(job.print_seconds().round() as u32);
    plate["PrintTime"] = plate["PrintEst"].clone();
    plate
}

/// NanoDLP calls the bottom layers "support" layers.
fn profile(job: &Job, printer: &Printer) -> Value {
    use Setting::*;
    let value = |setting| job.settings.value(setting);
    let thickness = microns(job.settings.layer);
    json!({
        "Title": printer.name, "Desc": format!("From {PROGRAM}"),
        "Depth": thickness, "SupportDepth": thickness,
        "CureTime": value(Exposure), "SupportCureTime": value(BottomExposure),
        "SupportLayerNumber": value(BottomLayers) as u32, "TransitionalLayer": value(TransitionLayers) as u32,
        "WaitHeight": value(Lift), "SupportWaitHeight": value(BottomLift),
        "LiftSpeed": value(LiftSpeed), "RetractSpeed": value(RetractSpeed),
        "WaitBeforePrint": value(WaitBefore), "SupportWaitBeforePrint": value(WaitBefore),
        "WaitAfterPrint": value(WaitAfter), "SupportWaitAfterPrint": value(WaitAfter),
        "TopWait": value(WaitLifted), "SupportTopWait": value(WaitLifted),
        "ResinPrice": value(ResinPrice),
        "FillColor": "#ffffff", "BlankColor": "#000000", "IgnoreMask": 1,
    })
}
