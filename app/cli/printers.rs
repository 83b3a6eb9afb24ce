//! `trabec printers`: the printers that `--printer` takes, or one's profile.

use trabec_slicing::{Catalogue, Printer};

use super::{Status, layers, terminal};

pub const EXAMPLES: &str = "Examples:
  trabec printers
  trabec printers saturn-3 > my-printer.toml     # edit it, then give it to --printer";

#[derive(clap::Args)]
pub struct Args {
    /// Print this printer's profile, as a start for one of your own
    id: Option<String>,
}

pub fn run(args: &Args, json: bool) -> anyhow::Result<Status> {
    match args.id.as_deref().map(layers::printer).transpose()? {
        Some(printer) => terminal::print_result(json, &printer, printer.to_toml().trim_end())?,
        None => list(json)?,
    }
    Ok(Status::Done)
}

fn list(json: bool) -> anyhow::Result<()> {
    let Catalogue { printers, problems, .. } = Catalogue::load();
    let notes: Vec<_> = problems.iter().map(|(_, problem)| problem.to_string()).collect();
    terminal::show_notes(&notes);
    if json {
        return terminal::print_json(&serde_json::json!({ "printers": printers, "notes": notes }));
    }
    let heading = ["ID", "Printer", "Pixels", "Build volume, mm", "File"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(printers.iter().map(cells)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for row in &rows {
        let padded = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column) + 2));
        terminal::print(padded.collect::<String>().trim_end())?;
    }
    if let Some(folder) = Catalogue::user_folder() {
        let folder = folder.display();
        terminal::say(format_args!(
            "\nTo add your own, save what `trabec printers ID` prints as a .toml in {folder}"
        ));
    }
    Ok(())
}

fn cells(printer: &Printer) -> [String; 5] {
    let ([x, y], size) = (printer.pixels, printer.build_size());
    [
        printer.id.clone(),
        printer.name.clone(),
        format!("{x} × {y}"),
        format!("{} × {} × {}", size.x, size.y, size.z),
        format!(".{}", printer.format.extension()),
    ]
}
