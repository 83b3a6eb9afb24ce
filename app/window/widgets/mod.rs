//! The small parts from which every panel is built. None of them knows the program's state.

mod buttons;
mod icon;
mod marks;
mod number;

use egui::{Align, Align2, Color32, Frame, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

pub use buttons::{checkbox, choice, drop_down, icon_button, icon_switch, primary, segmented, with_icon};
pub use icon::Icon;
pub use marks::{BADGE_RADIUS, badge, gradient, marker, tag};
pub use number::Number;

use super::theme::{self, Palette, RADIUS, ROW_HEIGHT};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
/// The opacity of figures that the settings have moved on from.
pub const OUT_OF_DATE: f32 = 0.45;
const NAME_WIDTH: f32 = 84.0;

/// How much a message matters, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Good,
    Note,
    Warning,
    Error,
}

impl Tone {
    pub fn colour(self, palette: &Palette) -> Color32 {
        match self {
            Self::Good => palette.good,
            Self::Note => palette.muted,
            Self::Warning => palette.warning,
            Self::Error => palette.error,
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Good => Icon::GOOD,
            Self::Note => Icon::NOTE,
            Self::Warning => Icon::WARNING,
            Self::Error => Icon::ERROR,
        }
    }
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    let text = RichText::new(text.to_uppercase()).font(theme::semibold(10.5)).extra_letter_spacing(0.8);
    ui.label(text.color(Palette::of(ui).muted));
}

pub fn title(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).font(theme::semibold(13.5))).truncate());
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().weak());
}

/// A name in the left column, and its controls in the rest.
pub fn row<R>(ui: &mut Ui, name: &str, tip: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(NAME_WIDTH, ROW_HEIGHT), Sense::hover());
        let colour = Palette::of(ui).text;
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, theme::regular(13.0), colour);
        if !tip.is_empty() {
            response.on_hover_text(tip);
        }
        controls(ui)
    });
    row.inner
}

/// A row that holds a few options side by side. Returns whether the value changed.
pub fn options_row<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    tip: &str,
    value: &mut T,
    options: &[(T, &str, &str)],
) -> bool {
    row(ui, name, tip, |ui| segmented(ui, ui.available_width(), value, options))
}

/// Something to read, not to change.
pub fn fact(ui: &mut Ui, name: &str, value: impl Into<String>) {
    egui::Sides::new().height(17.0).show(ui, |ui| ui.weak(name), |ui| ui.label(value.into()));
}

/// An icon of the tone, with the contents beside it.
pub fn toned<R>(ui: &mut Ui, tone: Tone, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let (_, rect) = ui.allocate_space(Vec2::splat(Icon::SIZE));
        tone.icon().paint(ui.painter(), rect, tone.colour(Palette::of(ui)));
        ui.vertical(|ui| {
            ui.take_available_width();
            contents(ui)
        })
    });
    row.inner.inner
}

/// A message within a panel.
pub fn callout(ui: &mut Ui, tone: Tone, text: &str) {
    let palette = Palette::of(ui);
    Frame::new().fill(palette.wash(tone.colour(palette))).corner_radius(RADIUS).inner_margin(8).show(
        ui,
        |ui| {
            toned(ui, tone, |ui| ui.label(RichText::new(sentence(text)).size(12.0)));
        },
    );
}

/// The libraries word their messages to follow "error:" or "note:". Here they stand alone.
pub fn sentence(text: &str) -> String {
    format!("{}{}", capitalised(text), if text.ends_with(['.', '?']) { "" } else { "." })
}

/// Text that starts with a file's name is left as it is.
pub fn capitalised(text: &str) -> String {
    let is_word = text.bytes().take_while(|&byte| byte != b' ').all(|byte| byte.is_ascii_lowercase());
    let mut text = text.to_owned();
    text.get_mut(..usize::from(is_word)).map(str::make_ascii_uppercase);
    text
}

/// Settings that few people need, folded away until asked for.
pub fn fold(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let id = ui.make_persistent_id(name);
    let open = ui.data_mut(|data| data.get_persisted(id).unwrap_or(false));
    let muted = Palette::of(ui).muted;
    let header = choice(ui, vec2(ui.available_width(), ROW_HEIGHT), name, false);
    let chevron = Rect::from_center_size(header.rect.left_center() + vec2(8.0, 0.0), Vec2::splat(Icon::SIZE));
    (if open { Icon::UNFOLDED } else { Icon::FOLDED }).paint(ui.painter(), chevron, muted);
    ui.painter().text(
        chevron.right_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        theme::regular(12.5),
        muted,
    );
    if header.clicked() {
        ui.data_mut(|data| data.insert_persisted(id, !open));
        ui.request_repaint();
    }
    if open {
        let shown = ui.scope(contents).response;
        // At the foot of a panel it would otherwise open out of sight.
        if ui.data_mut(|data| data.remove_temp::<()>(id.with("opened"))).is_some() {
            shown.scroll_to_me(None);
        }
    } else if header.clicked() {
        ui.data_mut(|data| data.insert_temp(id.with("opened"), ()));
    }
}

/// A card that floats over a view, pinned to one of its edges or corners.
pub fn floating(ui: &Ui, name: &str, over: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    egui::Area::new(egui::Id::unique(name))
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&over.shrink(12.0)))
        .constrain_to(over)
        .fade_in(false)
        .accessible_name(name)
        .show(ui.ctx(), |ui| Frame::popup(ui.style()).inner_margin(5).show(ui, contents));
}

/// Lays the contents out from the right edge of what is left of a row.
pub fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.scope_builder(UiBuilder::new().layout(Layout::right_to_left(Align::Center)), contents).inner
}

/// A thin bar, filled from the left.
pub fn bar(ui: &mut Ui, width: f32, fraction: f32) {
    let palette = Palette::of(ui);
    let (_, rect) = ui.allocate_space(vec2(width, 5.0));
    ui.painter().rect_filled(rect, 3, palette.hovered);
    ui.painter().rect_filled(
        rect.split_left_right_at_fraction(fraction.clamp(0.0, 1.0)).0,
        3,
        palette.accent,
    );
}

/// How much the wheel or a pinch asks to magnify on this frame.
pub fn wheel_zoom(ui: &Ui) -> f32 {
    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp())
}

pub fn roomy_menu(ui: &mut Ui) {
    ui.set_min_width(180.0);
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().item_spacing.y = 1.0;
}
