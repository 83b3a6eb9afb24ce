//! The options that describe the layers and their exposure, which `slice` and `check` share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use strum::VariantArray;
use trabec_slicing::{Catalogue, Exposure, LayerSettings, Printer, ProfileError, Setting};

use super::Usage;
use super::values::{list, number, with_default, within};

#[derive(clap::Args)]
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
    #[arg(long, value_parser = PossibleValuesParser::new(["on", "off"]).map(|word| word == "on"))]
    aa: Option<bool>,
    /// Millimetres from the middle of the printer's plate to the middle of the model
    #[arg(long, value_name = "X,Y", value_parser = list::<2>(within(LayerSettings::POSITION)))]
    #[arg(allow_hyphen_values = true, requires = "printer")]
    position: Option<[f64; 2]>,
    #[command(flatten)]
    exposure: ExposureArgs,
}

impl LayerArgs {
    pub fn settings(&self) -> anyhow::Result<LayerSettings> {
        let usual = LayerSettings::default();
        Ok(LayerSettings {
            printer: self.printer.as_deref().map(printer).transpose()?,
            pixel: self.pixel.unwrap_or(usual.pixel),
            layer: self.layer.unwrap_or(usual.layer),
            antialias: self.aa.unwrap_or(usual.antialias),
            position: self.position.unwrap_or(usual.position),
            exposure: self.exposure.0.clone(),
        })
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
    if LayerSettings::default().applies(setting) {
        option.help(with_default(&help, spec.default)).help_heading("Resin")
    } else {
        option
            .help(help)
            .help_heading("Exposure (by default, the printer's usual values)")
            .requires("printer")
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
