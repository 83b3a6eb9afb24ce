//! The one way to edit a number: it always has a name, a unit and a tooltip, and can be typed.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Event, Id, Response, Slider, SliderClamping, Stroke, Ui, vec2};
use trabec_infill::Limit;

use super::row;
use crate::figures::trimmed;
use crate::window::theme::{Palette, ROW_HEIGHT};

const FIELD_WIDTH: f32 = 76.0;
/// A field without a slider has room for a longer unit.
const LONE_FIELD_WIDTH: f32 = 108.0;

#[derive(Clone)]
pub struct Number<'a> {
    name: &'a str,
    unit: &'a str,
    tip: &'a str,
    range: RangeInclusive<f64>,
    slider: Option<RangeInclusive<f64>>,
    decimals: usize,
    speed: Option<f64>,
    derived: bool,
}

impl<'a> Number<'a> {
    pub fn new<N: Numeric>(name: &'a str, unit: &'a str, range: RangeInclusive<N>, tip: &'a str) -> Self {
        let range = range.start().to_f64()..=range.end().to_f64();
        Self {
            name,
            unit,
            tip,
            range,
            slider: None,
            decimals: if N::INTEGRAL { 0 } else { 2 },
            speed: None,
            derived: false,
        }
    }

    pub fn within(name: &'a str, limit: Limit, tip: &'a str) -> Self {
        Self::new(name, limit.unit.trim(), limit.range(), tip)
    }

    /// How much a drag of one point across the field changes the value. By default, its last decimal.
    pub fn speed(mut self, speed: f64) -> Self {
        self.speed = Some(speed);
        self
    }

    /// Draws it quietly, as a value that follows another until the user sets it.
    pub fn derived(mut self, derived: bool) -> Self {
        self.derived = derived;
        self
    }

    /// Adds a slider over the usual values. The rest of the range can still be typed.
    pub fn slider(mut self, usual: RangeInclusive<f64>) -> Self {
        self.slider = Some(usual.start().max(*self.range.start())..=usual.end().min(*self.range.end()));
        self
    }

    pub fn decimals(mut self, decimals: usize) -> Self {
        self.decimals = decimals;
        self
    }

    /// A row of a panel. Returns whether the user changed the value.
    pub fn show<N: Numeric>(&self, ui: &mut Ui, value: &mut N) -> bool {
        row(ui, self.name, self.tip, |ui| self.controls(ui, ui.available_width(), value))
    }

    /// The slider and the field, side by side.
    pub fn controls<N: Numeric>(&self, ui: &mut Ui, width: f32, value: &mut N) -> bool {
        let before = *value;
        let field_width = if self.slider.is_some() { FIELD_WIDTH } else { LONE_FIELD_WIDTH };
        let room = width - field_width - ui.spacing().item_spacing.x;
        match &self.slider {
            Some(usual) => self.track(ui, value, usual, room),
            None => _ = ui.allocate_space(vec2(room, 0.0)),
        }
        self.field(ui, value, self.name, field_width);
        *value != before
    }

    /// A row with a field for each axis. The unit goes beside the name, to leave them room.
    pub fn show_axes<N: Numeric>(&self, ui: &mut Ui, values: &mut [N]) -> bool {
        let bare = Self { unit: "", ..self.clone() };
        row(ui, &format!("{}, {}", self.name, self.unit), self.tip, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 2.0;
            let width = (ui.available_width() + 4.0) / values.len() as f32 - 4.0;
            let mut changed = false;
            for ((value, axis), colour) in values.iter_mut().zip(["X", "Y", "Z"]).zip(Palette::of(ui).axes) {
                let field = bare.field(ui, value, &format!("{} {axis}", self.name), width);
                let letter = field.rect.left_center() + vec2(6.0, 0.0);
                if !field.has_focus() {
                    let font = crate::window::theme::semibold(10.5);
                    ui.painter().text(letter, egui::Align2::LEFT_CENTER, axis, font, colour);
                }
                changed |= field.changed();
            }
            changed
        })
    }

    pub fn field<N: Numeric>(&self, ui: &mut Ui, value: &mut N, name: &str, width: f32) -> Response {
        let gap = if matches!(self.unit, "" | "°" | "%") { "" } else { " " };
        // The text is rounded, so reading it back would change the value of a field that was only visited.
        let (typed, shown) = (Id::unique("typed into a number"), trimmed(value.to_f64(), self.decimals));
        let has_typed = ui.data(|data| data.get_temp::<()>(typed).is_some());
        let field = DragValue::new(value)
            .range(self.range.clone())
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .speed(self.speed.unwrap_or(10f64.powi(-(self.decimals as i32))))
            .suffix(format!("{gap}{}", self.unit))
            .custom_formatter(|number, _| trimmed(number, self.decimals))
            .custom_parser(|text| parse(text, self.unit).filter(|_| has_typed || text != shown));
        let response = ui.add_sized([width, ROW_HEIGHT], field);
        let is_text = |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_));
        if response.gained_focus() {
            ui.data_mut(|data| data.remove::<()>(typed));
        } else if response.has_focus() && ui.input(|input| input.events.iter().any(is_text)) {
            ui.data_mut(|data| data.insert_temp(typed, ()));
        }
        response.accessible_name(name).on_hover_text(self.tip)
    }

    fn track<N: Numeric>(&self, ui: &mut Ui, value: &mut N, usual: &RangeInclusive<f64>, width: f32) {
        let palette = Palette::of(ui);
        let ink =
            if self.derived { palette.muted.lerp_to_gamma(palette.panel, 0.35) } else { palette.accent };
        ui.scope(|ui| {
            ui.spacing_mut().slider_width = width;
            ui.spacing_mut().interact_size.y = 16.0;
            let visuals = ui.visuals_mut();
            visuals.selection.bg_fill = ink;
            visuals.widgets.inactive.bg_fill = palette.hovered;
            let widgets = &mut visuals.widgets;
            for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
                state.fg_stroke = Stroke::new(2.0, ink);
            }
            let slider = Slider::new(value, N::from_f64(*usual.start())..=N::from_f64(*usual.end()))
                .clamping(SliderClamping::Edits)
                .logarithmic(*usual.start() > 0.0 && usual.end() / usual.start() > 25.0)
                .max_decimals(self.decimals)
                .trailing_fill(true)
                .handle_shape(egui::style::HandleShape::Circle)
                .show_value(false);
            ui.add(slider).accessible_name(format!("{} slider", self.name)).on_hover_text(self.tip);
        });
    }
}

/// Reads a decimal point or comma, with or without the unit after it.
fn parse(text: &str, unit: &str) -> Option<f64> {
    let text = text.trim();
    let number: f64 = text.strip_suffix(unit).unwrap_or(text).trim().replace(',', ".").parse().ok()?;
    number.is_finite().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for text in ["2.5", "2,5", " 2,5 mm ", "2.5mm"] {
            assert_eq!(parse(text, "mm"), Some(2.5), "{text}");
        }
        for text in ["", "mm", "2.5 in", "1,2,3", "NaN", "inf"] {
            assert_eq!(parse(text, "mm"), None, "{text}");
        }
    }
}
