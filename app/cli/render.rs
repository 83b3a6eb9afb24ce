//! `trabec render`: the window's 3D picture, without a window.

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, ensure};
use glam::Vec2;
use trabec_infill::{CellMap, Solid};
use trabec_mesh::Progress;
use trabec_peeling::{Frame, Gpu, Legend, RenderError, Renderer, Scene, Show};
use trabec_slicing::{Print, replace_file};

use super::batch::{FileArgs, Report};
use super::input::{Input, Opened};
use super::layers::LayerArgs;
use super::scene::SceneArgs;
use super::{Status, Usage, terminal};
use crate::project::Settings;

pub const EXAMPLES: &str = r#"Examples:
  trabec render model.stl -o picture.png --section y=5 --plate
  trabec render left.stl right.stl -o "{name}.png" --shell ghost --size 800x600"#;

#[derive(clap::Args)]
pub struct Args {
    /// The picture to write. With many files, {name} stands for each one's name
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Time this many frames of an orbit, drawn as the window draws them during a drag
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    layers: LayerArgs,
}

#[derive(serde::Serialize)]
struct Summary {
    adapter: String,
    /// The median of the orbit's frames, or else of those that made the picture.
    frame_ms: f64,
    width: u32,
    height: u32,
    /// The most times that any ray of the picture crosses the mesh.
    peel_layers: u32,
    notes: Vec<String>,
}

pub fn run(args: &Args, json: bool) -> anyhow::Result<Status> {
    let out = args.output.display();
    let is_png = args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, Usage(format!("{out} does not end in .png, which is the format that render writes")));
    args.files.batch(Some(&args.layers), None, json)?.write(&args.output, |input, output| {
        let has_tiles = input.settings.part.map == CellMap::Spherical;
        ensure!(
            has_tiles || args.scene.show != Show::Tiles,
            Usage("--show tiles needs --map spherical".into())
        );
        let summary = terminal::with_progress(|progress| args.render(input, output, progress))?;
        terminal::show_notes(&summary.notes);
        let Summary { adapter, frame_ms, width, height, peel_layers, .. } = &summary;
        let text = format!(
            "{}: {width} × {height} pixels, up to {peel_layers} surfaces deep\n\
             {frame_ms:.2} ms a frame on {adapter}",
            output.display()
        );
        Ok(Report::new(summary, text))
    })
}

impl Args {
    fn render(&self, input: &Input, output: &Path, progress: &Progress) -> anyhow::Result<Summary> {
        let failed = || format!("cannot draw {}", input.model);
        let Settings { part, layers: settings, .. } = &input.settings;
        let Opened { mut solid, mut notes } = input.open(progress)?;
        let scene = self.scene.of(&solid.model, settings).with_context(failed)?;
        let legend = Legend::of(&solid, scene.show).filter(|_| scene.show != Show::Tiles);
        notes.extend(legend.map(|Legend { title, unit, ends: [low, high], .. }| {
            format!(
                "{title} runs from {low:.1}{unit} at the darkest colour to {high:.1}{unit} at the lightest."
            )
        }));
        let gpu = Gpu::new().with_context(failed)?;
        // A picture is how one sees that a model is too large, so that is no reason to refuse one.
        match settings.grid(solid.model.bounds) {
            Ok((raster, heights)) => {
                let print = Print::plan(solid, part, raster, heights, settings.antialias, progress)?;
                solid = print.solid().clone();
            }
            Err(cause) => {
                notes.push(format!("Drain holes are not shown, since the part cannot be sliced: {cause}"))
            }
        }

        let mut renderer = Renderer::new(&gpu);
        let mut times = Vec::new();
        let mut peel_layers = 0;
        progress.begin("Drawing", (scene.samples.max(1) + self.frames.unwrap_or(0)) as usize);
        for _ in 0..scene.samples.max(1) {
            let frame = timed(&mut renderer, &solid, &scene, &mut times).with_context(failed)?;
            peel_layers = peel_layers.max(frame.layers);
            progress.step()?;
        }
        let picture = renderer.read().with_context(failed)?;
        if let Some(frames) = self.frames {
            let mut dragged = Scene { samples: 0, ..scene };
            times.clear();
            for _ in 0..frames {
                // Just short of a whole turn, so that even a single frame differs from the one before.
                dragged.camera.orbit(Vec2::X * TAU / (frames + 1) as f32);
                timed(&mut renderer, &solid, &dragged, &mut times).with_context(failed)?;
                progress.step()?;
            }
        }

        replace_file(output, |file| picture.write_png(file))
            .with_context(|| format!("cannot write {}", output.display()))?;
        times.sort_by(f64::total_cmp);
        let frame_ms = times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]);
        Ok(Summary {
            adapter: gpu.name(),
            frame_ms,
            width: picture.size.x,
            height: picture.size.y,
            peel_layers,
            notes,
        })
    }
}

fn timed(
    renderer: &mut Renderer,
    solid: &Solid,
    scene: &Scene,
    milliseconds: &mut Vec<f64>,
) -> Result<Frame, RenderError> {
    let start = Instant::now();
    let frame = renderer.refine(solid, scene)?;
    milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
    Ok(frame)
}
