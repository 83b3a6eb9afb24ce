//! The printer, the layers, and where the model stands on the plate.

use egui::{CursorIcon, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use trabec_slicing::{LayerSettings, Printer};

use crate::figures::trimmed;
use crate::window::state::{Dialog, State};
use crate::window::theme::{Palette, RADIUS};
use crate::window::widgets::{self, Icon, Number, Tone, callout, fact, heading};

const NO_PRINTER: &str = "None (plain images)";

pub fn show(ui: &mut Ui, state: &mut State) {
    heading(ui, "Printer");
    ui.horizontal(|ui| {
        widgets::from_right(ui, |ui| {
            if widgets::icon_button(ui, Icon::PLUS, "Add your own printer").clicked() {
                state.begin_printer();
            }
            if let Some(own) = state.settings.layers.printer.as_ref().filter(|it| state.is_own_printer(it))
                && widgets::icon_button(ui, Icon::BIN, "Remove this printer").clicked()
            {
                state.ask(Dialog::RemovePrinter { id: own.id.clone(), name: own.name.clone() });
            }
            list(ui, state);
        });
    });
    broken_profiles(ui, state);
    let misfit = state.misfit();
    if let Some(misfit) = misfit.as_ref().filter(|_| !state.is_refused()) {
        callout(ui, Tone::Warning, &format!("Only a mesh can be exported: {misfit}"));
    }
    let layers = &mut state.settings.layers;
    layers.printer.iter().for_each(|printer| facts(ui, printer));

    heading(ui, "Layers");
    let height = Number::within("Layer height", LayerSettings::LAYER, "The thickness of each layer");
    height.decimals(3).slider(0.01..=0.2).show(ui, &mut layers.layer);
    if layers.printer.is_none() {
        let pixel = Number::within("Pixel size", LayerSettings::PIXEL, "The width of the images' pixels");
        pixel.decimals(3).slider(0.01..=0.2).show(ui, &mut layers.pixel);
    }
    let edges = [
        (true, "Smooth", "Edge pixels are grey, in proportion to their coverage"),
        (false, "Sharp", "Black and white only"),
    ];
    widgets::options_row(ui, "Edges", "Anti-aliasing", &mut layers.antialias, &edges);

    if let (Some(printer), Some(model)) = (&layers.printer, state.pipeline.model()) {
        heading(ui, "On the plate");
        let plate = printer.build_size().as_vec3();
        let footprint = vec2(model.bounds.size().x, model.bounds.size().y);
        plate_map(ui, vec2(plate.x, plate.y), footprint, misfit.is_none(), &mut layers.position);
        let tip = "From the middle of the plate to the middle of the model";
        Number::within("Position", LayerSettings::POSITION, tip)
            .decimals(1)
            .speed(0.25)
            .show_axes(ui, &mut layers.position);
    }
}

fn broken_profiles(ui: &mut Ui, state: &mut State) {
    let mut unwanted = None;
    for (id, problem) in &state.catalogue.problems {
        callout(ui, Tone::Warning, &problem.to_string());
        if ui.add(widgets::with_icon(ui, Icon::BIN, &format!("Remove {id}…"))).clicked() {
            unwanted = Some(Dialog::RemovePrinter { id: id.clone(), name: id.clone() });
        }
    }
    unwanted.into_iter().for_each(|dialog| state.ask(dialog));
}

/// The choice of printer, which the export panel offers too.
pub fn list(ui: &mut Ui, state: &mut State) {
    let current = state.settings.layers.printer.as_ref();
    let mut chosen = None;
    widgets::drop_down(ui, "Choose a printer", current.map_or(NO_PRINTER, |printer| &printer.name), |ui| {
        let (own, built_in): (Vec<_>, Vec<_>) =
            state.catalogue.printers.iter().partition(|printer| state.is_own_printer(printer));
        for printer in [None].into_iter().chain(own.into_iter().chain(built_in).map(Some)) {
            let name = printer.map_or(NO_PRINTER, |printer| &printer.name);
            if ui.selectable_label(printer == current, name).clicked() {
                chosen = Some(printer.cloned());
            }
        }
    });
    if let Some(printer) = chosen {
        state.choose_printer(printer);
    }
}

fn facts(ui: &mut Ui, printer: &Printer) {
    let microns =
        [0, 1].map(|axis| trimmed(1000.0 * printer.screen[axis] / f64::from(printer.pixels[axis]), 1));
    fact(
        ui,
        "Screen",
        format!("{} × {} px of {} µm", printer.pixels[0], printer.pixels[1], microns.join(" × ")),
    );
    let size = printer.build_size().to_array().map(|side| trimmed(side, 1));
    fact(ui, "Build volume", format!("{} mm", size.join(" × ")));
}

/// The plate from above, with the model's footprint to drag about on it.
fn plate_map(ui: &mut Ui, plate: egui::Vec2, footprint: egui::Vec2, fits: bool, position: &mut [f64; 2]) {
    let palette = Palette::of(ui);
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 128.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Plate"));
    let scale = (response.rect.shrink(2.0).size() / plate).min_elem();
    let middle = response.rect.center();
    if response.double_clicked() {
        *position = [0.0; 2];
    } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        let room = ((plate - footprint) / 2.0).max(egui::Vec2::ZERO).floor();
        let offset = ((pointer - middle) / scale).round().clamp(-room, room);
        *position = [offset.x, 0.0 - offset.y].map(f64::from);
    }

    let outline = Rect::from_center_size(middle, plate * scale);
    let line = Stroke::new(1.0, palette.hovered);
    painter.rect(outline, RADIUS, palette.control, line, StrokeKind::Inside);
    painter.hline(outline.x_range(), middle.y, line);
    painter.vline(middle.x, outline.y_range(), line);
    let colour = if fits { palette.accent } else { palette.error };
    let at = middle + vec2(position[0] as f32, -position[1] as f32) * scale;
    let model = Rect::from_center_size(at, (footprint * scale).max(vec2(4.0, 4.0)));
    painter.rect(model, 2, colour.gamma_multiply(0.3), Stroke::new(1.5, colour), StrokeKind::Inside);
    response
        .on_hover_cursor(CursorIcon::Move)
        .on_hover_text("Drag to move the model. Double-click to centre it.");
}
