//! The bar along the top: the menus, the name of what is open, saving and undo.

use egui::{Label, MenuBar, RichText, ThemePreference, Ui, Vec2};
use strum::VariantArray;
use trabec_peeling::{Show, View as Side};
use trabec_samples::Sample;

use super::commands::Command;
use super::state::{Dialog, State};
use super::theme::{self, Palette};
use super::widgets::{self, Icon};
use crate::project::Origin;

/// What the name and the menus take of the bar, in points.
const MENUS_WIDTH: f32 = 420.0;

pub fn show(ui: &mut Ui, state: &mut State) {
    let palette = Palette::of(ui);
    title(ui, state);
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
        menu(ui, "Presets", |ui| presets(ui, state));
        menu(ui, "Samples", |ui| samples(ui, state));
        menu(ui, "Help", |ui| Command::About.menu_item(ui, state));
        widgets::from_right(ui, |ui| {
            Command::Redo.icon_button(ui, state, Icon::REDO);
            Command::Undo.icon_button(ui, state, Icon::UNDO);
            ui.add_space(8.0);
            Command::Save.icon_button(ui, state, Icon::SAVE);
        });
    });
}

fn title(ui: &mut Ui, state: &State) {
    let Some(document) = &state.document else { return };
    let mark = if state.is_modified() { "  ·  not saved" } else { "" };
    let text = RichText::new(format!("{}{mark}", document.name())).weak();
    // In the middle of the window where there is room, and otherwise between the menus and the buttons.
    let right = if ui.max_rect().width() > 1100.0 { MENUS_WIDTH } else { 100.0 };
    let room = ui
        .max_rect()
        .with_min_x(ui.max_rect().left() + MENUS_WIDTH)
        .with_max_x(ui.max_rect().right() - right);
    ui.place(room, Label::new(text).truncate());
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
                let entry = ui.button(Origin::File(path.clone()).name());
                if entry.on_hover_text(path.display().to_string()).clicked() {
                    state.open_file(path);
                }
            }
        });
    });
    Command::Reload.menu_item(ui, state);
    ui.separator();
    Command::Save.menu_item(ui, state);
    Command::SaveAs.menu_item(ui, state);
    ui.separator();
    Command::Export.menu_item(ui, state);
    Command::ExportMesh.menu_item(ui, state);
    Command::SavePicture.menu_item(ui, state);
    ui.separator();
    Command::Quit.menu_item(ui, state);
}

fn presets(ui: &mut Ui, state: &mut State) {
    let names = state.preset_names();
    let pick = |ui: &mut Ui| {
        let list = egui::ScrollArea::vertical().max_height(400.0);
        list.show(ui, |ui| {
            names.iter().fold(None, |picked, name| ui.button(name).clicked().then_some(name).or(picked))
        })
        .inner
    };
    if names.is_empty() {
        ui.add_enabled(false, egui::Button::new("No presets yet"));
    } else if let Some(name) = ui.add_enabled_ui(!state.export.is_waiting(), pick).inner {
        state.apply_preset(name);
    }
    ui.separator();
    Command::ResetInfill.menu_item(ui, state);
    if ui.button("Save as a preset…").clicked() {
        state.begin_preset();
    }
    ui.add_enabled_ui(!names.is_empty(), |ui| {
        menu(ui, "Remove", |ui| {
            pick(ui).into_iter().for_each(|name| state.ask(Dialog::RemovePreset(name.clone())))
        });
    });
}

fn samples(ui: &mut Ui, state: &mut State) {
    for &sample in Sample::VARIANTS {
        if ui.button(sample.title()).clicked() {
            state.open_sample(sample);
        }
    }
}

fn view_menu(ui: &mut Ui, state: &mut State) {
    Command::Fit.menu_item(ui, state);
    for &side in Side::VARIANTS {
        Command::Look(side).menu_item(ui, state);
    }
    ui.separator();
    Command::LayerUp.menu_item(ui, state);
    Command::LayerDown.menu_item(ui, state);
    ui.separator();
    Command::Orthographic.menu_item(ui, state);
    Command::Turntable.menu_item(ui, state);
    Command::Studio.menu_item(ui, state);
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
