//! Exports, read back by readers that we did not write.

mod archives;
mod goo_file;
mod planning;
mod printers;
mod safety;

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use trabec_infill::{Part, Pattern, Solid};
use trabec_mesh::{Mesh, Progress};
use trabec_samples::{cuboid, merge, model};
use trabec_slicing::{Catalogue, ExportError, LayerSettings, Layers, Print, Printer, Summary, export};

fn printer(id: &str) -> Printer {
    Catalogue::built_in().find(id).unwrap()
}

/// Layers of 0.5 mm on a built-in printer.
fn on(id: &str) -> LayerSettings {
    LayerSettings { printer: Some(printer(id)), layer: 0.5, ..LayerSettings::default() }
}

/// The same with a screen of 240 × 96 pixels, each 0.25 × 0.5 mm.
fn on_small(id: &str) -> LayerSettings {
    let small = Printer { pixels: [240, 96], screen: [60.0, 48.0], usable: None, ..printer(id) };
    LayerSettings { printer: Some(small), ..on(id) }
}

fn block(x: f32, y: f32, z: f32) -> Mesh {
    cuboid(Vec3::ZERO, Vec3::new(x, y, z))
}

/// A 10 × 8 block and a 4 × 5 one, both 2 mm tall: 200 mm³.
fn two_blocks() -> Mesh {
    merge([block(10.0, 8.0, 2.0), cuboid(Vec3::new(16.0, 0.0, 0.0), Vec3::new(20.0, 5.0, 2.0))])
}

fn plan(mesh: Mesh, settings: &LayerSettings) -> Print {
    let (part, progress) = (Part { pattern: Pattern::Solid, ..Part::default() }, Progress::default());
    let solid = Solid::new(Arc::new(model(mesh)), &part, &progress).unwrap();
    let (raster, heights) = settings.grid(solid.model.bounds).unwrap();
    Print::plan(solid, &part, raster, heights, settings.antialias, &progress).unwrap()
}

fn write(mesh: Mesh, settings: &LayerSettings, path: &Path) -> Result<Summary, ExportError> {
    export(Layers::Planned(&plan(mesh, settings)), settings, "part", path, &Progress::default())
}

/// The bytes of a file with this extension.
fn exported(print: &Print, settings: &LayerSettings, name: &str, extension: &str) -> (Vec<u8>, Summary) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out").with_extension(extension);
    let summary = export(Layers::Planned(print), settings, name, &path, &Progress::default()).unwrap();
    (std::fs::read(path).unwrap(), summary)
}

fn decode_png(file: &[u8]) -> (png::OutputInfo, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap(), pixels)
}
