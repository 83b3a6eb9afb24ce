//! Times the waits in the window, on a small and a large model: `cargo bench --bench window [-- MODEL...]`.
//!
//! It drives the real panels and renderer through the tests' harness, and runs a frame whenever the
//! window asks for one. It leaves out only the system's part: making a window and painting it.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/window/user.rs"]
mod user;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use egui::{Event, Modifiers, PointerButton, Pos2, TextureId};
use egui_kittest::kittest::Queryable;
use trabec_samples::{Sample, creature, to_stl};
use user::User;

const FRAME: Duration = Duration::from_millis(16);
/// The window's own interval for its progress bars.
const SLOWEST_FRAME: Duration = Duration::from_millis(250);
const SCRUBBED_LAYERS: usize = 60;

struct Driver {
    user: User,
    wakes: Receiver<()>,
    longest_frame: Duration,
}

impl Driver {
    fn start(model: &Path) -> Self {
        let folder = || tempfile::tempdir().unwrap().into();
        let screen = user::screen().with_size([1440.0, 860.0]).wgpu();
        let user = User::start_in(screen, (folder(), folder()), Some(model.into()), None);
        let (waker, wakes) = channel();
        user.window.ctx.set_request_repaint_callback(move |request| {
            if request.delay < FRAME {
                _ = waker.send(());
            }
        });
        Self { user, wakes, longest_frame: Duration::ZERO }
    }

    fn frame(&mut self) {
        self.wakes.try_iter().count();
        let start = Instant::now();
        self.user.window.step();
        self.longest_frame = self.longest_frame.max(start.elapsed());
    }

    /// A screen shows no more than a frame at a time.
    fn next_frame(&mut self) {
        std::thread::sleep(FRAME / 2);
        _ = self.wakes.recv_timeout(SLOWEST_FRAME);
        self.frame();
    }

    /// Each picture and each layer comes as a new texture.
    fn newest(&self, name: &str) -> Option<TextureId> {
        let textures = self.user.window.ctx.tex_manager();
        let textures = textures.read();
        textures.allocated().filter(|(_, texture)| texture.name == name).map(|(&id, _)| id).max()
    }

    fn point(&mut self, pos: Pos2, pressed: Option<bool>) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let events = &mut self.user.window.input_mut().events;
        events.push(Event::PointerMoved(pos));
        events.extend(pressed.map(|pressed| Event::PointerButton { pos, button, pressed, modifiers }));
        self.frame();
    }

    /// Prints how long each view and the check take to follow an action, and when all work ends.
    fn time(&mut self, name: &str, since: Moment, action: impl FnOnce(&mut Self)) {
        let before = ["part", "layer"].map(|name| self.newest(name));
        self.longest_frame = Duration::ZERO;
        action(self);
        let (mut times, mut checking, mut was_ready) = ([None; 4], false, false);
        while times[3].is_none() {
            if was_ready {
                self.frame()
            } else {
                self.next_frame()
            }
            let has = |label| self.user.window.query_by_label(label).is_some();
            checking |= has("Checking…");
            let checked = checking && !has("Checking…");
            // The status bar is a frame behind the picture.
            let ready = checked && has("Ready");
            let rests = std::mem::replace(&mut was_ready, ready) && ready;
            let seen = [self.newest("part") > before[0], self.newest("layer") > before[1], checked, rests];
            for (time, seen) in times.iter_mut().zip(seen) {
                *time = time.or(seen.then(|| since.clock.elapsed().as_secs_f64()));
            }
        }
        let cells =
            times.map(|time| time.map_or(format!("{:>9}", "–"), |time| format!("{time:9.2}"))).concat();
        let (cpu, longest) = (Moment::now().cpu - since.cpu, self.longest_frame.as_secs_f64() * 1000.0);
        println!("  {name:26}{cells}{cpu:9.2}{longest:12.1}");
    }

    /// A short drag of a slider, which ends at this share of its length.
    fn slide(&mut self, name: &str, to: f32) {
        let at = self.user.rect(&format!("{name} slider")).lerp_inside([to, 0.5]);
        self.point(at, None);
        self.time(&format!("{name} slider"), Moment::now(), |driver| {
            driver.point(at, Some(true));
            driver.point(at, Some(false));
        });
    }

    fn scrub(&mut self) {
        let track = self.user.rect("Layer slider").shrink(8.0);
        self.point(track.left_center(), Some(true));
        std::thread::sleep(SLOWEST_FRAME);
        self.frame();
        let times = (1..=SCRUBBED_LAYERS).map(|step| {
            let (before, start) = (self.newest("layer"), Instant::now());
            self.point(track.lerp_inside([step as f32 / SCRUBBED_LAYERS as f32, 0.5]), None);
            while self.newest("layer") <= before {
                _ = self.wakes.recv_timeout(SLOWEST_FRAME);
                self.frame();
            }
            start.elapsed().as_secs_f64() * 1000.0
        });
        let mut times: Vec<f64> = times.collect();
        self.point(track.right_center(), Some(false));
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[SCRUBBED_LAYERS / 2], times[SCRUBBED_LAYERS - 1]);
        let verdict = if worst > 30.0 { "SHORT" } else { "" };
        println!("  Scrubbing at 12K: {median:.1} ms a layer, and {worst:.1} at worst (goal ≤ 30) {verdict}");
    }

    fn idle(&mut self) {
        self.user.window.remove_cursor();
        self.user.wait_until_ready();
        self.user.window.run_steps(40);
        self.wakes.try_iter().count();
        let since = Moment::now();
        std::thread::sleep(Duration::from_secs(5));
        let (cpu, frames) = (Moment::now().cpu - since.cpu, self.wakes.try_iter().count());
        println!("  Idle for 5 s: {cpu:.2} CPU s, {frames} frames");
    }
}

struct Moment {
    clock: Instant,
    /// Seconds that all threads have used, on Linux.
    cpu: f64,
}

impl Moment {
    fn now() -> Self {
        let stat = std::fs::read_to_string("/proc/self/stat").unwrap_or_default();
        let ticks = stat.split(' ').skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok());
        Self { clock: Instant::now(), cpu: ticks.sum::<f64>() / 100.0 }
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let mut models: Vec<PathBuf> =
        std::env::args().skip(1).filter(|word| word != "--bench").map(Into::into).collect();
    if models.is_empty() {
        models.push(write("housing.stl", Sample::Housing.stl()));
        models.push(write("figure-of-1M-triangles.stl", &to_stl(&creature(1_000_000))));
    }
    println!(
        "{:28}{:>9}{:>9}{:>9}{:>9}{:>9}{:>12}",
        "Seconds until", "picture", "layer", "check", "rest", "CPU s", "frame, ms"
    );
    for model in models {
        println!("{}", model.file_name().unwrap_or_default().display());
        let since = Moment::now();
        let mut driver = Driver::start(&model);
        driver.time("Start-up", since, |_| {});
        driver.time("Open", Moment::now(), |driver| driver.user.let_go_of(model.clone()));
        driver.user.click("Printer");
        driver.user.click("Choose a printer");
        driver.user.click("Elegoo Saturn 3 Ultra");
        driver.user.click("Infill");
        driver.user.wait_until_ready();
        driver.slide("Wall", 0.2);
        driver.slide("Density", 0.35);
        driver.scrub();
        driver.idle();
    }
}
