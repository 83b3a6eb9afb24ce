//! Cards over the 3D view: a refusal with its remedies, and the outcome of the last action.

use egui::{Align2, RichText, ScrollArea, Ui};

use super::commands::Command;
use super::state::{State, Step};
use super::theme::{self, Palette};
use super::widgets::{self, Icon, sentence};

/// How many of a notice's lines are in sight before its fold.
const GIST: usize = 2;

pub fn show(ui: &Ui, state: &mut State, view: egui::Rect) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let (painter, palette) = (ui.painter_at(view), Palette::of(ui));
        painter.rect_filled(view, 0, palette.panel.gamma_multiply(0.85));
        painter.text(
            view.center(),
            Align2::CENTER_CENTER,
            "Drop to open",
            theme::semibold(22.0),
            palette.accent,
        );
    }
    let refusal = state.refusal();
    if refusal.is_none() && state.notice.is_none() {
        return;
    }
    let below_toolbar = view.with_min_y(view.top() + 46.0);
    widgets::floating(ui, "Messages", below_toolbar, Align2::LEFT_TOP, |ui| {
        ui.set_width((view.width() - 130.0).clamp(200.0, 440.0));
        egui::Frame::new().inner_margin(7).show(ui, |ui| {
            if let Some(refusal) = refusal {
                widgets::toned(ui, refusal.tone, |ui| {
                    ui.label(sentence(&refusal.text));
                    buttons(ui, &refusal.remedies).into_iter().for_each(|remedy| state.settings = remedy);
                    if refusal.step == Step::Printer {
                        Command::ExportMesh.button(ui, state, egui::Button::new("Export a mesh instead"));
                    }
                });
                if state.notice.is_some() {
                    ui.separator();
                }
            }
            notice(ui, state);
        });
    });
}

/// The first is the one to recommend. Returns what the clicked one stands for.
fn buttons<T: Clone>(ui: &mut Ui, choices: &[(impl AsRef<str>, T)]) -> Option<T> {
    let mut chosen = None;
    if !choices.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for (index, (name, value)) in choices.iter().enumerate() {
                let name = name.as_ref();
                if ui
                    .add(if index == 0 { widgets::primary(ui, name) } else { egui::Button::new(name) })
                    .clicked()
                {
                    chosen = Some(value.clone());
                }
            }
        });
    }
    chosen
}

fn notice(ui: &mut Ui, state: &mut State) {
    let Some(notice) = &state.notice else { return };
    let (dismissed, action) = widgets::toned(ui, notice.tone, |ui| {
        let corner = Align2::RIGHT_TOP
            .anchor_size(ui.max_rect().right_top() + egui::vec2(6.0, -5.0), [26.0; 2].into());
        let close = widgets::icon_button(
            &mut ui.new_child(egui::UiBuilder::new().max_rect(corner)),
            Icon::CLOSE,
            "Dismiss",
        );
        ui.set_width(ui.available_width() - 22.0);
        widgets::title(ui, &notice.title);
        let say = |ui: &mut Ui, lines: &[String]| {
            lines.iter().for_each(|line| _ = ui.label(RichText::new(sentence(line)).size(12.0).weak()));
        };
        let (gist, details) = notice.lines.split_at(notice.lines.len().min(GIST));
        say(ui, gist);
        if !details.is_empty() {
            widgets::fold(ui, &format!("Notes ({})", details.len()), |ui| {
                ScrollArea::vertical()
                    .max_height(160.0)
                    .min_scrolled_height(160.0)
                    .show(ui, |ui| say(ui, details));
            });
        }
        (close.clicked(), buttons(ui, &notice.offers))
    });
    if dismissed {
        state.notice = None;
    }
    action.into_iter().for_each(|action| action(state));
}
