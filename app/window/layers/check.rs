//! The check of the final layers: a row for each kind of finding, opening onto the findings.

use egui::{Align2, Rect, Response, RichText, ScrollArea, Ui, Vec2, vec2};
use trabec_slicing::{Finding, Findings, amount};

use crate::figures::{grouped, rounded};
use crate::window::state::State;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Icon, Tone, hint};

/// Findings come largest first, so the rest matter least.
const MOST_LISTED: usize = 50;

pub struct Kind<'a> {
    pub found: &'a [Finding],
    one: &'static str,
    many: &'static str,
    meaning: &'static str,
    by_area: bool,
}

pub fn kinds(findings: &Findings) -> [Kind<'_>; 5] {
    let kind = |found, one, many, by_area, meaning| Kind { found, one, many, meaning, by_area };
    [
        kind(
            &findings.sealed_voids[..],
            "Sealed void",
            "Sealed voids",
            false,
            "Liquid resin stays in these, even with a pinhole, and cracks the print. Give each two holes.",
        ),
        kind(
            &findings.loose_pieces,
            "Loose piece",
            "Loose pieces",
            false,
            "These are attached to nothing, and would float in the vat or rattle inside.",
        ),
        kind(
            &findings.islands,
            "Island",
            "Islands",
            true,
            "These begin in mid-air. Turn the model, or support it in another tool and open it again.",
        ),
        kind(
            &findings.inner_islands,
            "Inner island",
            "Islands inside the wall",
            true,
            "These begin in mid-air where no support can reach. Small ones are harmless.",
        ),
        kind(
            &findings.suction_cups,
            "Suction cup",
            "Suction cups",
            false,
            "These pull on the film at every lift. A hole at the low end vents one.",
        ),
    ]
}

/// What could spoil the print, in a few words: "3 islands and 1 suction cup".
pub fn serious(findings: &Findings) -> String {
    let counts = kinds(findings).into_iter().filter_map(|kind| {
        match kind.found.iter().filter(|finding| finding.serious).count() {
            0 => None,
            count => {
                Some(format!("{count} {}", if count == 1 { kind.one } else { kind.many }).to_lowercase())
            }
        }
    });
    if findings.is_blank() { "nothing to print".into() } else { counts.collect::<Vec<_>>().join(" and ") }
}

pub fn tone(finding: &Finding) -> Tone {
    if finding.serious { Tone::Error } else { Tone::Note }
}

pub fn show(ui: &mut Ui, state: &mut State) {
    let (findings, misfit) = (state.pipeline.findings(), state.misfit());
    let verdict = match findings {
        Some(findings) if findings.is_blank() => (Tone::Error, "Nothing to print"),
        Some(_) if misfit.is_some() => (Tone::Warning, "Only as a mesh"),
        Some(findings) if findings.spoils() => (Tone::Error, "Needs attention"),
        Some(_) if !state.pipeline.warnings().is_empty() => (Tone::Warning, "See the warning"),
        Some(_) => (Tone::Good, "Ready to print"),
        None if state.is_refused() => (Tone::Note, "Nothing to check"),
        None => (Tone::Note, "Checking…"),
    };
    egui::Sides::new().show(
        ui,
        |ui| widgets::title(ui, "Print check"),
        |ui| {
            ui.label(
                RichText::new(verdict.1).font(theme::semibold(12.0)).color(verdict.0.colour(Palette::of(ui))),
            )
        },
    );
    let (Some(last), Some((_, heights))) = (state.pipeline.last_findings(), state.pipeline.grid()) else {
        return;
    };
    if findings.is_none() {
        ui.disable();
    }
    let view = &mut state.view;
    let model = state.document.as_ref().map(|document| document.name());
    ScrollArea::vertical().id_salt(model).auto_shrink(false).show(ui, |ui| {
        // Whatever gave the verdict comes first, since the rest may be scrolled out of sight.
        misfit.iter().for_each(|misfit| widgets::callout(ui, Tone::Warning, &misfit.to_string()));
        let warnings = state.pipeline.warnings();
        let (before, after) = warnings.split_at(if last.spoils() { 0 } else { warnings.len() });
        before.iter().for_each(|warning| widgets::callout(ui, Tone::Warning, warning));
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 1.0);
        for kind in kinds(last) {
            let open = view.marked.is_some_and(|mark| mark.name == kind.one);
            let worst = kind.found.iter().map(tone).max().unwrap_or(Tone::Good);
            let count = match worst {
                Tone::Good => "None".into(),
                Tone::Note => format!("{} minor", grouped(kind.found.len())),
                _ => grouped(kind.found.len()),
            };
            let header = line(ui, 0.0, worst, kind.many, &count, false).on_hover_text(kind.meaning);
            if header.clicked() {
                match kind.found.first().filter(|_| !open) {
                    Some(first) => view.mark(first, kind.one, &heights),
                    None => view.unmark(),
                }
            }
            let was_open =
                ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(header.id), open));
            if open && !was_open {
                header.scroll_to_me(Some(egui::Align::TOP));
            }
            if open {
                egui::Frame::new()
                    .inner_margin(egui::Margin { left: 28, right: 8, top: 0, bottom: 4 })
                    .show(ui, |ui| hint(ui, kind.meaning));
            }
            for (index, finding) in kind.found.iter().enumerate().take(if open { MOST_LISTED } else { 0 }) {
                let marked = view.marked.is_some_and(|mark| mark.finding == *finding);
                let name =
                    format!("{} {}", if finding.pinhole { "Pinhole only" } else { kind.one }, index + 1);
                let facts = format!("{}, layer {}", size(finding, kind.by_area), finding.layer);
                if line(ui, 22.0, tone(finding), &name, &facts, marked).clicked() {
                    view.mark(finding, kind.one, &heights);
                }
            }
            if open && kind.found.len() > MOST_LISTED {
                hint(ui, format!("and {} smaller ones", grouped(kind.found.len() - MOST_LISTED)));
            }
        }
        ui.spacing_mut().item_spacing.y = spacing;
        after.iter().for_each(|warning| widgets::callout(ui, Tone::Warning, warning));
    });
}

fn size(finding: &Finding, by_area: bool) -> String {
    if by_area { format!("{} mm²", rounded(finding.area_mm2)) } else { amount(finding.volume_mm3) }
}

fn line(ui: &mut Ui, indent: f32, tone: Tone, name: &str, value: &str, selected: bool) -> Response {
    let palette = Palette::of(ui);
    let row = widgets::choice(ui, vec2(ui.available_width(), 25.0), &format!("{name}: {value}"), selected);
    let icon =
        Rect::from_center_size(row.rect.left_center() + vec2(indent + 12.0, 0.0), Vec2::splat(Icon::SIZE));
    let (painter, font) = (ui.painter(), theme::regular(12.5));
    tone.icon().paint(painter, icon, tone.colour(palette));
    painter.text(icon.right_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER, name, font.clone(), palette.text);
    painter.text(row.rect.right_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, value, font, palette.muted);
    row
}
