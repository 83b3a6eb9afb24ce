//! Buttons and choices.

use egui::{
    Align2, Button, Color32, ComboBox, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::Icon;
use crate::window::theme::{self, Palette, RADIUS, ROW_HEIGHT};

/// The one button in a place that does what most people came for.
pub fn primary(ui: &Ui, text: &str) -> Button<'static> {
    let palette = Palette::of(ui);
    Button::new(RichText::new(text).font(theme::semibold(13.0)).color(palette.on_accent)).fill(palette.accent)
}

pub fn with_icon(ui: &Ui, icon: Icon, text: &str) -> Button<'static> {
    Button::new((icon.atom(Palette::of(ui).text), text.to_owned()))
}

/// Unlike other controls it has an outline, since an empty one has nothing else to show.
pub fn checkbox(ui: &mut Ui, on: &mut bool, name: &str) -> Response {
    let shown = ui.scope(|ui| {
        ui.visuals_mut().widgets.inactive.bg_stroke = Stroke::new(1.0, Palette::of(ui).muted);
        ui.checkbox(on, name)
    });
    shown.inner
}

/// An icon alone. Its name is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_switch(ui, icon, name, false)
}

/// The same, lit while it is on.
pub fn icon_switch(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    let response = choice(ui, Vec2::splat(ROW_HEIGHT), name, on);
    let rect = Rect::from_center_size(response.rect.center(), Vec2::splat(Icon::SIZE));
    icon.paint(ui.painter(), rect, Palette::of(ui).text);
    response.on_hover_text(name)
}

/// The background and the behaviour of something to pick. The caller paints its face.
pub fn choice(ui: &mut Ui, size: Vec2, name: &str, selected: bool) -> Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name));
    let fill = match (selected, response.hovered()) {
        (true, _) => ui.visuals().selection.bg_fill,
        (false, true) => palette.hovered,
        (false, false) => Color32::TRANSPARENT,
    };
    let outline = if response.has_focus() { Stroke::new(1.0, palette.accent) } else { Stroke::NONE };
    ui.painter().rect(rect, RADIUS, fill, outline, StrokeKind::Inside);
    response
}

/// A few options side by side, as (value, name, tooltip). Returns whether the value changed.
pub fn segmented<T: PartialEq + Copy>(
    ui: &mut Ui,
    width: f32,
    value: &mut T,
    options: &[(T, &str, &str)],
) -> bool {
    let palette = Palette::of(ui);
    let before = *value;
    egui::Frame::new().fill(palette.control).corner_radius(RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &(option, name, tip) in options {
            let selected = option == before;
            let response = choice(ui, vec2(width / options.len() as f32, ROW_HEIGHT), name, selected);
            let (font, colour) = match selected {
                true => (theme::semibold(12.5), palette.text),
                false => (theme::regular(12.5), palette.muted),
            };
            ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, name, font, colour);
            if response.on_hover_text(tip).clicked() {
                *value = option;
            }
        }
    });
    *value != before
}

/// A drop-down list as wide as the room that is left.
pub fn drop_down(ui: &mut Ui, name: &str, current: &str, entries: impl FnOnce(&mut Ui)) {
    let chevron = |ui: &Ui, rect: Rect, _: &_, _| {
        Icon::UNFOLDED.paint(ui.painter(), rect, Palette::of(ui).muted);
    };
    let list = ComboBox::from_id_salt(name).width(ui.available_width()).truncate().icon(chevron);
    list.selected_text(current)
        .show_ui(ui, |ui| {
            super::roomy_menu(ui);
            entries(ui);
        })
        .response
        .accessible_name(name);
}
