//! The options for a picture's material and lights.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use trabec_peeling::{Lights, Material};

use super::values::{switch, within};

#[derive(clap::Args)]
#[command(next_help_heading = "Material and lights")]
pub struct StudioArgs {
    /// Colours, gloss and grain that go together. The options below change them
    #[arg(long, value_parser = material(), default_value = Material::PRESETS[0].0)]
    material: Material,
    /// The colour of the model's surface
    #[arg(long, value_name = "RRGGBB", value_parser = colour, alias = "color")]
    colour: Option<[u8; 3]>,
    /// The colour of the lattice
    #[arg(long, value_name = "RRGGBB", value_parser = colour, alias = "lattice-color")]
    lattice_colour: Option<[u8; 3]>,
    /// The colour of faces that the section cuts
    #[arg(long, value_name = "RRGGBB", value_parser = colour, alias = "cut-color")]
    cut_colour: Option<[u8; 3]>,
    /// From matt at 0 to polished at 100
    #[arg(long, value_name = "PCT", value_parser = within(Material::GLOSS))]
    gloss: Option<f64>,
    /// A fine texture, in the shading only
    #[arg(long, value_parser = switch())]
    grain: Option<bool>,
    /// Degrees to the viewer's right at which the main light stands
    #[arg(long, value_name = "DEG", value_parser = within(Lights::TURN), allow_negative_numbers = true)]
    #[arg(default_value_t = Lights::default().turn.into())]
    light_from: f64,
    /// Degrees above the viewer
    #[arg(long, value_name = "DEG", value_parser = within(Lights::HEIGHT), allow_negative_numbers = true)]
    #[arg(default_value_t = Lights::default().height.into())]
    light_height: f64,
    /// Of all the light, before highlights are rolled off
    #[arg(long, value_name = "PCT", value_parser = within(Lights::BRIGHTNESS))]
    #[arg(default_value_t = Lights::default().brightness.into())]
    brightness: f64,
    /// The main light's share of it
    #[arg(long, value_name = "PCT", value_parser = within(Lights::CONTRAST))]
    #[arg(default_value_t = Lights::default().contrast.into())]
    contrast: f64,
    /// Of the edges of shadows
    #[arg(long, value_name = "PCT", value_parser = within(Lights::SOFTNESS))]
    #[arg(default_value_t = Lights::default().softness.into())]
    softness: f64,
}

impl StudioArgs {
    pub fn material(&self) -> Material {
        let Material { surface, lattice, cut, gloss, grain } = self.material;
        Material {
            surface: self.colour.unwrap_or(surface),
            lattice: self.lattice_colour.unwrap_or(lattice),
            cut: self.cut_colour.unwrap_or(cut),
            gloss: self.gloss.map_or(gloss, |gloss| gloss as f32),
            grain: self.grain.unwrap_or(grain),
        }
    }

    pub fn lights(&self) -> Lights {
        Lights {
            turn: self.light_from as f32,
            height: self.light_height as f32,
            brightness: self.brightness as f32,
            contrast: self.contrast as f32,
            softness: self.softness as f32,
        }
    }
}

fn material() -> impl TypedValueParser<Value = Material> {
    PossibleValuesParser::new(Material::PRESETS.map(|(name, _)| name)).try_map(|chosen| {
        let preset = Material::PRESETS.into_iter().find(|(name, _)| *name == chosen);
        preset.map(|(_, material)| material).ok_or("no material has this name")
    })
}

fn colour(text: &str) -> Result<[u8; 3], String> {
    let digits = Some(text.strip_prefix('#').unwrap_or(text)).filter(|digits| digits.len() == 6);
    let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, colour @ ..] = value.ok_or("give six hexadecimal digits, such as b0c2d6")?.to_be_bytes();
    Ok(colour)
}
