//! The interface of the depth field. So far it measures from the model's bounding box only.

use std::ops::Range;

use glam::Vec3;

use crate::{Bounds, Cancelled, Model, Progress};

#[derive(Debug)]
pub struct DepthField(Bounds);

impl DepthField {
    pub fn coarse(model: &Model, _: &Progress) -> Result<Self, Cancelled> {
        Ok(Self(model.bounds))
    }

    pub fn refined(&self, _: &Model, _: Range<f32>, _: &Progress) -> Result<Self, Cancelled> {
        Ok(Self(self.0))
    }

    pub fn greatest(&self) -> f32 {
        self.0.size().min_element() / 2.0
    }

    pub fn sample(&self, point: Vec3) -> f32 {
        (point - self.0.min).min(self.0.max - point).min_element()
    }

    pub fn sample_line(&self, start: Vec3, step: Vec3, out: &mut [f32]) {
        (0..).zip(out).for_each(|(index, depth)| *depth = self.sample(start + step * index as f32));
    }
}
