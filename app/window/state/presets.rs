//! The user's presets: applying one, and saving or removing one.

use anyhow::Result;

use super::{Dialog, State, Tone};
use crate::project::{Presets, Problem};

impl State {
    fn presets(&self) -> Result<&Presets, Problem> {
        self.desktop.presets.as_ref().ok_or(Problem::NoFolder)
    }

    pub fn preset_names(&self) -> Vec<String> {
        self.presets().map(Presets::names).unwrap_or_default()
    }

    pub fn apply_preset(&mut self, name: &str) {
        let preset = self.presets().map_err(anyhow::Error::from).and_then(|presets| Ok(presets.load(name)?));
        match preset.and_then(|preset| Ok(preset.apply(&mut self.settings)?)) {
            Ok(remarks) => self.tell_remarks(&format!("Applied {name}"), remarks),
            Err(error) => self.tell(Tone::Error, "The preset could not be applied", vec![error.to_string()]),
        }
    }

    pub fn begin_preset(&mut self) {
        self.ask(Dialog::SavePreset { name: String::new(), taken: self.preset_names() });
    }

    pub fn save_preset(&mut self, name: &str) -> Result<()> {
        self.presets()?.save(name, &self.settings)?;
        let line = "Apply it to any model from the Presets menu, or with --preset on the command line.";
        self.tell(Tone::Good, &format!("Saved the preset {}", name.trim()), vec![line.into()]);
        Ok(())
    }

    pub fn remove_preset(&mut self, name: &str) -> Result<()> {
        Ok(self.presets()?.remove(name)?)
    }
}
