//! `trabec info`: what a file holds, and what was repaired.

use std::process::ExitCode;

use trabec_mesh::{Report, Source};

use super::part::PartArgs;
use super::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    part: PartArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let placement = args.part.part()?.placement;
    let report = Source::open(&args.part.file)?.report(&placement)?;
    if args.json { terminal::print_json(&report) } else { terminal::print(table(&report)) }?;
    terminal::show_notes(&report.notes);
    Ok(ExitCode::SUCCESS)
}

fn table(report: &Report) -> String {
    let Report { triangles, volume_mm3: volume, .. } = *report;
    let size = report.size_mm.map(rounded).join(" × ");
    let surface = if report.closed { "closed" } else { "open in the file" };
    format!(
        "Triangles  {triangles}\nSize       {size} mm\nVolume     {} mm³ ({} ml)\nSurface    {surface}",
        rounded(volume),
        rounded(volume / 1000.0),
    )
}

/// Two decimals, or three significant digits if those are finer.
fn rounded(number: f64) -> String {
    let decimals = if number > 0.0 { (2.0 - number.log10().floor()).max(2.0) } else { 0.0 };
    format!("{number:.*}", decimals as usize)
}
