//! Exporting: wait for the final print, write it in the background, and say how it went.

use std::path::{Path, PathBuf};

use anyhow::Result;
use trabec_mesh::Progress;
use trabec_slicing::{Format, LayerSettings, Layers, Print, export, export_layer};

use super::chooser::{Question, Wanted};
use super::job::Job;
use super::{State, Tone};
use crate::window::widgets::{duration, grouped, rounded};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    PrinterFile(Format),
    Stack,
    /// The layer that the layer view shows.
    Layer,
}

impl Output {
    pub fn name(self) -> String {
        match self {
            Self::PrinterFile(format) => format!("Printer file (.{})", format.extension()),
            Self::Stack => "All layers (folder of PNGs)".into(),
            Self::Layer => "This layer (PNG)".into(),
        }
    }

    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::PrinterFile(format) => Some(format.extension()),
            Self::Stack => None,
            Self::Layer => Some("png"),
        }
    }

    /// The path with this output's extension, which is what decides the format.
    pub(super) fn completed(self, path: PathBuf) -> PathBuf {
        match self.extension() {
            Some(wanted) if !path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted)) => {
                path.with_added_extension(wanted)
            }
            _ => path,
        }
    }
}

#[derive(Default)]
pub struct Export {
    /// `None` follows the printer.
    pub output: Option<Output>,
    waiting: Option<(Output, PathBuf)>,
    writing: Option<(PathBuf, Job<Vec<String>>)>,
    last_folder: Option<PathBuf>,
}

impl Export {
    pub(super) fn request(&mut self, output: Output, path: PathBuf) {
        self.last_folder = path.parent().map(PathBuf::from);
        self.waiting = Some((output, path));
    }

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

    pub(super) fn abandon_waiting(&mut self) {
        self.waiting = None;
    }

    pub fn cancel(&mut self) {
        self.abandon_waiting();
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
    pub fn output(&self) -> Output {
        match (self.export.output, &self.settings.layers.printer) {
            (None, Some(printer)) => Output::PrinterFile(printer.format),
            (None | Some(Output::PrinterFile(_)), None) => Output::Stack,
            (Some(output), _) => output,
        }
    }

    pub fn can_export(&self) -> bool {
        self.pipeline.grid().is_some() && !self.export.is_busy() && !self.is_refused()
    }

    pub fn choose_destination(&mut self) {
        let (Some(document), Some((_, heights))) = (&self.document, self.pipeline.grid()) else { return };
        let (output, stem) = (self.output(), document.origin.stem());
        let file_name = match output {
            Output::PrinterFile(format) => format!("{stem}.{}", format.extension()),
            Output::Stack => format!("{stem}-layers"),
            Output::Layer => format!("{stem}-{:05}.png", self.view.layer(&heights)),
        };
        let folder = self.export.last_folder.clone().unwrap_or_else(|| self.folder());
        self.chooser.ask(&self.context, Question { wanted: Wanted::Destination(output), folder, file_name });
    }

    pub(super) fn follow_export(&mut self) {
        if self.export.is_waiting() && self.is_refused() {
            self.export.abandon_waiting();
            self.tell(Tone::Error, "Nothing was exported", Vec::new());
        }
        if let (Some(print), Some(document)) = (self.pipeline.print().cloned(), &self.document)
            && let Some((output, path)) = self.export.waiting.take()
        {
            let (settings, name, to) = (self.settings.layers.clone(), document.origin.stem(), path.clone());
            let layer = self.view.layer(&print.heights());
            let repairs = document.source.notes(&self.settings.part.placement);
            let job = Job::start(&self.context, move |progress| {
                let (summary, notes) = match output {
                    Output::Layer => write_layer(&print, layer, &to)?,
                    _ => write_all(&print, &settings, &name, &to, progress)?,
                };
                Ok([vec![summary], print.solid().notes(), notes, repairs].concat())
            });
            self.export.writing = Some((path, job));
            self.notice = None;
        }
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

/// Returns a summary, and notes.
fn write_layer(print: &Print, layer: usize, path: &Path) -> Result<(String, Vec<String>)> {
    let raster = print.raster();
    export_layer(&print.layer(layer), &raster, path)?;
    let summary = format!("Layer {layer}, {} × {} pixels.", raster.width, raster.height);
    Ok((summary, print.notes().to_vec()))
}

fn write_all(
    print: &Print,
    settings: &LayerSettings,
    name: &str,
    path: &Path,
    progress: &Progress,
) -> Result<(String, Vec<String>)> {
    let summary = export(Layers::Planned(print), settings, name, path, progress)?;
    let mut line = format!("{} layers, {} ml of resin", grouped(summary.layers), rounded(summary.resin.ml));
    if let Some(seconds) = summary.print_seconds {
        line += &format!(", about {} to print", duration(seconds));
    }
    Ok((line, summary.notes))
}
