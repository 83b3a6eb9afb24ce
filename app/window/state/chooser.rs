//! Asking for a path: through the system's dialog, or typed where the system has none.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;

use super::job::Job;
use super::{Origin, Output, State};

/// Nobody dismisses a dialog this quickly, so it never appeared. rfd reports the two alike.
const TOO_QUICK: Duration = Duration::from_millis(300);
const MODEL_EXTENSIONS: [&str; 6] = ["stl", "3mf", "obj", "STL", "3MF", "OBJ"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Model,
    Destination(Output),
}

#[derive(Clone, Debug)]
pub struct Question {
    pub wanted: Wanted,
    pub folder: PathBuf,
    pub file_name: String,
}

/// Shows a file dialog and waits for it. It is called off the UI thread.
pub type FileDialog = Arc<dyn Fn(&Question) -> Option<PathBuf> + Send + Sync>;

pub fn system_dialog(question: &Question) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_directory(&question.folder);
    match question.wanted {
        Wanted::Model => {
            let dialog =
                dialog.set_title("Open a model").add_filter("Models (STL, 3MF, OBJ)", &MODEL_EXTENSIONS);
            dialog.add_filter("All files", &["*"]).pick_file()
        }
        Wanted::Destination(output) => match output.extension() {
            Some(extension) => {
                let dialog = dialog.set_title("Export").add_filter(output.name(), &[extension]);
                dialog.set_file_name(&question.file_name).save_file()
            }
            None => {
                let dialog =
                    dialog.set_title(format!("Choose where to put the folder {}", question.file_name));
                Some(dialog.pick_folder()?.join(&question.file_name))
            }
        },
    }
}

pub struct TypedPath {
    pub wanted: Wanted,
    pub text: String,
    pub no_dialog: bool,
}

/// What the dialog returned, and after how long.
type Reply = (Option<PathBuf>, Duration);

pub struct Chooser {
    dialog: FileDialog,
    asking: Option<(Question, Job<Reply>)>,
    pub typed: Option<TypedPath>,
}

impl Chooser {
    pub fn new(dialog: FileDialog) -> Self {
        Self { dialog, asking: None, typed: None }
    }

    pub fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub fn ask(&mut self, context: &Context, question: Question) {
        if self.asking.is_none() {
            let (dialog, copy) = (self.dialog.clone(), question.clone());
            let job = Job::start(context, move |_| {
                let start = Instant::now();
                Ok((dialog(&copy), start.elapsed()))
            });
            self.asking = Some((question, job));
        }
    }
}

impl State {
    pub fn choose_model(&mut self) {
        let question = Question { wanted: Wanted::Model, folder: self.folder(), file_name: String::new() };
        self.chooser.ask(&self.context, question);
    }

    /// Where the user last found a model.
    pub(super) fn folder(&self) -> PathBuf {
        let last = self.recent.first().and_then(|path| path.parent());
        last.map_or_else(|| std::env::current_dir().unwrap_or_default(), PathBuf::from)
    }

    pub(super) fn follow_dialog(&mut self) {
        let Some(outcome) = self.chooser.asking.as_ref().and_then(|(_, job)| job.poll()) else { return };
        let Some((question, _)) = self.chooser.asking.take() else { return };
        match outcome.unwrap_or_default() {
            (Some(path), _) => self.answer(question.wanted, path),
            (None, waited) if waited < TOO_QUICK => {
                let text = question.folder.join(question.file_name).display().to_string();
                self.chooser.typed = Some(TypedPath { wanted: question.wanted, text, no_dialog: true });
            }
            (None, _) => {}
        }
    }

    pub fn answer(&mut self, wanted: Wanted, path: PathBuf) {
        let Wanted::Destination(output) = wanted else { return self.open(Origin::File(path)) };
        let full = output.completed(path.clone());
        if full != path && full.exists() {
            // The user agreed to another name, not to replacing this file.
            self.chooser.typed =
                Some(TypedPath { wanted, text: full.display().to_string(), no_dialog: false });
        } else {
            self.export.request(output, full);
        }
    }
}
