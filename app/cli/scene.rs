//! The options that describe a picture.

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use glam::{DVec2, UVec2};
use trabec_infill::Limit;
use trabec_mesh::Model;
use trabec_peeling::{
    Axis, Camera, MAX_BATCH, MAX_SIDE, Plate, Projection, Scene, Section, Shell, Show, View,
};
use trabec_slicing::LayerSettings;

use super::studio::StudioArgs;
use super::values::{choice, list, number, within};

const ZOOM: Limit = Limit::new("zoom", "", 0.01, 1000.0);
const TURN: Limit = Limit::new("turn", "°", -360.0, 360.0);

#[derive(clap::Args)]
#[command(next_help_heading = "The picture")]
pub struct SceneArgs {
    /// In pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1600x1200")]
    size: UVec2,
    /// The side from which the model is seen
    #[arg(long, value_parser = choice::<View>(), default_value_t)]
    view: View,
    /// Degrees by which to turn the model from that view, as a drag would
    #[arg(long, value_name = "RIGHT,DOWN", value_parser = list::<2>(within(TURN)))]
    #[arg(allow_hyphen_values = true)]
    turn: Option<[f64; 2]>,
    /// At 1, the model's bounding sphere fills the picture's height
    #[arg(long, value_name = "F", value_parser = within(ZOOM), default_value_t = 1.0)]
    #[arg(allow_negative_numbers = true)]
    zoom: f64,
    /// Orthographic, not perspective
    #[arg(long)]
    ortho: bool,
    /// Cut the part this far from its low corner, and take away the right, the front or the top
    #[arg(long, value_name = "x|y|z=MM", value_parser = section)]
    section: Option<(Axis, f64)>,
    /// Take away the other side of the section
    #[arg(long, requires = "section")]
    flip: bool,
    /// How the wall is drawn
    #[arg(long, value_parser = choice::<Shell>(), default_value_t)]
    shell: Shell,
    /// What the colours stand for: density is a heat map, and tiles are those of --map spherical
    #[arg(long, value_parser = show(), default_value = "part", conflicts_with = "peel")]
    pub show: Show,
    /// Show the build plate and the shadow on it, and with --printer the build volume
    #[arg(long)]
    plate: bool,
    /// Frames to average for smooth edges; 0 gives the quick frame of a drag, without occlusion or shadow
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=256))]
    #[arg(default_value_t = Scene::SAMPLES)]
    samples: u32,
    /// Show layer N of the peel, from 0, or how many layers each ray has
    #[arg(long, value_name = "N|count", value_parser = peel)]
    peel: Option<Show>,
    /// Crossings to find in each pass; 1 is classic depth peeling
    #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(1..=MAX_BATCH.into()))]
    #[arg(default_value_t = MAX_BATCH)]
    batch: u32,
    #[command(flatten)]
    studio: StudioArgs,
}

impl SceneArgs {
    pub fn of(&self, model: &Model, settings: &LayerSettings) -> anyhow::Result<Scene> {
        let projection = if self.ortho { Projection::Orthographic } else { Projection::Perspective };
        let mut camera = Camera::fitted(model, self.view, projection);
        camera.orbit(DVec2::from(self.turn.unwrap_or_default()).map(f64::to_radians).as_vec2());
        camera.zoom(self.zoom as f32, self.size.as_vec2() / 2.0, self.size.as_vec2());
        let section = self.section.map(|(axis, offset)| {
            let (low, extent) = (model.bounds.min[axis as usize], model.bounds.size()[axis as usize]);
            ensure!(
                (0.0..=extent).contains(&(offset as f32)),
                "the section at {axis}={offset} misses the model; give a distance from 0 to {extent} mm"
            );
            Ok(Section { axis, at: low + offset as f32, flip: self.flip })
        });
        Ok(Scene {
            section: section.transpose()?,
            shell: self.shell,
            plate: self.plate.then(|| Plate::of(settings.build_volume(model.bounds))),
            show: self.peel.unwrap_or(self.show),
            batch: self.batch,
            samples: self.samples,
            material: self.studio.material(),
            lights: self.studio.lights(),
            ..Scene::new(camera, self.size)
        })
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("give a width and a height from 1 to {MAX_SIDE}, such as 1920x1080"))
}

fn section(text: &str) -> Result<(Axis, f64), String> {
    let parts =
        text.split_once('=').and_then(|(axis, offset)| Some((axis.to_lowercase().parse().ok()?, offset)));
    let (axis, offset) = parts.ok_or("give x, y or z and a distance, such as z=12.5")?;
    Ok((axis, number(offset)?))
}

fn show() -> impl TypedValueParser<Value = Show> {
    PossibleValuesParser::new(["part", "density", "xray", "tiles"]).map(|name| match name.as_str() {
        "density" => Show::Density,
        "xray" => Show::XRay,
        "tiles" => Show::Tiles,
        _ => Show::Part,
    })
}

fn peel(text: &str) -> Result<Show, String> {
    match text {
        "count" => Ok(Show::LayerCount),
        layer => {
            layer.parse().map(Show::Layer).map_err(|_| "give a layer's number, from 0, or count".to_owned())
        }
    }
}
