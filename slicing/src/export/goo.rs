//! Elegoo's .goo file, after "Goo Format Spec V1.2". Numbers are big-endian.
//!
//! The header holds totals and pictures that are known only after the last layer, but its size is
//! fixed, so the layers are streamed in behind a gap and the header goes in last.

use std::fs::File;
use std::io::{BufWriter, Seek, SeekFrom, Write};

use glam::UVec2;

use super::thumbnail::Relief;
use super::{Failure, Job, PROGRAM, VERSION, goo_runs, timestamp};
use crate::{Layer, Printer, Setting};

const HEADER_SIZE: u32 = 0x2fb95;
const MAGIC: &[u8] = b"\x07\0\0\0DLP\0";
const DELIMITER: &[u8] = b"\r\n";
const PICTURE_SIDES: [u32; 2] = [116, 290];
const FULL_POWER: u16 = 255;
/// A tilting vat wants this as every first-stage distance and speed. Others make it crawl or freeze.
const TILTING_MOTION: f64 = 0.05;
/// A write for each layer would cost the system three times as much.
const WRITE_BYTES: usize = 1 << 20;

pub fn write(job: &Job, printer: &Printer, file: &mut File) -> Result<f64, Failure> {
    let mut file = BufWriter::with_capacity(WRITE_BYTES, file);
    file.seek(SeekFrom::Start(HEADER_SIZE.into()))?;
    let mut relief = Relief::new(job, PICTURE_SIDES[1]);
    let volume = job.stream(
        Some(&mut relief),
        |index, layer| (layer_record(job, printer, index, layer), ()),
        |_, record, ()| file.write_all(record),
    )?;
    file.write_all(&[&[0; 3], MAGIC].concat())?;
    file.rewind()?;
    file.write_all(&header(job, printer, &relief, volume))?;
    file.flush()?;
    Ok(volume)
}

/// A layer's first stage of movement. The plate retracts as far as it lifted.
struct Motion {
    distance: f64,
    lift_speed: f64,
    retract_speed: f64,
}

impl Motion {
    fn new(job: &Job, printer: &Printer, bottom: bool) -> Self {
        if printer.tilt_seconds.is_some() {
            return Self {
                distance: TILTING_MOTION,
                lift_speed: TILTING_MOTION,
                retract_speed: TILTING_MOTION,
            };
        }
        let (distance, lift_speed) = job.settings.lift(bottom);
        Self { distance, lift_speed, retract_speed: job.settings.value(Setting::RetractSpeed) }
    }
}

/// The waits before the lift, after it, and after the retract.
fn waits(job: &Job) -> [f64; 3] {
    [Setting::WaitAfter, Setting::WaitLifted, Setting::WaitBefore].map(|wait| job.settings.value(wait))
}

fn header(job: &Job, printer: &Printer, relief: &Relief, volume: f64) -> Vec<u8> {
    let (settings, raster) = (job.settings, job.raster);
    let mut out = Record::default();
    out.bytes(b"V3.0").bytes(MAGIC).text(PROGRAM, 32).text(VERSION, 24).text(&timestamp(" "), 24);
    out.text(&printer.name, 32).text("DLP", 32).text(PROGRAM, 32);
    // The levels of anti-aliasing, grey and blur only record what the slicer did.
    out.short(if settings.antialias { 8 } else { 1 }).short(1).short(0);
    let picture = relief.shade();
    for side in PICTURE_SIDES {
        for [red, green, blue, _] in
            picture.view(UVec2::splat(side)).into_iter().map(|rgba| rgba.map(u16::from))
        {
            out.short(red >> 3 << 11 | green >> 2 << 5 | blue >> 3);
        }
        out.bytes(DELIMITER);
    }
    out.int(job.heights.count as u32).short(raster.width as u16).short(raster.height as u16);
    out.flag(printer.mirror_x).flag(printer.mirror_y);
    let screen = job.screen_size();
    out.floats([screen.x, screen.y, printer.height, settings.layer, settings.value(Setting::Exposure)]);
    // Fixed waits rather than a light-off time, alike for the bottom layers and the others.
    out.flag(true).floats([0.0]).floats(waits(job)).floats(waits(job));
    out.floats([settings.value(Setting::BottomExposure)]).int(settings.value(Setting::BottomLayers) as u32);
    let [bottom, common] = [true, false].map(|bottom| Motion::new(job, printer, bottom));
    out.floats([bottom.distance, bottom.lift_speed, common.distance, common.lift_speed]);
    out.floats([bottom.distance, bottom.retract_speed, common.distance, common.retract_speed]);
    // No second stage of movement, and no per-layer mode, which freezes some printers.
    out.floats([0.0; 8]).short(FULL_POWER).short(FULL_POWER).flag(false);
    let resin = settings.resin(volume);
    out.int(job.print_seconds().round() as u32).floats([volume, resin.grams, resin.cost]).text("$", 8);
    // Greys use all eight bits.
    out.int(HEADER_SIZE).flag(true).short(settings.value(Setting::TransitionLayers) as u16);
    assert_eq!(out.0.len(), HEADER_SIZE as usize);
    out.0
}

fn layer_record(job: &Job, printer: &Printer, index: usize, layer: &Layer) -> Vec<u8> {
    let motion = Motion::new(job, printer, job.settings.is_bottom(index));
    let top = (index + 1) as f64 * job.heights.thickness;
    let mut out = Record::default();
    // No pause, and no light-off time.
    out.short(0).floats([printer.height, top, job.settings.exposure_seconds(index), 0.0]).floats(waits(job));
    out.floats([motion.distance, motion.lift_speed, 0.0, 0.0]);
    out.floats([motion.distance, motion.retract_speed, 0.0, 0.0]);
    out.short(FULL_POWER).bytes(DELIMITER).int(0);
    let image_at = out.0.len();
    goo_runs::encode(layer, &mut out.0);
    let size = (out.0.len() - image_at) as u32;
    out.0[image_at - 4..image_at].copy_from_slice(&size.to_be_bytes());
    out.bytes(DELIMITER);
    out.0
}

/// Fields of the specification's types, one after another.
#[derive(Default)]
struct Record(Vec<u8>);

impl Record {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn flag(&mut self, value: bool) -> &mut Self {
        self.bytes(&[value.into()])
    }

    fn short(&mut self, value: u16) -> &mut Self {
        self.bytes(&value.to_be_bytes())
    }

    fn int(&mut self, value: u32) -> &mut Self {
        self.bytes(&value.to_be_bytes())
    }

    fn floats<const N: usize>(&mut self, values: [f64; N]) -> &mut Self {
        self.bytes(values.map(|value| (value as f32).to_be_bytes()).as_flattened())
    }

    /// As many whole characters as leave room for a zero at the end.
    fn text(&mut self, text: &str, size: usize) -> &mut Self {
        let end = self.0.len() + size;
        self.bytes(&text.as_bytes()[..text.floor_char_boundary(size - 1)]).0.resize(end, 0);
        self
    }
}
