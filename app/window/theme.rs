//! Colours, type and spacing, for the light and the dark theme.
//!
//! Widgets take every colour from a [`Palette`] by its role, so none of them knows the theme.

use std::sync::Arc;

use egui::epaint::text::{FontTweak, VariationCoords};
use egui::style::WidgetVisuals;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke,
    Style, TextStyle, Theme, Ui, vec2,
};

pub const RADIUS: u8 = 6;
pub const ROW_HEIGHT: f32 = 26.0;

pub struct Palette {
    pub panel: Color32,
    /// Menus, dialogs and whatever floats over a view.
    pub raised: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// The top and the bottom of the 3D view's background.
    pub backdrop: [Color32; 2],
    pub axes: [Color32; 3],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const DARK: Palette = Palette {
    panel: rgb(0x1b1e24),
    raised: rgb(0x23272e),
    control: rgb(0x2d323b),
    hovered: rgb(0x3a404b),
    line: rgb(0x323741),
    text: rgb(0xe7eaef),
    muted: rgb(0x99a2b0),
    accent: rgb(0x3cc7b4),
    on_accent: rgb(0x06221e),
    good: rgb(0x6bd18a),
    warning: rgb(0xf2b94f),
    error: rgb(0xff7b72),
    backdrop: [rgb(0x30363f), rgb(0x14161a)],
    axes: [rgb(0xf0716b), rgb(0x7dcb6a), rgb(0x62a5f5)],
};

const LIGHT: Palette = Palette {
    panel: rgb(0xf8f9fb),
    raised: rgb(0xffffff),
    control: rgb(0xe9ecf1),
    hovered: rgb(0xdbe0e7),
    line: rgb(0xd8dde4),
    text: rgb(0x1b2028),
    muted: rgb(0x5d6775),
    accent: rgb(0x0b8072),
    on_accent: rgb(0xffffff),
    good: rgb(0x1c7f3e),
    warning: rgb(0xa36300),
    error: rgb(0xc4302b),
    backdrop: [rgb(0xeff2f6), rgb(0xc6cdd7)],
    axes: [rgb(0xd0403a), rgb(0x368a27), rgb(0x2670cf)],
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    /// A faint wash of a colour, to put behind text of that colour.
    pub fn wash(&self, colour: Color32) -> Color32 {
        self.raised.lerp_to_gamma(colour, 0.14)
    }
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn semibold(size: f32) -> FontId {
    FontId::new(size, semibold_family())
}

fn semibold_family() -> FontFamily {
    FontFamily::Name("semibold".into())
}

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    context.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, weight) in [(FontFamily::Proportional, 400.0), (semibold_family(), 600.0)] {
        let name = format!("Inter {weight}");
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..Default::default() };
        fonts
            .font_data
            .insert(name.clone(), Arc::new(FontData::from_static(ttf_inter::REGULAR).tweak(tweak)));
        fonts.families.insert(family, [&[name], &fallbacks[..]].concat());
    }
    fonts
}

fn restyle(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, regular(11.5)),
        (TextStyle::Body, regular(13.0)),
        (TextStyle::Button, regular(13.0)),
        (TextStyle::Heading, semibold(16.0)),
    ]);
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(9.0, 4.0);
    spacing.interact_size = vec2(28.0, ROW_HEIGHT);
    spacing.slider_rail_height = 4.0;
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 6.0;
    spacing.menu_margin = Margin::same(8);
    spacing.tooltip_width = 300.0;
    spacing.combo_height = 470.0;
    // A list that goes on must show it before the pointer is over it.
    spacing.scroll.floating_width = 4.0;
    spacing.scroll.dormant_handle_opacity = 0.3;

    let visuals = &mut style.visuals;
    let widget = |fill, outline| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, outline),
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(1.4, palette.text),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = widget(palette.panel, palette.line);
    visuals.widgets.inactive = widget(palette.control, Color32::TRANSPARENT);
    visuals.widgets.hovered = widget(palette.hovered, Color32::TRANSPARENT);
    visuals.widgets.open = widget(palette.hovered, Color32::TRANSPARENT);
    visuals.widgets.active = widget(palette.hovered, palette.accent);
    visuals.selection.bg_fill = palette.raised.lerp_to_gamma(palette.accent, 0.25);
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    // A blinking cursor would redraw an idle window for ever.
    visuals.text_cursor.blink = false;
    visuals.weak_text_color = Some(palette.muted);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.panel_fill = palette.panel;
    visuals.extreme_bg_color = palette.control;
    visuals.window_fill = palette.raised;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.window_corner_radius = CornerRadius::same(2 * RADIUS);
    visuals.menu_corner_radius = CornerRadius::same(RADIUS + 2);
    let shade = Color32::from_black_alpha(if visuals.dark_mode { 80 } else { 28 });
    visuals.popup_shadow = Shadow { offset: [0, 3], blur: 12, spread: 0, color: shade };
    visuals.window_shadow = Shadow { offset: [0, 8], blur: 28, spread: 0, color: shade };
}
