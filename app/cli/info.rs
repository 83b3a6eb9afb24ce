//! `trabec info`: what a file holds, and what was repaired.

use trabec_mesh::Report;

use super::batch::{self, FileArgs};
use super::{Status, terminal};
use crate::figures::decimals_of;

pub const EXAMPLES: &str = "Examples:
  trabec info model.stl
  trabec info model.stl --units cm --json";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: FileArgs,
}

pub fn run(args: &Args, json: bool) -> anyhow::Result<Status> {
    args.files.batch(None, None, json)?.examine(|input| {
        let source = terminal::with_progress(|progress| input.read(progress))?;
        let mut report = source.report(&input.settings.part.placement)?;
        report.notes.splice(..0, input.notes.clone());
        terminal::show_notes(&report.notes);
        let text = table(&report);
        Ok(batch::Report::new(report, text))
    })
}

fn table(report: &Report) -> String {
    let Report { triangles, volume_mm3: volume, .. } = *report;
    let size = report.size_mm.map(precise).join(" × ");
    let surface = if report.closed { "closed" } else { "open in the file" };
    format!(
        "Triangles  {triangles}\nSize       {size} mm\nVolume     {} mm³ ({} ml)\nSurface    {surface}",
        precise(volume),
        precise(volume / 1000.0),
    )
}

/// Two decimals, or three significant digits if those are finer.
fn precise(number: f64) -> String {
    format!("{number:.*}", if number == 0.0 { 0 } else { decimals_of(number).max(2) })
}
