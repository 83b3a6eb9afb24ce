//! Exporting: wait for the final print, write it in the background, and say how it went.

use std::path::PathBuf;

use trabec_infill::Part;
use trabec_mesh::Progress;
use trabec_slicing::Format;
use trabec_slicing::meshing::Mesher;

use super::draft::Refined;
use super::job::{Job, Pace, Stage};
use super::output::Material;
use super::{Output, State, Step, Tone, Wanted};
use crate::project::Origin;

pub struct Export {
    /// The user's choice, and the printer's own format at the time.
    chosen: Option<(Output, Option<Format>)>,
    /// The triangles of a mesh of this part, at this tolerance.
    pub estimate: Stage<(Refined, f32), u64>,
    waiting: Option<(Output, PathBuf)>,
    writing: Option<(PathBuf, Job<Vec<String>>)>,
    last_folder: Option<PathBuf>,
}

impl Default for Export {
    fn default() -> Self {
        Self {
            chosen: None,
            estimate: Stage::new(Pace::Slow),
            waiting: None,
            writing: None,
            last_folder: None,
        }
    }
}

impl Export {
    /// The settings must hold still meanwhile, or the file would not be the one asked for.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.waiting.is_some() || self.writing.is_some()
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.writing.as_ref().map(|(_, job)| job.progress())
    }

    pub fn cancel(&mut self) {
        self.waiting = None;
        self.progress().map(Progress::cancel);
    }

    /// Returns once no partial file is left.
    pub fn stop(&mut self) {
        if let Some((_, job)) = self.writing.take() {
            job.stop();
        }
    }
}

impl State {
    fn printer_format(&self) -> Option<Format> {
        self.settings.layers.printer.as_ref().map(|printer| printer.format)
    }

    /// The printer's own file. Without a printer it cannot be written yet.
    pub fn printer_file(&self) -> Output {
        Output::PrinterFile(self.printer_format().unwrap_or(Format::Goo))
    }

    pub fn output(&self) -> Output {
        match self.export.chosen {
            Some((Output::PrinterFile(_), then)) if then != self.printer_format() => self.printer_file(),
            Some((output, _)) => output,
            None => self.printer_file(),
        }
    }

    /// What the print is to be planned for. An export that waits is of the kind that was asked for.
    pub(super) fn next_output(&self) -> Output {
        self.export.waiting.as_ref().map_or_else(|| self.output(), |(output, _)| *output)
    }

    pub fn choose_output(&mut self, output: Output) {
        self.export.chosen = Some((output, self.printer_format()));
    }

    pub fn can_export(&self) -> bool {
        let is_possible = match self.output() {
            Output::PrinterFile(_) => self.settings.layers.printer.is_some(),
            Output::Mesh(_) => self.export.estimate.error().is_none(),
            Output::Stack | Output::Layer => true,
        };
        is_possible && self.pipeline.grid().is_some() && !self.export.is_busy() && !self.is_refused()
    }

    pub fn choose_destination(&mut self) {
        let (Some(document), Some((_, heights))) = (&self.document, self.pipeline.grid()) else { return };
        let output = self.output();
        let name = output
            .file_name(&labelled(document.known_as().stem(), &self.settings.part), self.view.layer(&heights));
        let folder = self.export.last_folder.clone().unwrap_or_else(|| self.folder());
        self.ask_for(Wanted::Destination(output), folder, name);
    }

    pub(super) fn request_export(&mut self, output: Output, path: PathBuf) {
        if let Some(Origin::File(model)) = self.document.as_ref().map(|document| &document.origin)
            && model.canonicalize().is_ok_and(|model| path.canonicalize().is_ok_and(|path| path == model))
        {
            let reason =
                format!("{} is the model itself, which would be lost. Choose another name", path.display());
            return self.tell(Tone::Error, "Nothing was exported", vec![reason]);
        }
        self.export.last_folder = path.parent().map(PathBuf::from);
        self.export.waiting = Some((output, path));
    }

    pub(super) fn follow_export(&mut self) {
        self.follow_estimate();
        self.start_export();
        self.finish_export();
    }

    fn follow_estimate(&mut self) {
        let is_shown = self.view.step == Step::Export && matches!(self.output(), Output::Mesh(_));
        let part = self.pipeline.settled().filter(|_| is_shown).cloned();
        let wanted = part.map(|part| (part, self.settings.tolerance));
        self.export.estimate.update(&self.context, wanted, |(part, tolerance), progress| {
            Ok(Mesher::new(&part.uncorrected(), &part.draft.0.part, tolerance, progress)?.estimate())
        });
    }

    fn start_export(&mut self) {
        if self.export.is_waiting() && self.is_refused() {
            self.export.cancel();
            self.tell(Tone::Error, "Nothing was exported", Vec::new());
        }
        if let (Some(print), Some(document)) = (self.pipeline.print().cloned(), &self.document)
            && let Some((output, path)) = self.export.waiting.take()
        {
            let (settings, name, to) = (self.settings.clone(), document.origin.stem(), path.clone());
            let layer = self.view.layer(&print.heights());
            let repairs = document.source.notes(&settings.part.placement);
            let job = Job::start(&self.context, move |progress| {
                let material = Material { print: &print, settings: &settings, name: &name, layer };
                let (summary, notes) = output.write(material, &to, progress)?;
                Ok([vec![summary], print.solid().notes(), notes, repairs].concat())
            });
            self.export.writing = Some((path, job));
            self.notice = None;
        }
    }

    fn finish_export(&mut self) {
        let Some(outcome) = self.export.writing.as_ref().and_then(|(_, job)| job.poll()) else { return };
        let Some((path, job)) = self.export.writing.take() else { return };
        match outcome {
            Ok(mut lines) => {
                lines.splice(1..1, path.parent().map(|folder| format!("Saved in {}", folder.display())));
                let name = path.file_name().unwrap_or_default().display();
                self.tell(Tone::Good, &format!("Exported {name}"), lines);
            }
            Err(_) if job.is_cancelled() => {
                self.tell(Tone::Note, "Export cancelled", vec!["Nothing was written or replaced.".into()]);
            }
            Err(error) => self.tell(Tone::Error, "The export failed", vec![error.to_string()]),
        }
    }
}

/// Coupons of one model differ by their labels, so their files should too: `cube-10` for "10%".
fn labelled(stem: String, part: &Part) -> String {
    let text = part.labels.first().map_or("", |label| &label.text);
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let label = words.take(4).collect::<Vec<_>>().join("-");
    if stem.contains(&label) { stem } else { format!("{stem}-{label}") }
}
