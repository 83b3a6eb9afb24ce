//! A place to run the binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use trabec_samples::{cube, to_stl};

pub const TRABEC: &str = env!("CARGO_BIN_EXE_trabec");

/// A folder that holds `cube.stl`, 10 mm a side, and is also the user's home.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("cube.stl", to_stl(&cube(10.0)));
        desk
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("HOME", self.0.path()).env_remove("XDG_CONFIG_HOME");
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(TRABEC).args(line.split(' ')).output().unwrap()
    }

    /// Starts a long run, and returns once it has got so far, or has ended.
    pub fn start(&self, line: &str, has_begun: impl Fn(&Child) -> bool) -> Child {
        let mut command = self.command(TRABEC);
        let mut child =
            command.args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while !has_begun(&child) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        child
    }

    /// Presses Ctrl-C once a long run has got so far.
    #[cfg(unix)]
    pub fn interrupt(&self, line: &str, has_begun: impl Fn(&Child) -> bool) -> Output {
        let child = self.start(line, has_begun);
        self.command("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        child.wait_with_output().unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert!(output.status.success(), "{}", errors(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The message of a run that must end with this status.
    pub fn refusal(&self, line: &str, status: i32) -> String {
        let output = self.run(line);
        assert_eq!(output.status.code(), Some(status), "{line}: {}", errors(&output));
        errors(&output)
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    /// Makes its folder too.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn text(&self, path: impl AsRef<Path>) -> String {
        String::from_utf8(self.read(path)).unwrap()
    }

    /// The PNGs that `trabec slice` writes with these arguments.
    pub fn layers(&self, arguments: &str) -> Vec<Vec<u8>> {
        self.json(&format!("slice {arguments} -o layers"));
        self.names("layers").iter().map(|name| self.read(format!("layers/{name}"))).collect()
    }

    /// A PNG's samples, row by row.
    pub fn pixels(&self, path: &str) -> Vec<u8> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(self.read(path))).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut samples).unwrap();
        samples
    }

    pub fn read(&self, path: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }
}

pub fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}
