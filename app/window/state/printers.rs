//! Choosing a printer, and adding or removing one of the user's own.

use anyhow::{Context, Result, ensure};
use trabec_slicing::{Catalogue, LayerSettings, Printer, ProfileError};

use super::{Dialog, State};

impl State {
    fn printer_of(&self, id: &str) -> Option<&Printer> {
        self.catalogue.printers.iter().find(|printer| printer.id.eq_ignore_ascii_case(id))
    }

    /// The printer whose place a profile of this name would take.
    pub fn printer_named(&self, name: &str) -> Option<&Printer> {
        self.printer_of(&id_for(name))
    }

    pub fn is_own_printer(&self, printer: &Printer) -> bool {
        self.catalogue.own.iter().any(|(id, _)| *id == printer.id)
    }

    /// Takes up the last run's printer, whose profile may have been corrected or removed since.
    pub fn recall_printer(&mut self, layers: LayerSettings) {
        let printer = layers.printer.as_ref().and_then(|old| self.printer_of(&old.id)).cloned();
        self.settings.layers = LayerSettings { printer, ..layers };
    }

    pub fn choose_printer(&mut self, printer: Option<Printer>) {
        if self.settings.layers.printer != printer {
            self.settings.layers.printer = printer;
            self.settings.forget_the_exposure();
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
    pub fn add_printer(&mut self, mut printer: Printer) -> Result<()> {
        printer.id = id_for(&printer.name);
        ensure!(!printer.id.is_empty(), "give the printer a name with a letter or a digit in it");
        printer.validate()?;
        printer.save_in(self.desktop.printers.as_deref().ok_or(ProfileError::NoFolder)?)?;
        self.catalogue = Catalogue::load_in(self.desktop.printers.as_deref());
        self.choose_printer(Some(printer));
        Ok(())
    }

    /// If it was the chosen one, the built-in printer that it replaced comes back, or else none.
    pub fn remove_printer(&mut self, id: &str) -> Result<()> {
        for (_, path) in self.catalogue.own.iter().filter(|(own, _)| own == id) {
            std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        self.catalogue = Catalogue::load_in(self.desktop.printers.as_deref());
        if self.settings.layers.printer.as_ref().is_some_and(|printer| printer.id == id) {
            self.choose_printer(self.printer_of(id).cloned());
        }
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
