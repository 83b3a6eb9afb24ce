//! `trabec render`: the window's 3D picture, without a window.

use std::f32::consts::TAU;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, ensure};
use glam::Vec2;
use trabec_infill::{CellMap, Solid};
use trabec_mesh::Progress;
use trabec_peeling::{Frame, Gpu, Legend, RenderError, Renderer, Scene, Show};
use trabec_slicing::{LayerSettings, Print, replace_file};

use super::layers::LayerArgs;
use super::part::{Opened, PartArgs};
use super::scene::SceneArgs;
use super::{Usage, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Time this many frames of an orbit, drawn as the window draws them during a drag
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    part: PartArgs,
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

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let out = args.output.display();
    let is_png = args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, Usage(format!("{out} does not end in .png, which is the format that render writes")));
    let has_tiles = args.part.part()?.map == CellMap::Spherical;
    ensure!(has_tiles || args.scene.show != Show::Tiles, Usage("--show tiles needs --map spherical".into()));
    let settings = args.layers.settings()?;
    let summary = terminal::with_progress(|progress| args.render(&settings, progress))?;
    terminal::show_notes(&summary.notes);
    if args.json {
        terminal::print_json(&summary)?;
    } else {
        let Summary { adapter, frame_ms, width, height, peel_layers, .. } = summary;
        terminal::print(format_args!(
            "{out}: {width} × {height} pixels, up to {peel_layers} surfaces deep\n\
             {frame_ms:.2} ms a frame on {adapter}"
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn render(&self, settings: &LayerSettings, progress: &Progress) -> anyhow::Result<Summary> {
        let failed = || format!("cannot draw {}", self.part.file.display());
        let Opened { part, mut solid, mut notes } = self.part.open(progress)?;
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
                let print = Print::plan(solid, &part, raster, heights, settings.antialias, progress)?;
                solid = print.solid().clone();
            }
            Err(cause) => {
                notes.push(format!("Drain holes are not shown, since the part cannot be sliced: {cause}"))
            }
        }

        let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
        let mut times = Vec::new();
        let mut peel_layers = 0;
        progress.begin("Drawing", (1 + scene.samples + self.frames.unwrap_or(0)) as usize);
        for _ in 0..=scene.samples {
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

        replace_file(&self.output, |file| {
            let mut file = BufWriter::new(file);
            picture.write_png(&mut file).and_then(|()| file.flush())
        })
        .with_context(|| format!("cannot write {}", self.output.display()))?;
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
    let frame = renderer.draw(solid, scene)?;
    milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
    Ok(frame)
}
