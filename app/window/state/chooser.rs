//! Asking for a path: through the system's dialog, or typed where the system has none.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::job::Job;
use super::opening::Request;
use super::{Output, State};
use crate::project::Project;

/// rfd reports a dialog that was cancelled and one that never appeared alike. Nobody cancels this quickly.
const TOO_QUICK: Duration = Duration::from_millis(300);
/// Elsewhere the dialog is another program, and finding that it is missing can take seconds.
const BUILT_IN: bool = cfg!(any(windows, target_os = "macos"));
const MODELS: [&str; 6] = ["stl", "3mf", "obj", "STL", "3MF", "OBJ"];

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    /// A model or a project to open.
    File,
    /// The model that this project has lost.
    ModelOf(PathBuf),
    Project,
    Picture,
    Destination(Output),
}

impl Wanted {
    pub fn title(&self) -> &'static str {
        match self {
            Self::File => "Open a model or a project",
            Self::ModelOf(_) => "Find the project's model",
            Self::Project => "Save the project",
            Self::Picture => "Save the picture",
            Self::Destination(_) => "Export",
        }
    }

    pub fn is_written(&self) -> bool {
        !matches!(self, Self::File | Self::ModelOf(_))
    }

    /// Of a file that is written. It is what decides the format.
    fn extension(&self) -> Option<&'static str> {
        match self {
            Self::File | Self::ModelOf(_) => None,
            Self::Project => Some(Project::EXTENSION),
            Self::Picture => Some("png"),
            Self::Destination(output) => output.extension(),
        }
    }

    /// The path that will be written, if the user gives this one.
    pub fn completed(&self, path: PathBuf) -> PathBuf {
        match self.extension() {
            Some(wanted) if !path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted)) => {
                path.with_added_extension(wanted)
            }
            _ => path,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Question {
    pub wanted: Wanted,
    pub folder: PathBuf,
    pub file_name: String,
}

/// Shows a file dialog and waits for it. It is called off the UI thread.
pub type FileDialog = Arc<dyn Fn(&Question) -> Option<PathBuf> + Send + Sync>;

pub fn system_dialog(Question { wanted, folder, file_name }: &Question) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_directory(folder).set_title(wanted.title());
    if let Some(extension) = wanted.extension() {
        dialog.add_filter(format!(".{extension} files"), &[extension]).set_file_name(file_name).save_file()
    } else if wanted.is_written() {
        let dialog = dialog.set_title(format!("Choose where to put the folder {file_name}"));
        Some(dialog.pick_folder()?.join(file_name))
    } else {
        let dialog = match wanted {
            Wanted::File => {
                dialog.add_filter("Models and projects", &[&MODELS[..], &[Project::EXTENSION]].concat())
            }
            _ => dialog.add_filter("Models", &MODELS),
        };
        dialog.add_filter("All files", &["*"]).pick_file()
    }
}

pub struct TypedPath {
    pub wanted: Wanted,
    pub text: String,
    pub no_dialog: bool,
}

/// What the dialog returned, and after how long.
type Reply = (Option<PathBuf>, Duration);

#[derive(Default)]
pub struct Chooser {
    asking: Option<(Question, Job<Reply>)>,
    /// Something has taken the keyboard from the window since it asked, as a dialog does.
    lost_focus: bool,
    pub typed: Option<TypedPath>,
}

impl Chooser {
    pub fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    /// The path that the user is choosing, in either way.
    pub fn wanted(&self) -> Option<&Wanted> {
        let asked = self.asking.as_ref().map(|(question, _)| &question.wanted);
        asked.or(self.typed.as_ref().map(|typed| &typed.wanted))
    }
}

impl State {
    pub fn choose_file(&mut self) {
        self.ask_for(Wanted::File, self.folder(), String::new());
    }

    pub fn choose_picture(&mut self) {
        let Some(document) = &self.document else { return };
        self.ask_for(Wanted::Picture, self.folder(), format!("{}.png", document.known_as().stem()));
    }

    /// The answer to any earlier question is no longer wanted.
    pub(super) fn ask_for(&mut self, wanted: Wanted, folder: PathBuf, file_name: String) {
        let question = Question { wanted, folder, file_name };
        let (dialog, copy) = (self.desktop.dialog.clone(), question.clone());
        let job = Job::start(&self.context, move |_| {
            let start = Instant::now();
            Ok((dialog(&copy), start.elapsed()))
        });
        self.chooser = Chooser { asking: Some((question, job)), ..Chooser::default() };
    }

    pub(super) fn follow_dialog(&mut self) {
        self.chooser.lost_focus |= self
            .context
            .input(|input| !input.focused || input.events.contains(&egui::Event::WindowFocused(false)));
        let may_have_appeared = BUILT_IN || self.chooser.lost_focus;
        let Some(outcome) = self.chooser.asking.as_ref().and_then(|(_, job)| job.poll()) else { return };
        let Some((Question { wanted, folder, file_name }, _)) = self.chooser.asking.take() else { return };
        let (path, no_dialog) = match outcome.unwrap_or_default() {
            (Some(path), _) => {
                let full = wanted.completed(path.clone());
                if full == path || !full.exists() {
                    return self.answer(wanted, full);
                }
                // The user agreed to another name, not to replacing this file.
                (full, false)
            }
            (None, waited) if waited < TOO_QUICK || !may_have_appeared => (folder.join(file_name), true),
            (None, _) => return,
        };
        self.chooser.typed = Some(TypedPath { wanted, text: path.display().to_string(), no_dialog });
    }

    pub fn answer(&mut self, wanted: Wanted, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        match wanted {
            Wanted::File => self.open_file(path),
            Wanted::ModelOf(project) => self.open(Request::Project(project, Some(path))),
            Wanted::Project => self.save_to(path),
            Wanted::Picture => self.picture_path = Some(path),
            Wanted::Destination(output) => self.request_export(output, path),
        }
    }
}
