//! `trabec check`: will it print, and what does it save?

use glam::Vec3;
use serde_json::{Value, json};
use trabec_infill::{Hole, Purpose};
use trabec_slicing::{Finding, Findings, LayerSettings, Print, amount, check, counted};

use super::batch::{FileArgs, Report};
use super::input::{Input, Opened};
use super::layers::LayerArgs;
use super::{Status, terminal};
use crate::project::Settings;

pub const EXAMPLES: &str = "Examples:
  trabec check model.stl --pattern octet --density 30
  trabec check left.stl right.stl --printer saturn-3-ultra --json

The exit status is 3 if anything would spoil the print.";

/// The most findings of one kind that the text lists.
const LISTED: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    layers: LayerArgs,
}

pub fn run(args: &Args, json: bool) -> anyhow::Result<Status> {
    args.files.batch(Some(&args.layers), None, json)?.examine(examine)
}

fn examine(input: &Input) -> anyhow::Result<Report<Value>> {
    let Settings { part, layers: settings, .. } = &input.settings;
    let (print, findings, mut notes) = terminal::with_progress(|progress| {
        let (Opened { solid, notes }, (raster, heights)) = input.open_with_grid(progress)?;
        let print = Print::plan(solid, part, raster, heights, settings.antialias, progress)?;
        let findings = check(&print, progress)?;
        Ok((print, findings, notes))
    })?;
    notes.extend_from_slice(print.notes());
    terminal::show_notes(&notes);
    Ok(Report {
        result: as_json(&print, &findings, settings, &notes),
        text: as_lines(&print, &findings, settings).join("\n"),
        status: if findings.spoils() { Status::Spoiled } else { Status::Done },
    })
}

fn as_json(print: &Print, findings: &Findings, settings: &LayerSettings, notes: &[String]) -> Value {
    let point = |point: Vec3| ((point.as_dvec3() + print.solid().model.centre) * 1e4).round() / 1e4;
    let finding = |finding: &Finding| {
        let Finding { at, layer, volume_mm3, area_mm2, serious, .. } = *finding;
        json!({
            "at": point(at), "layer": layer, "volume_mm3": volume_mm3, "area_mm2": area_mm2,
            "serious": serious,
        })
    };
    let flagged = |found: &Finding, key: &str, flag: bool| {
        let mut object = finding(found);
        object[key] = flag.into();
        object
    };
    let hole = |hole: &Hole| {
        let kind = match hole.purpose {
            Purpose::User(_) => "user",
            Purpose::Drain => "drain",
            Purpose::Vent | Purpose::InnerVent => "vent",
        };
        let diameter = (f64::from(hole.radius) * 2e4).round() / 1e4;
        json!({ "at": point(hole.outer), "to": point(hole.inner), "diameter_mm": diameter, "kind": kind })
    };
    let holes = |inner: bool| {
        let holes = print.solid().corrections.holes.iter();
        Value::from_iter(holes.filter(|hole| (hole.purpose == Purpose::InnerVent) == inner).map(hole))
    };
    let islands = [(&findings.islands, false), (&findings.inner_islands, true)]
        .map(|(islands, inside)| islands.iter().map(move |island| flagged(island, "inside_wall", inside)));
    let voids = findings.sealed_voids.iter().map(|void| flagged(void, "pinhole", void.pinhole));
    json!({
        "volume_mm3": findings.volume_mm3,
        "solid_volume_mm3": findings.solid_volume_mm3,
        "resin": settings.resin(findings.volume_mm3),
        "solid_resin": settings.resin(findings.solid_volume_mm3),
        "drain_holes": holes(false),
        "inner_vents": holes(true),
        "sealed_voids": Value::from_iter(voids),
        "loose_pieces": Value::from_iter(findings.loose_pieces.iter().map(finding)),
        "islands": Value::from_iter(islands.into_iter().flatten()),
        "suction_cups": Value::from_iter(findings.suction_cups.iter().map(finding)),
        "spoiled": findings.spoils(),
        "notes": notes,
    })
}

fn as_lines(print: &Print, findings: &Findings, settings: &LayerSettings) -> Vec<String> {
    let resin = |name: &str, volume: f64| {
        let resin = settings.resin(volume);
        format!("{name:8}{:9.2} ml {:9.1} g   costs {:.2}", resin.ml, resin.grams, resin.cost)
    };
    let saved = 100.0 * (1.0 - findings.volume_mm3 / findings.solid_volume_mm3);
    let saving = if saved >= 0.5 { format!("   ({saved:.0}% less)") } else { String::new() };
    let mut lines = vec![
        resin("Resin", findings.volume_mm3) + &saving,
        resin("If solid", findings.solid_volume_mm3),
        String::new(),
    ];

    let kinds = [
        (
            "Sealed voids",
            &findings.sealed_voids,
            "Drain each with --drain auto, or with --hole at its place.",
        ),
        ("Loose pieces", &findings.loose_pieces, "Use --drain auto with a wall, or smaller cells."),
        (
            "Islands",
            &findings.islands,
            "They begin in mid-air. Support them, or turn the model with --rotate.",
        ),
        (
            "Inner islands",
            &findings.inner_islands,
            "No support can reach them. Turn the model, or use smaller cells.",
        ),
        ("Suction cups", &findings.suction_cups, "Tilt the model with --rotate, or vent them with --hole."),
    ];
    for (title, list, remedy) in kinds {
        let serious: Vec<&Finding> = list.iter().filter(|finding| finding.serious).collect();
        let minor = format!("{} too small to matter", list.len() - serious.len());
        let count = match (serious.len(), list.len()) {
            (_, 0) => "none".into(),
            (0, _) => minor,
            (serious, all) if serious == all => serious.to_string(),
            (serious, _) => format!("{serious}, and {minor}"),
        };
        lines.push(format!("{title:15}{count}"));
        lines.extend(serious.iter().take(LISTED).map(|finding| {
            let (place, size) = (print.position(finding.at), amount(finding.volume_mm3));
            let pinhole = if finding.pinhole { ", with only a pinhole" } else { "" };
            format!("  layer {} at {place}: {size}{pinhole}", finding.layer)
        }));
        if serious.len() > LISTED {
            lines.push(format!("  and {}, which --json lists", counted(serious.len() - LISTED, "other")));
        }
        lines.extend((!serious.is_empty()).then(|| format!("  {remedy}")));
    }
    let verdict = if findings.is_blank() {
        "No pixel is lit, so nothing would be printed."
    } else if findings.spoils() {
        "This would spoil the print."
    } else {
        "Nothing found would spoil the print."
    };
    lines.extend([String::new(), verdict.into()]);
    lines
}
