//! The formula editor. It underlines a mistake as it is typed, and gives every other name a slider.

use egui::text::LayoutJob;
use egui::{FontId, RichText, Stroke, TextBuffer, TextEdit, TextFormat, Ui};
use trabec_infill::{PRESETS, Part, TypedFormula};

use crate::window::theme::Palette;
use crate::window::widgets::{self, Number, hint};

pub fn show(ui: &mut Ui, part: &mut Part) {
    let before = part.formula.clone();
    let current = PRESETS.iter().find(|preset| preset.formula == before || preset.name == before);
    widgets::row(ui, "Start from", "A well-known surface to use as it is, or to change", |ui| {
        widgets::drop_down(ui, "Start from", current.map_or("Your own", |preset| preset.title), |ui| {
            for preset in &PRESETS {
                ui.selectable_value(&mut part.formula, preset.formula.to_owned(), preset.title);
            }
        });
    });
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = marked(text.as_str(), Palette::of(ui));
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let editor = TextEdit::multiline(&mut part.formula).desired_rows(2).desired_width(f32::INFINITY);
    ui.add(editor.margin(6).layouter(&mut layouter)).accessible_name("Formula text");

    let formula = match TypedFormula::parse(&part.formula) {
        Ok(formula) => formula,
        Err(mistake) => {
            ui.label(RichText::new(widgets::sentence(&mistake.cause)).small().color(Palette::of(ui).error));
            return;
        }
    };
    if part.formula != before {
        part.variables.retain(|name, _| formula.variables().contains(name));
    }
    if formula.variables().is_empty() {
        hint(ui, "In x, y and z, 2π to a cell. Other names get sliders.");
    }
    for name in formula.variables() {
        let mut value = part.variables.get(name).copied().unwrap_or(TypedFormula::USUAL_VALUE);
        let number = Number::within(name, Part::VARIABLE, "A name in the formula").slider(-3.0..=3.0);
        if number.show(ui, &mut value) {
            part.variables.insert(name.clone(), value);
        }
    }
}

/// A mistake past the end, such as a missing bracket, marks the last character.
fn marked(text: &str, palette: &Palette) -> LayoutJob {
    let last = text.trim_end().chars().count().saturating_sub(1);
    let place = TypedFormula::parse(text)
        .err()
        .map_or(0..0, |mistake| mistake.place.start.min(last)..mistake.place.end);
    let [start, end] = [place.start, place.end]
        .map(|place| text.char_indices().nth(place).map_or(text.len(), |(byte, _)| byte));
    let plain = TextFormat::simple(FontId::monospace(12.0), palette.text);
    let wrong =
        TextFormat { color: palette.error, underline: Stroke::new(2.0, palette.error), ..plain.clone() };
    let mut job = LayoutJob::default();
    for (piece, format) in
        [(&text[..start], plain.clone()), (&text[start..end], wrong), (&text[end..], plain)]
    {
        job.append(piece, 0.0, format);
    }
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_mistake_is_underlined() {
        let underlined = |text| {
            let job = marked(text, &crate::window::theme::DARK);
            let sections = job.sections.iter().filter(|section| section.format.underline != Stroke::NONE);
            sections
                .map(|section| &text[section.byte_range.start.0..section.byte_range.end.0])
                .collect::<String>()
        };
        assert_eq!(
            ["sin(x)", "cos(y) + sine(x)", "x +", "x + € + y"].map(underlined),
            ["", "sine", "+", "€"]
        );
    }
}
