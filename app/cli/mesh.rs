//! `trabec mesh`: the filled part as an STL or a 3MF, for finishing in another program.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use serde::Serialize;
use serde_json::json;
use trabec_mesh::Cancelled;
use trabec_slicing::meshing::Mesher;
use trabec_slicing::{MeshFileError, MeshFormat, MeshSize, MeshSummary, Print, amount, export_mesh};

use super::batch::{FileArgs, Report};
use super::input::{Input, Opened};
use super::overrides::MeshArgs;
use super::{Status, Usage, terminal};
use crate::project::Settings;

pub const EXAMPLES: &str = r#"Examples:
  trabec mesh model.stl -o filled.3mf
  trabec mesh model.stl -o coupon.stl --pattern octet --wall 0 --tolerance 0.05
  trabec mesh model.stl --cell 6 --estimate     # how large would it be?
  trabec mesh left.stl right.stl -o "out/{name}.3mf""#;

#[derive(clap::Args)]
pub struct Args {
    /// A .stl or a .3mf. With many files, {name} stands for each one's name
    #[arg(short, long, value_name = "OUT", required_unless_present = "estimate")]
    output: Option<PathBuf>,
    /// Only estimate the triangles and the file's size, and write nothing. Without -o, for both formats
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    mesh: MeshArgs,
}

#[derive(Serialize)]
struct Outcome {
    estimate: MeshSize,
    #[serde(flatten)]
    written: Option<MeshSummary>,
}

pub fn run(args: &Args, json: bool) -> anyhow::Result<Status> {
    let batch = args.files.batch(None, Some(&args.mesh), json)?;
    match &args.output {
        Some(output) => batch.write(output, |input, output| args.mesh(input, output)),
        None => batch.examine(|input| {
            let triangles = prepare(input)?.1.estimate();
            let [stl, three_mf] = [MeshFormat::Stl, MeshFormat::ThreeMf].map(|format| format.size(triangles));
            let text = format!("STL  about {stl}\n3MF  about {three_mf}");
            Ok(Report::new(json!({ "estimate": stl, "estimate_3mf": three_mf }), text))
        }),
    }
}

fn cannot_mesh(input: &Input) -> String {
    format!("cannot mesh {}", input.model)
}

/// Goes as far as the estimate, and shows the notes so far.
fn prepare(input: &Input) -> anyhow::Result<(Opened, Mesher)> {
    let Settings { part, tolerance, .. } = &input.settings;
    let (opened, mesher) = terminal::with_progress(|progress| {
        let opened = input.open(progress)?;
        let mesher = Mesher::new(&opened.solid, part, *tolerance, progress);
        Ok((opened, mesher.with_context(|| cannot_mesh(input))?))
    })?;
    terminal::show_notes(&opened.notes);
    Ok((opened, mesher))
}

impl Args {
    fn mesh(&self, input: &Input, output: &Path) -> anyhow::Result<Report<Outcome>> {
        let format = MeshFormat::of(output).map_err(|error| Usage(error.to_string()))?;
        let (Opened { solid, notes }, mesher) = prepare(input)?;
        let (estimate, out) = (format.size(mesher.estimate()), output.display());
        if self.estimate {
            return Ok(Report::new(
                Outcome { estimate, written: None },
                format!("{out} would be about {estimate}"),
            ));
        }
        terminal::say(format_args!("Expecting about {estimate}."));

        let cannot = || cannot_mesh(input);
        let (raster, heights) = input.settings.mesh_grid(solid.model.bounds).with_context(cannot)?;
        let mut summary = terminal::with_progress(|progress| {
            let print = Print::plan(solid, &input.settings.part, raster, heights, false, progress)?;
            export_mesh(mesher, &print, &input.model.stem(), output, progress).map_err(|error| match error {
                MeshFileError::Mesh(cause) if cause != Cancelled.into() => anyhow!(cause).context(cannot()),
                other => other.into(),
            })
        })?;
        terminal::show_notes(&summary.notes);
        summary.notes.splice(..0, notes);
        let text = format!("{out}: {}\n{} of material", summary.size, amount(summary.volume_mm3));
        Ok(Report::new(Outcome { estimate, written: Some(summary) }, text))
    }
}
