//! The bar along the top: the menus, the model's name, and undo.

use egui::{Align2, MenuBar, RichText, ThemePreference, Ui, Vec2};
use strum::VariantArray;
use trabec_peeling::{Show, View as Side};
use trabec_samples::Sample;

use super::commands::Command;
use super::state::{Origin, State};
use super::theme::{self, Palette};
use super::widgets::{self, Icon};

pub fn show(ui: &mut Ui, state: &mut State) {
    let palette = Palette::of(ui);
    if let Some(document) = &state.document {
        let room = ui.max_rect().shrink2(egui::vec2(330.0, 0.0));
        let (name, font) = (document.origin.name(), theme::regular(13.0));
        ui.painter_at(room).text(room.center(), Align2::CENTER_CENTER, name, font, palette.muted);
    }
    ui.add_space(7.0);
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 9.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        let (_, mark) = ui.allocate_space(Vec2::splat(20.0));
        Icon::TRABEC.paint(ui.painter(), mark, palette.accent);
        ui.add_space(5.0);
        ui.label(RichText::new("Trabec").font(theme::semibold(15.0)));
        ui.add_space(14.0);
        menu(ui, "File", |ui| file_menu(ui, state));
        menu(ui, "Edit", |ui| {
            for command in [Command::Undo, Command::Redo, Command::RemoveHole] {
                command.menu_item(ui, state);
            }
        });
        menu(ui, "View", |ui| view_menu(ui, state));
        menu(ui, "Samples", |ui| samples(ui, state));
        widgets::from_right(ui, |ui| {
            Command::Redo.icon_button(ui, state, Icon::REDO);
            Command::Undo.icon_button(ui, state, Icon::UNDO);
        });
    });
}

fn menu(ui: &mut Ui, name: &str, items: impl FnOnce(&mut Ui)) {
    ui.menu_button(name, |ui| {
        widgets::roomy_menu(ui);
        items(ui);
    });
}

fn file_menu(ui: &mut Ui, state: &mut State) {
    Command::Open.menu_item(ui, state);
    ui.add_enabled_ui(!state.recent.is_empty(), |ui| {
        menu(ui, "Open recent", |ui| {
            for path in state.recent.clone() {
                let (place, origin) = (path.display().to_string(), Origin::File(path));
                if ui.button(origin.name()).on_hover_text(place).clicked() {
                    state.open(origin);
                }
            }
        });
    });
    Command::Export.menu_item(ui, state);
    ui.separator();
    Command::Quit.menu_item(ui, state);
}

fn samples(ui: &mut Ui, state: &mut State) {
    for &sample in Sample::VARIANTS {
        if ui.button(sample.title()).clicked() {
            state.open(Origin::Sample(sample));
        }
    }
}

fn view_menu(ui: &mut Ui, state: &mut State) {
    Command::Fit.menu_item(ui, state);
    for &side in Side::VARIANTS {
        Command::Look(side).menu_item(ui, state);
    }
    ui.separator();
    Command::Orthographic.menu_item(ui, state);
    Command::LayerView.menu_item(ui, state);
    let peeling = state.view.show.is_peel();
    if ui
        .selectable_label(peeling, "Depth peel")
        .on_hover_text("The surfaces that each ray crosses")
        .clicked()
    {
        state.view.show = if peeling { Show::Part } else { Show::LayerCount };
    }
    menu(ui, "Theme", |ui| {
        let current = ui.options(|options| options.theme_preference);
        let themes = [
            (ThemePreference::System, "Follow the system"),
            (ThemePreference::Light, "Light"),
            (ThemePreference::Dark, "Dark"),
        ];
        for (theme, name) in themes {
            if ui.selectable_label(current == theme, name).clicked() {
                ui.set_theme(theme);
            }
        }
    });
}
