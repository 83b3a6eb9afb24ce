//! Choosing a printer, and adding one of the user's own.

use trabec_slicing::{Catalogue, LayerSettings, Printer};

use super::{Dialog, State};

impl State {
    /// Takes up the last run's printer, whose profile may have been corrected or removed since.
    pub fn recall_printer(&mut self, layers: LayerSettings) {
        let is_remembered =
            |printer: &&Printer| layers.printer.as_ref().is_some_and(|old| old.id == printer.id);
        let printer = self.catalogue.printers.iter().find(is_remembered).cloned();
        self.settings.layers = LayerSettings { printer, ..layers };
    }

    pub fn choose_printer(&mut self, printer: Option<Printer>) {
        let layers = &mut self.settings.layers;
        if layers.printer != printer {
            layers.printer = printer;
            // Another printer needs other times and speeds. What is left applies to the resin alone.
            let no_printer = LayerSettings::default();
            layers.exposure.retain(|&setting, _| no_printer.applies(setting));
        }
    }

    /// Starts a profile from the chosen printer, which is likely to be the nearest.
    pub fn begin_printer(&mut self) {
        let Some(like) = self.settings.layers.printer.as_ref().or(self.catalogue.printers.first()) else {
            return;
        };
        let built_in = Catalogue::built_in().printers.contains(like);
        let name = if built_in { "My printer".to_owned() } else { like.name.clone() };
        self.ask(Dialog::NewPrinter(Box::new(Printer { name, note: None, ..like.clone() })));
    }

    /// Saves the profile where the command line finds it too, and chooses it.
    pub fn add_printer(&mut self, mut printer: Printer) -> anyhow::Result<()> {
        printer.id = id_for(&printer.name);
        printer.validate()?;
        printer.save()?;
        self.catalogue = Catalogue::load();
        self.choose_printer(Some(printer));
        Ok(())
    }
}

/// A name in any script as a file's name: other letters are spelt by their code points.
fn id_for(name: &str) -> String {
    let spell = |letter: char| {
        if letter.is_ascii() { letter.to_string() } else { format!("{:x}", u32::from(letter)) }
    };
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.chars().map(spell).collect()).collect::<Vec<String>>().join("-")
}
