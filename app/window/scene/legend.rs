//! The choice of what the 3D view's colours stand for, and their scale.

use egui::{Color32, Rect, Ui, vec2};
use trabec_infill::CellMap;
use trabec_peeling::{Legend, Show};

use crate::figures::rounded;
use crate::window::state::State;
use crate::window::widgets::{gradient, segmented};

const WIDTH: f32 = 260.0;

pub fn show(ui: &mut Ui, state: &mut State) {
    let (part, show) = (&state.settings.part, &mut state.view.show);
    let views = [
        (Show::Part, "Part", "The part as it prints"),
        (Show::Density, "Heat map", "Colours the part by the lattice's density"),
        (Show::XRay, "X-ray", "How much material each ray passes through"),
        (Show::Tiles, "Tiles", "The twelve base tiles of the spherical map"),
    ];
    let has_tiles = part.map == CellMap::Spherical && part.pattern.is_lattice();
    if *show == Show::Tiles && !has_tiles {
        *show = Show::Part;
    }
    ui.set_width(WIDTH);
    if let Some(legend) = state.pipeline.draft().and_then(|draft| Legend::of(&draft.solid, *show)) {
        scale(ui, legend, *show);
    }
    ui.horizontal(|ui| segmented(ui, WIDTH, show, &views[..3 + usize::from(has_tiles)]));
}

fn scale(ui: &mut Ui, legend: Legend, show: Show) {
    let colour = |&[red, green, blue]: &[u8; 3]| Color32::from_rgb(red, green, blue);
    let stops: Vec<_> = match show {
        Show::Tiles => legend.colours.iter().map(|stop| [colour(stop); 2]).collect(),
        _ => legend.colours.windows(2).map(|pair| [colour(&pair[0]), colour(&pair[1])]).collect(),
    };
    let (_, bar) = ui.allocate_space(vec2(WIDTH, 10.0));
    let size = vec2(WIDTH / stops.len() as f32, bar.height());
    for (index, [left, right]) in stops.into_iter().enumerate() {
        let rect = Rect::from_min_size(bar.min + vec2(index as f32 * size.x, 0.0), size);
        gradient(ui.painter(), rect, [left, right, left, right]);
    }
    let [low, high] = legend.ends.map(|end| format!("{}{}", rounded(end.into()), legend.unit));
    let row = egui::Sides::new().height(14.0).show(ui, |ui| ui.small(low).rect, |ui| ui.small(high).rect);
    ui.place(row.0.union(row.1), egui::Label::new(egui::RichText::new(legend.title).small().weak()));
}
