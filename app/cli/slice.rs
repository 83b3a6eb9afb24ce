//! `trabec slice`: the layers as PNGs or as a printer's file, or one cross-section.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use strum::VariantArray;
use trabec_mesh::Progress;
use trabec_slicing::{
    Destination, ExportError, LayerSettings, Layers, Print, Setting, Summary, counted, export, export_layer,
};

use super::batch::{FileArgs, Report};
use super::input::{Input, Opened};
use super::layers::LayerArgs;
use super::values::number;
use super::{Status, Usage, terminal};
use crate::figures::duration;
use crate::project::Settings;

pub const EXAMPLES: &str = r#"Examples:
  trabec slice model.stl -o model.goo --printer saturn-3-ultra --exposure 2.2
  trabec slice model.stl -o layers --pattern octet      # a folder of PNGs
  trabec slice model.stl -o cut.png --at 5              # one cross-section
  trabec slice job.trabec -o job.goo --density 30       # a project, with one change
  trabec slice left.stl right.stl -o "out/{name}.goo" --printer mars-5-ultra"#;

#[derive(clap::Args)]
pub struct Args {
    /// A folder for PNGs, a .png with --at, or a .goo, .sl1, .sl1s or .nanodlp with --printer.
    /// With many files, {name} stands for each one's name
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write only the cross-section at this height above the model's lowest point
    #[arg(long, value_name = "MM", value_parser = number, allow_negative_numbers = true)]
    at: Option<f64>,
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    layers: LayerArgs,
}

pub fn run(args: &Args, json: bool) -> anyhow::Result<Status> {
    args.files.batch(Some(&args.layers), None, json)?.write(&args.output, |input, output| {
        let settings = &input.settings.layers;
        let destination = args.destination(settings, output)?;
        let summary = terminal::with_progress(|progress| args.slice(input, output, progress))?;
        terminal::show_notes(&summary.notes);
        if matches!(destination, Destination::File(_)) {
            terminal::say(format_args!("Check these against your resin: {}", exposure(settings)));
        }
        let text = args.describe(&summary, output);
        Ok(Report::new(summary, text))
    })
}

impl Args {
    fn destination(&self, settings: &LayerSettings, output: &Path) -> anyhow::Result<Destination> {
        let out = output.display();
        let destination = Destination::of(output).map_err(|error| Usage(error.to_string()))?;
        bail!(Usage(match (destination, self.at) {
            (Destination::Image, None) =>
                format!("{out} can hold only one cross-section; give its height with --at, or name a folder"),
            (Destination::Folder | Destination::File(_), Some(_)) =>
                format!("--at writes one cross-section, so name a .png instead of {out}"),
            (Destination::File(format), _) if settings.printer.is_none() =>
                format!("{out} needs --printer: {}", ExportError::NoPrinter(format)),
            _ => return Ok(destination),
        }))
    }

    fn slice(&self, input: &Input, output: &Path, progress: &Progress) -> anyhow::Result<Summary> {
        let Settings { part, layers: settings, .. } = &input.settings;
        let (Opened { solid, notes }, (raster, heights)) = input.open_with_grid(progress)?;
        let bounds = solid.model.bounds;
        if let Some(at) = self.at {
            let top = bounds.size().z;
            let remedy = format!("give --at a height from 0 to {top} mm");
            ensure!(
                (0.0..=top).contains(&(at as f32)),
                "{} has no cross-section at {at} mm; {remedy}",
                input.model
            );
        }
        let mut summary = if let Some(at) = self.at {
            let print = Print::plan(solid, part, raster, heights, settings.antialias, progress)?;
            // A cut exactly through the lowest or highest face shows that face, not the air beside it.
            let top = f64::from(bounds.size().z);
            let section = print.section(heights.bottom + at.clamp(top * 1e-6, top * (1.0 - 1e-6)));
            export_layer(&section, &raster, output)?;
            let volume = section.coverage() * raster.pixel_area() * heights.thickness;
            Summary::new(settings, &raster, 1, volume, print.notes().to_vec())
        } else {
            export(
                Layers::Unplanned { solid: &solid, part, raster, heights },
                settings,
                &input.model.stem(),
                output,
                progress,
            )?
        };
        summary.notes.splice(..0, notes);
        Ok(summary)
    }

    fn describe(&self, summary: &Summary, output: &Path) -> String {
        let Summary { layers, width, height, pixel_mm: [x, y], resin, .. } = summary;
        let (out, pixels) = (output.display(), format!("{width} × {height} pixels of {x} × {y} mm"));
        if let Some(at) = self.at {
            return format!("{out}: the cross-section at {at} mm, {pixels}");
        }
        let time = summary.print_seconds.map(|seconds| format!(", about {} to print", duration(seconds)));
        format!(
            "{out}: {}, {pixels}\n{:.2} ml of resin ({:.1} g, costing {:.2}){}",
            counted(*layers, "layer"),
            resin.ml,
            resin.grams,
            resin.cost,
            time.unwrap_or_default()
        )
    }
}

/// The values in force, under the names of their options.
fn exposure(settings: &LayerSettings) -> String {
    let shown = |&setting: &Setting| {
        let spec = setting.spec();
        let unit = if spec.whole { "" } else { spec.limit.unit };
        settings.applies(setting).then(|| format!("{} {}{unit}", setting.key(), settings.value(setting)))
    };
    Setting::VARIANTS.iter().filter_map(shown).collect::<Vec<_>>().join(", ")
}
