//! Runs a command on each of its files and prints the results. One failure does not stop the rest.
//!
//! Files go one after another, since each already keeps every core busy.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use serde::Serialize;
use trabec_mesh::Cancelled;

use super::input::{Base, Input};
use super::layers::LayerArgs;
use super::outputs::{self, Inputs};
use super::overrides::{MeshArgs, Overrides, PartArgs};
use super::{Status, Usage, terminal};
use crate::project::{Origin, Project};

#[derive(clap::Args)]
pub struct FileArgs {
    /// Models (STL, 3MF or OBJ) or projects. Options override a project's settings
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Use this model in place of the project's, as when it has moved
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    part: PartArgs,
}

/// What a command made of one file.
pub struct Report<T> {
    /// For `--json`.
    pub result: T,
    /// For people.
    pub text: String,
    pub status: Status,
}

impl<T> Report<T> {
    pub fn new(result: T, text: String) -> Self {
        Self { result, text, status: Status::Done }
    }
}

/// One file's place in the result of many.
#[derive(Serialize)]
struct Entry<T> {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    status: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    result: Option<T>,
}

#[derive(Serialize)]
struct Results<T> {
    results: Vec<Entry<T>>,
    failed: usize,
}

pub struct Batch<'a> {
    args: &'a FileArgs,
    overrides: Overrides,
    json: bool,
}

impl FileArgs {
    /// A command passes the groups of options that it has.
    pub fn batch(
        &self,
        layers: Option<&LayerArgs>,
        mesh: Option<&MeshArgs>,
        json: bool,
    ) -> anyhow::Result<Batch<'_>> {
        let all_projects = self.files.iter().all(|file| Project::is_named_by(file));
        ensure!(
            all_projects || self.model.is_none(),
            Usage("--model replaces the model of a project, so FILE must be a project".into())
        );
        Ok(Batch { args: self, overrides: Overrides::new(&self.part, layers, mesh)?, json })
    }
}

impl Batch<'_> {
    /// For a command that writes no file.
    pub fn examine<T: Serialize>(
        &self,
        work: impl Fn(&Input) -> anyhow::Result<Report<T>>,
    ) -> anyhow::Result<Status> {
        self.run(self.load(), self.args.files.len() > 1, None, |input, _| work(input))
    }

    /// `work` is given the output's path, which is `pattern` with the file's name put in.
    pub fn write<T: Serialize>(
        &self,
        pattern: &Path,
        work: impl Fn(&Input, &Path) -> anyhow::Result<Report<T>>,
    ) -> anyhow::Result<Status> {
        let files = &self.args.files;
        let outputs = outputs::named(files, pattern)?;
        let bases = self.load();
        let models = bases.iter().flatten().filter_map(|base| match &base.project.model {
            Origin::File(path) => Some(path),
            Origin::Sample(_) => None,
        });
        let inputs = Inputs::new(files.iter().chain(models));
        let many = outputs::is_pattern(pattern);
        self.run(bases, many, Some(&outputs), |input, index| {
            let (file, output) = (&files[index], &outputs[index]);
            inputs.spare(output, file)?;
            let _made = many.then(|| outputs::make_folder(output)).transpose()?;
            work(input, output)
        })
    }

    fn load(&self) -> Vec<anyhow::Result<Base>> {
        self.args.files.iter().map(|file| Ok(Base::load(file, self.args.model.as_ref())?)).collect()
    }

    fn run<T: Serialize>(
        &self,
        bases: Vec<anyhow::Result<Base>>,
        many: bool,
        outputs: Option<&[PathBuf]>,
        work: impl Fn(&Input, usize) -> anyhow::Result<Report<T>>,
    ) -> anyhow::Result<Status> {
        let (count, mut worst, mut results) = (bases.len(), Status::Done, Vec::new());
        for (index, base) in bases.into_iter().enumerate() {
            let attempt = || work(&base?.overridden(&self.overrides)?, index);
            if !many {
                let Report { result, text, status } = attempt()?;
                return terminal::print_result(self.json, &result, text).map(|()| status);
            }
            let file = self.args.files[index].display().to_string();
            let outcome = if terminal::is_interrupted() {
                Err((Status::Failed, anyhow!(Cancelled)))
            } else {
                terminal::say(format_args!("[{}/{count}] {file}", index + 1));
                attempt().map_err(|error| (Status::after(&error), error))
            };
            let (status, result, error) = match outcome {
                Ok(Report { result, text, status }) => {
                    if !self.json {
                        // The text of a command that writes begins with its output's name.
                        terminal::print(if outputs.is_some() { text } else { format!("{file}\n{text}\n") })?;
                    }
                    (status, Some(result), None)
                }
                Err((status, error)) => (status, None, Some(format!("{error:#}"))),
            };
            worst = worst.max(status);
            let output = outputs.filter(|_| result.is_some()).map(|all| all[index].display().to_string());
            results.push(Entry { file, output, status: status.code(), error, result });
        }
        let failed: Vec<&str> =
            results.iter().filter(|entry| entry.error.is_some()).map(|entry| entry.file.as_str()).collect();
        if !failed.is_empty() {
            terminal::say(format_args!("{} of {count} failed: {}", failed.len(), failed.join(", ")));
        }
        if self.json {
            terminal::print_json(&Results { failed: failed.len(), results })?;
        }
        Ok(worst)
    }
}
