//! A copy of unsaved work, which outlives a crash, a lost graphics device or a power cut.
//!
//! Each window keeps its copy beside a file that it holds locked, and that names its project. A copy
//! whose lock is free has therefore lost its window, and the next one offers it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::job::{Pace, Stage};
use super::opening::Request;
use super::{State, Tone};
use crate::project::{Origin, Project};

const LOCK: &str = "lock";
/// The project's path is not kept in the lock itself, which Windows would not let others read.
const NOTE: &str = "path";

/// The unsaved work, and the project file that it belongs in.
type Work = Option<(Project, Option<PathBuf>)>;

pub struct Recovery {
    /// This window's copy, and the lock on it. `None` where the folder cannot be written.
    place: Option<(Arc<Path>, File)>,
    stage: Stage<Work, ()>,
}

impl Recovery {
    pub fn new(folder: Option<&Path>) -> Self {
        let place = |folder: &Path| -> Result<_> {
            fs::create_dir_all(folder)?;
            let mut builder = tempfile::Builder::new();
            let (lock, path) = builder.prefix("work-").suffix(".lock").tempfile_in(folder)?.keep()?;
            lock.lock()?;
            Ok((path.with_extension(Project::EXTENSION).into(), lock))
        };
        Self { place: folder.and_then(|folder| place(folder).ok()), stage: Stage::new(Pace::Quick) }
    }
}

fn write(copy: &Path, work: Work) -> Result<()> {
    let Some((project, path)) = work else {
        _ = fs::remove_file(copy);
        return Ok(());
    };
    fs::write(copy.with_extension(NOTE), path.as_deref().and_then(Path::to_str).unwrap_or_default())?;
    Ok(project.save(copy)?)
}

fn remove(copy: &Path) {
    for extension in [Project::EXTENSION, NOTE, LOCK] {
        _ = fs::remove_file(copy.with_extension(extension));
    }
}

/// The work of a window that ended without asking.
#[derive(Clone)]
pub(super) struct Leftover {
    pub copy: PathBuf,
    pub project: Option<PathBuf>,
    pub name: String,
}

impl Leftover {
    /// Clears away the locks of windows that left no work.
    fn newest(folder: &Path) -> Option<Self> {
        let files = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let locks = files.filter(|path| path.extension().is_some_and(|extension| extension == LOCK));
        let free = locks.filter(|path| File::open(path).is_ok_and(|lock| lock.try_lock().is_ok()));
        let (copies, empty): (Vec<_>, Vec<_>) =
            free.map(|lock| lock.with_extension(Project::EXTENSION)).partition(|copy| copy.exists());
        empty.iter().for_each(|copy| remove(copy));
        let found = copies.into_iter().filter_map(|copy| {
            let (time, model) =
                (copy.metadata().ok()?.modified().ok()?, Project::load(&copy).ok()?.project.model);
            let note = fs::read_to_string(copy.with_extension(NOTE)).ok().filter(|note| !note.is_empty());
            let project = note.map(PathBuf::from);
            Some((time, Self { name: project.clone().map_or(model, Origin::File).name(), copy, project }))
        });
        found.max_by_key(|(time, _)| *time).map(|(_, leftover)| leftover)
    }

    pub fn discard(&self) {
        remove(&self.copy);
    }
}

impl State {
    pub(super) fn offer_unsaved_work(&mut self) {
        let Some(leftover) = self.desktop.unsaved.as_deref().and_then(Leftover::newest) else { return };
        let line = format!("Trabec closed before your work on {} was saved.", leftover.name);
        self.tell(Tone::Warning, "There is unsaved work", vec![line]);
        let request = Request::Unsaved(leftover.clone());
        self.offer("Restore it", move |state| state.open(request.clone()));
        self.offer("Discard it", move |state| {
            leftover.discard();
            state.notice = None;
        });
    }

    fn work(&self) -> Work {
        Some((self.project()?, self.document.as_ref()?.project.clone()))
    }

    pub(super) fn keep_unsaved_work(&mut self) {
        let Some((copy, _)) = &self.recovery.place else { return };
        let (copy, work) = (copy.clone(), self.work().filter(|_| self.is_modified()));
        self.recovery.stage.update(&self.context, Some(work), move |work, _| write(&copy, work));
    }

    /// Only the user's word discards unsaved work. After a panic even saved work is offered again.
    pub fn close(&mut self) {
        self.export.stop();
        let Some((copy, _lock)) = self.recovery.place.take() else { return };
        self.recovery.stage.stop();
        if std::thread::panicking() || self.is_modified() && !self.may_quit {
            _ = write(&copy, self.work());
        } else {
            remove(&copy);
        }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        self.close();
    }
}
