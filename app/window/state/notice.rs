//! Telling the user what has happened, and asking them for what a step needs.

use std::rc::Rc;

use trabec_slicing::Printer;

use super::{State, Tone};
use crate::project::{Remarks, Settings};

type Action = Rc<dyn Fn(&mut State)>;

/// Something that has happened, shown until it is dismissed, replaced or out of date.
pub struct Notice {
    pub tone: Tone,
    pub title: String,
    pub lines: Vec<String>,
    /// What each button says, and what it does.
    pub offers: Vec<(&'static str, Action)>,
    /// The settings that it was about.
    settings: Settings,
}

pub enum Dialog {
    NewPrinter(Box<Printer>),
    RemovePrinter { id: String, name: String },
    SavePreset { name: String, taken: Vec<String> },
    RemovePreset(String),
}

impl State {
    pub fn tell(&mut self, tone: Tone, title: &str, lines: Vec<String>) {
        let (title, settings) = (title.to_owned(), self.settings.clone());
        self.notice = Some(Notice { tone, title, lines, offers: Vec::new(), settings });
    }

    /// Good news leaves the picture once the user has moved on. Bad news waits to be read.
    pub(super) fn follow_notice(&mut self) {
        self.notice.take_if(|notice| notice.tone <= Tone::Note && notice.settings != self.settings);
    }

    /// Adds a button to the notice.
    pub(super) fn offer(&mut self, name: &'static str, action: impl Fn(&mut State) + 'static) {
        if let Some(notice) = &mut self.notice {
            notice.offers.push((name, Rc::new(action)));
        }
    }

    /// Says nothing if there is nothing to remark on.
    pub(super) fn tell_remarks(&mut self, title: &str, Remarks { mut notes, missing_printer }: Remarks) {
        if let Some(problem) = missing_printer {
            notes.insert(0, problem.to_string());
            self.tell(Tone::Warning, &format!("{title}, without its printer"), notes);
        } else if !notes.is_empty() {
            self.tell(Tone::Note, title, notes);
        }
    }

    pub fn tell_about(&mut self) {
        let lines = [
            concat!(
                env!("CARGO_PKG_DESCRIPTION"),
                ". It is under the ",
                env!("CARGO_PKG_LICENSE"),
                " licence"
            ),
            "Whatever this window does, a command can do too: run trabec --help in a terminal",
        ];
        self.tell(Tone::Note, concat!("Trabec ", env!("CARGO_PKG_VERSION")), lines.map(String::from).into());
    }

    pub fn ask(&mut self, dialog: Dialog) {
        self.dialog = Some((dialog, None));
    }
}
