//! Someone at the window: clicks, types, drops files and waits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use eframe::{App, Storage};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder, Node};
use tempfile::TempDir;
use trabec::project::Settings;
use trabec::window::{Desktop, Window};
use trabec_infill::{Drain, Part, Pattern};
use trabec_mesh::Mesh;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct User {
    pub window: Harness<'static, Window>,
    /// The user's own files.
    pub folder: Rc<TempDir>,
    /// Printers, presets and copies of unsaved work.
    pub home: Rc<TempDir>,
    /// What the next file dialog returns. With nothing here, it fails to appear. It stays open
    /// for as long as this is locked.
    pub answer: Arc<Mutex<Option<PathBuf>>>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[derive(Default)]
struct Memory(HashMap<String, String>);

impl Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

/// The smallest screen that the window is designed for.
pub fn screen() -> HarnessBuilder<Window> {
    // The harness has no system fonts for other scripts to fall back on.
    Harness::builder()
        .with_size([1280.0, 720.0])
        .with_step_dt(0.05)
        .with_render_cursor(false)
        .allow_missing_glyphs()
}

impl User {
    /// Starts as `trabec model.stl` does, or as `trabec` does without contents for the file.
    pub fn start(screen: HarnessBuilder<Window>, file: Option<Vec<u8>>, part: Part) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = file.map(|bytes| write(&folder, "model.stl", &bytes));
        Self::start_in(screen, (folder.into(), tempfile::tempdir().unwrap().into()), path, Some(part))
    }

    /// Opens another window on the same computer, with no options.
    pub fn another(&self, file: Option<PathBuf>) -> Self {
        Self::start_in(screen(), (self.folder.clone(), self.home.clone()), file, None)
    }

    /// Quits, and starts again on a model with what the window remembers.
    pub fn come_back(&mut self, name: &str) {
        let memory = Box::leak(Box::<Memory>::default());
        self.window.state_mut().save(memory);
        let (memory, file) = (&*memory, self.folder.path().join(name));
        self.window = screen().build_eframe(|creation| {
            creation.storage = Some(memory);
            Window::new(creation, Some(file), Box::new(Ok), Desktop::within(self.home.path()))
        });
        self.wait_until_ready();
    }

    pub fn start_in(
        screen: HarnessBuilder<Window>,
        (folder, home): (Rc<TempDir>, Rc<TempDir>),
        file: Option<PathBuf>,
        part: Option<Part>,
    ) -> Self {
        let answer = Arc::new(Mutex::new(None));
        let queued = answer.clone();
        let desktop = Desktop {
            dialog: Arc::new(move |_: &_| {
                let answer = queued.lock().unwrap().take();
                // Looking for a dialog in vain is slow on some desktops.
                if answer.is_none() && cfg!(target_os = "linux") {
                    std::thread::sleep(Duration::from_millis(600));
                }
                answer
            }),
            ..Desktop::within(home.path())
        };
        let options =
            Box::new(move |base: Settings| Ok(Settings { part: part.clone().unwrap_or(base.part), ..base }));
        let window = screen.build_eframe(|creation| Window::new(creation, file, options, desktop));
        Self { window, folder, home, answer }
    }

    pub fn with(mesh: &Mesh, part: Part) -> Self {
        let mut user = Self::start(screen(), Some(trabec_samples::to_stl(mesh)), part);
        user.wait_until_ready();
        user
    }

    pub fn with_cube(part: Part) -> Self {
        Self::with(&trabec_samples::cube(16.0), part)
    }

    pub fn settings(&self) -> &Settings {
        self.window.state().settings()
    }

    pub fn part(&self) -> &Part {
        &self.settings().part
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> PathBuf {
        write(&self.folder, name, bytes)
    }

    pub fn will_choose(&self, path: &Path) {
        *self.answer.lock().unwrap() = Some(path.into());
    }

    pub fn let_go_of(&mut self, path: PathBuf) {
        self.window.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.let_go_of(path);
        self.wait_until_ready();
    }

    pub fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait(text, |user| user.sees(text));
    }

    pub fn wait_until_ready(&mut self) {
        // The status bar tells of new work in the frame after the one that asked for it.
        let is_ready = |user: &Self| user.window.query_by_label("Ready").is_some();
        loop {
            self.window.run_steps(3);
            self.wait("the work to end", is_ready);
            self.window.run_steps(3);
            if is_ready(self) {
                return;
            }
        }
    }

    /// Until an export has made its temporary file.
    pub fn wait_until_writing(&mut self) {
        self.wait("an export to begin", |user| {
            let files = std::fs::read_dir(user.folder.path()).unwrap().flatten();
            files.map(|file| file.file_name()).any(|name| name.to_string_lossy().starts_with(".trabec-"))
        });
    }

    pub fn wait(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}:\n{:#?}", self.window);
            std::thread::sleep(Duration::from_millis(20));
            self.window.step();
        }
    }

    /// The control of this name, rather than a caption that repeats it.
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let mut found = self.window.get_all_by_label(name);
        found.rfind(|node| node.accesskit_node().role() != egui::Role::Label).expect(name)
    }

    pub fn rect(&self, name: &str) -> Rect {
        self.control(name).rect()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.control(name).accesskit_node().numeric_value().expect(name)
    }

    pub fn is_enabled(&self, name: &str) -> bool {
        !self.control(name).accesskit_node().is_disabled()
    }

    pub fn click(&mut self, name: &str) {
        self.click_at(self.rect(name).center());
    }

    /// For a control whose name goes on to a shortcut or a figure.
    pub fn click_starting(&mut self, start: &str) {
        let rect = self.window.get_all_by_label_contains(start).next().expect(start).rect();
        self.click_at(rect.center());
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.drag(&[at]);
    }

    pub fn drag(&mut self, path: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.window.hover_at(path[0]);
        self.window.event(button(path[0], true));
        path[1..].iter().for_each(|&at| self.window.hover_at(at));
        self.window.event(button(path[path.len() - 1], false));
        // Long enough that the next click does not make a double one.
        self.window.run_steps(8);
    }

    /// Replaces a field's text, and leaves the keyboard there.
    pub fn retype(&mut self, name: &str, text: &str) {
        self.click(name);
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(text.into()));
    }

    pub fn enter(&mut self, name: &str, text: &str) {
        self.retype(name, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Clicks the window's close button, and says whether the window let that happen.
    pub fn close(&mut self) -> bool {
        let root = self.window.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        root.events.push(ViewportEvent::Close);
        self.window.step();
        let closed = !self.commands().contains(&ViewportCommand::CancelClose);
        self.window.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.clear();
        self.window.run_steps(3);
        closed
    }

    /// What the last frame asked of the system's window.
    pub fn commands(&self) -> &[ViewportCommand] {
        &self.window.output().viewport_output[&ViewportId::ROOT].commands
    }

    /// Whether the window has stopped asking for frames.
    pub fn rests(&mut self) -> bool {
        self.window.remove_cursor();
        self.window.run_steps(40);
        self.window.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.window.run_steps(3);
    }
}

fn write(folder: &TempDir, name: &str, bytes: &[u8]) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

/// A part with no drains to find, for tests that are about something else.
pub fn solid() -> Part {
    Part { pattern: Pattern::Solid, ..Part::default() }
}

/// The lattice alone, as it is.
pub fn bare() -> Part {
    Part { wall: 0.0, drain: Drain::None, ..Part::default() }
}
