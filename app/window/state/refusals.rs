//! What stands between the settings and a print, each with the changes that would put it right.

use glam::Vec3Swizzles;
use trabec_infill::{LabelError, Part, PartError};
use trabec_mesh::{Bounds, Placement, Units};
use trabec_slicing::SettingsError;

use super::{Settings, State, Step, Tone};
use crate::figures::{floored, rounded};

pub struct Refusal {
    /// An error blocks the export. A warning only asks.
    pub tone: Tone,
    pub step: Step,
    pub text: String,
    /// What each button says, and the settings that it gives.
    pub remedies: Vec<(String, Settings)>,
}

impl State {
    /// The earliest in the order of the work, since later ones often follow from it.
    pub fn refusal(&self) -> Option<Refusal> {
        let all = [self.model_refusal(), self.part_refusal(), self.printer_refusal()];
        all.into_iter().flatten().min_by_key(|refusal| refusal.tone != Tone::Error)
    }

    pub fn is_refused(&self) -> bool {
        self.refusal().is_some_and(|refusal| refusal.tone == Tone::Error)
    }

    /// Why the model cannot be sliced, which does not stand in the way of a mesh.
    pub fn misfit(&self) -> Option<SettingsError> {
        self.settings.layers.grid(self.pipeline.model()?.bounds).err()
    }

    fn model_refusal(&self) -> Option<Refusal> {
        let (source, placement) = (&self.document.as_ref()?.source, self.settings.part.placement);
        if let Some(advice) = source.units_advice(&placement) {
            let with = |units| self.placed(Placement { units: Some(units), ..placement });
            return Some(Refusal {
                tone: if advice.is_speck() { Tone::Error } else { Tone::Warning },
                step: Step::Model,
                text: format!(
                    "The model is only {} mm across, and its file has no units. In {} it would be {} mm.",
                    rounded(advice.across),
                    advice.likely.name(),
                    rounded(advice.across * advice.likely.millimetres())
                ),
                remedies: vec![
                    (format!("Use {}", advice.likely.name()), with(advice.likely)),
                    (format!("Keep {}", Units::Mm.name()), with(Units::Mm)),
                ],
            });
        }
        let unprintable = source.check_printable(&placement).err().map(|error| error.to_string());
        let text = unprintable.or(self.pipeline.placement_error().map(ToString::to_string))?;
        Some(Refusal { tone: Tone::Error, step: Step::Model, text, remedies: Vec::new() })
    }

    fn part_refusal(&self) -> Option<Refusal> {
        let error = self.pipeline.part_error()?;
        let cause = error.downcast_ref::<PartError>();
        let remedy = cause.and_then(|error| self.nearest_working(error));
        Some(Refusal {
            tone: Tone::Error,
            step: if matches!(cause, Some(PartError::Label(_))) { Step::Labels } else { Step::Infill },
            text: error.to_string(),
            remedies: Vec::from_iter(remedy),
        })
    }

    fn nearest_working(&self, error: &PartError) -> Option<(String, Settings)> {
        let mut settings = self.settings.clone();
        let name = if matches!(error, PartError::HollowWithoutWall) {
            settings.part.wall = Part::default().wall;
            format!("Use a wall of {} mm", settings.part.wall)
        } else if let PartError::Label(LabelError::TooLarge { text, asked, fits }) = error {
            let mut labels = settings.part.labels.iter_mut();
            labels.find(|label| (&label.text, label.size) == (text, Some(*asked)))?.size = Some(*fits);
            format!("Use a size of {fits} mm")
        } else if let PartError::Seam { .. } = error {
            (settings.part.pattern, settings.part.form) = (settings.part.map.default_pattern(), None);
            format!("Use {}", settings.part.pattern)
        } else {
            error.mend(&mut settings.part);
            format!("Use {}", error.nearest_amount()?)
        };
        Some((name, settings))
    }

    fn printer_refusal(&self) -> Option<Refusal> {
        let text = self.pipeline.grid_error()?.to_string();
        let placed = &self.pipeline.draft()?.placed;
        let (placement, bounds) = (placed.placement, placed.model.bounds);
        let mut quarter_turn = placement;
        quarter_turn.rotate[2] = (quarter_turn.rotate[2] + 90.0) % 360.0;
        let shrunk = self.settings.layers.printer.as_ref().and_then(|printer| {
            let most = (printer.build_size() / bounds.size().as_dvec3()).min_element();
            let per_cent = floored(100.0 * placement.scale * most.min(1.0));
            let scale = Some(per_cent / 100.0).filter(|scale| Placement::SCALES.contains(scale))?;
            let factor = (scale / placement.scale) as f32;
            let bounds = Bounds { min: bounds.min * factor, max: bounds.max * factor };
            Some((format!("Scale it to {per_cent}%"), Placement { scale, ..placement }, bounds))
        });
        let tries = [
            ("Centre it on the plate".into(), placement, bounds),
            ("Turn it by 90°".into(), quarter_turn, Bounds { min: bounds.min.yxz(), max: bounds.max.yxz() }),
        ];
        let remedy = tries.into_iter().chain(shrunk).find_map(|(name, placement, bounds)| {
            let mut settings = self.placed(placement);
            settings.layers.position = [0.0; 2];
            settings.layers.grid(bounds).is_ok().then_some((name, settings))
        });
        Some(Refusal { tone: Tone::Error, step: Step::Printer, text, remedies: Vec::from_iter(remedy) })
    }
}
