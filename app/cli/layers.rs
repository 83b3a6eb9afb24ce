//! The options that describe the layers and their exposure.

use anyhow::ensure;
use clap::{Arg, ArgMatches, Command};
use strum::VariantArray;
use trabec_slicing::{Catalogue, Exposure, LayerSettings, Printer, ProfileError, Setting};

use super::Usage;
use super::values::{list, number, switch, with_default, within};
use crate::project::Settings;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Layers")]
pub struct LayerArgs {
    /// A printer from `trabec printers`, or a TOML profile: its screen, mirroring and limits
    #[arg(long, value_name = "ID")]
    printer: Option<String>,
    #[arg(long, value_name = "MM", value_parser = within(LayerSettings::PIXEL), allow_negative_numbers = true)]
    #[arg(help = with_default("Without a printer: the size of a pixel", LayerSettings::default().pixel))]
    #[arg(conflicts_with = "printer")]
    pixel: Option<f64>,
    #[arg(long, value_name = "MM", value_parser = within(LayerSettings::LAYER), allow_negative_numbers = true)]
    #[arg(help = with_default("The height of a layer", LayerSettings::default().layer))]
    layer: Option<f64>,
    /// Grey edge pixels, in proportion to their coverage [default: on]
    #[arg(long, value_parser = switch())]
    aa: Option<bool>,
    /// Millimetres from the middle of the printer's plate to the middle of the model
    #[arg(long, value_name = "X,Y", value_parser = list::<2>(within(LayerSettings::POSITION)))]
    #[arg(allow_hyphen_values = true)]
    position: Option<[f64; 2]>,
    #[command(flatten)]
    exposure: ExposureArgs,
}

impl LayerArgs {
    pub fn chooses_the_screen(&self) -> bool {
        self.printer.is_some() || self.pixel.is_some()
    }

    /// Changes what was given, and may have a note on what was not.
    pub fn apply(&self, settings: &mut LayerSettings) -> anyhow::Result<Option<String>> {
        let before = settings.printer.clone();
        if self.chooses_the_screen() {
            settings.printer = self.printer.as_deref().map(printer).transpose()?;
        }
        let is_for_a_printer = |setting: &&Setting| !Settings::is_of_the_resin(**setting);
        let needy = self.exposure.0.keys().find(is_for_a_printer).map(|setting| setting.key());
        if let Some(option) = needy.or(self.position.map(|_| "position")) {
            ensure!(settings.printer.is_some(), Usage(format!("--{option} needs --printer")));
        }
        let kept = settings.exposure.keys().filter(is_for_a_printer);
        let kept: Vec<_> =
            kept.filter(|setting| !self.exposure.0.contains_key(setting)).map(|s| s.key()).collect();
        let was_another = |old: &Printer| settings.printer.as_ref().is_some_and(|new| new.id != old.id);
        let note = before
            .filter(|old| was_another(old) && !kept.is_empty())
            .map(|old| format!("These were set for the {}, and still apply: {}.", old.name, kept.join(", ")));

        settings.pixel = self.pixel.unwrap_or(settings.pixel);
        settings.layer = self.layer.unwrap_or(settings.layer);
        settings.antialias = self.aa.unwrap_or(settings.antialias);
        settings.position = self.position.unwrap_or(settings.position);
        settings.exposure.extend(&self.exposure.0);
        Ok(note)
    }
}

/// The printer of this ID or in this file.
pub fn printer(id: &str) -> anyhow::Result<Printer> {
    match Catalogue::load().find(id) {
        Err(unknown @ ProfileError::Unknown { .. }) => Err(Usage(unknown.to_string()).into()),
        found => Ok(found?),
    }
}

/// An option for each row of the table of settings.
#[derive(Clone)]
struct ExposureArgs(Exposure);

fn option(setting: Setting) -> Arg {
    let spec = setting.spec();
    let parse = move |text: &str| {
        let value = number(text)?;
        setting.check(value).map(|()| value).map_err(|error| error.to_string())
    };
    let help = if spec.whole { spec.label.into() } else { format!("{},{}", spec.label, spec.limit.unit) };
    let option = Arg::new(setting.key()).long(setting.key()).value_name("N").value_parser(parse);
    let option = option.allow_negative_numbers(true);
    if Settings::is_of_the_resin(setting) {
        option.help(with_default(&help, spec.default)).help_heading("Resin")
    } else {
        option.help(help).help_heading("Exposure (by default, the printer's usual values)")
    }
}

impl clap::Args for ExposureArgs {
    fn augment_args(command: Command) -> Command {
        command.args(Setting::VARIANTS.iter().copied().map(option))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for ExposureArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |&setting: &Setting| Some((setting, *matches.get_one(setting.key())?));
        Ok(Self(Setting::VARIANTS.iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
