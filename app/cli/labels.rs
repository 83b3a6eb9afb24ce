//! The options that engrave labels.

use strum::VariantArray;
use trabec_infill::{Label, Place, Side};

use super::Usage;
use super::values::{list, with_default, within};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Labels")]
pub struct LabelOptions {
    /// A label cut into the part (repeatable)
    #[arg(long, value_name = "TEXT", value_parser = text)]
    engrave: Vec<String>,
    #[arg(long, value_name = "SIDE|X,Y,Z", value_parser = place, allow_hyphen_values = true)]
    #[arg(help = format!(
        "Where each label goes, in order: {}, or the surface nearest a point [default: a side with room]",
        sides()
    ))]
    engrave_at: Vec<Place>,
    /// The height of a capital [default: what suits the model and fits]
    #[arg(long, value_name = "MM", value_parser = within(Label::SIZE), allow_negative_numbers = true)]
    engrave_size: Option<f64>,
    #[arg(long, value_name = "MM", value_parser = within(Label::DEPTH), allow_negative_numbers = true)]
    #[arg(help = with_default("How deep labels are cut, up to half the wall", Label::default().depth))]
    engrave_depth: Option<f64>,
    /// Turns labels anticlockwise from upright
    #[arg(long, value_name = "DEGREES", value_parser = within(Label::TURN), allow_negative_numbers = true)]
    engrave_turn: Option<f64>,
}

impl LabelOptions {
    /// The first text and place go to the first of `base`, and so on, so a project's serial number can be changed.
    pub fn applied_to(&self, base: &[Label]) -> Result<Vec<Label>, Usage> {
        let mut labels = base.to_vec();
        labels.resize(base.len().max(self.engrave.len()), Label::default());
        let [size, depth, turn] = [self.engrave_size, self.engrave_depth, self.engrave_turn]
            .map(|value| value.map(|value| value as f32));
        if labels.len() < self.engrave_at.len().max(size.or(depth).or(turn).is_some().into()) {
            return Err(Usage(
                "there is no label to place or size; give each one's text with --engrave".into(),
            ));
        }
        let changed = |(index, label): (usize, Label)| Label {
            text: self.engrave.get(index).cloned().unwrap_or(label.text),
            at: self.engrave_at.get(index).copied().or(label.at),
            size: size.or(label.size),
            depth: depth.unwrap_or(label.depth),
            turn: turn.unwrap_or(label.turn),
        };
        Ok(labels.into_iter().enumerate().map(changed).collect())
    }
}

fn sides() -> String {
    Side::VARIANTS.iter().map(Side::to_string).collect::<Vec<_>>().join(", ")
}

/// An unset shell variable would otherwise leave a batch of parts unmarked.
fn text(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("a label needs some text") } else { Ok(text.to_owned()) }
}

fn place(text: &str) -> Result<Place, String> {
    if text.contains(',') {
        return list(within(Label::POSITION))(text).map(Place::Spot);
    }
    text.parse().map(Place::Side).map_err(|_| format!("give a point, or one of {}", sides()))
}
