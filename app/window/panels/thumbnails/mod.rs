//! A small picture of each pattern. `render.sh` makes them with the real renderer, ahead of time, since
//! compiling every pattern's shaders would hold up the start.

use egui::{ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};
use trabec_infill::Pattern;

fn png(pattern: Pattern) -> &'static [u8] {
    match pattern {
        Pattern::Gyroid => include_bytes!("gyroid.png"),
        Pattern::SchwarzP => include_bytes!("schwarz-p.png"),
        Pattern::Diamond => include_bytes!("diamond.png"),
        Pattern::Octet => include_bytes!("octet.png"),
        Pattern::Star => include_bytes!("star.png"),
        Pattern::Formula => include_bytes!("formula.png"),
        Pattern::Hollow => include_bytes!("hollow.png"),
        Pattern::Solid => include_bytes!("solid.png"),
    }
}

pub fn of(context: &Context, pattern: Pattern) -> TextureId {
    let id = Id::unique(("thumbnail", pattern));
    let texture = context.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let picture = eframe::icon_data::from_png_bytes(png(pattern)).expect("the thumbnails are PNGs");
        let texture = context.load_texture("thumbnail", ColorImage::from(picture), TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    texture.id()
}
