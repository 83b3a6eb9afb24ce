//! A camera that orbits a point with Z up, and the maths between its pixels and the model.
//!
//! Pixels count from the picture's top left corner, and a pixel's centre is at a half.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use glam::{Mat3, Vec2, Vec3};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use trabec_mesh::Model;

/// Half of the vertical field of view.
const HALF_ANGLE: f32 = 15.0 * PI / 180.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Projection {
    #[default]
    Perspective,
    Orthographic,
}

/// The side from which the model is seen. Its front faces −Y, and its right faces +X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    #[default]
    Iso,
    Top,
    Bottom,
    Front,
    Back,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub projection: Projection,
    target: Vec3,
    distance: f32,
    /// Anticlockwise from the front, seen from above.
    yaw: f32,
    /// Above the horizon.
    pitch: f32,
    /// Of the model last fitted, which sets how far the camera can zoom.
    radius: f32,
}

/// Of the smallest sphere about the model's centre that holds it.
pub(crate) fn bounding_radius(model: &Model) -> f32 {
    model.mesh.vertices.iter().map(|vertex| vertex.length_squared()).fold(0.0, f32::max).sqrt().max(1e-6)
}

impl Camera {
    /// A camera in whose picture the model's bounding sphere fills the height.
    pub fn fitted(model: &Model, view: View, projection: Projection) -> Self {
        let mut camera =
            Self { projection, target: Vec3::ZERO, distance: 1.0, yaw: 0.0, pitch: 0.0, radius: 1.0 };
        camera.look(view);
        camera.fit(model, Vec2::ONE);
        camera
    }

    /// Brings the whole model into a picture of this size, from the same side.
    pub fn fit(&mut self, model: &Model, size: Vec2) {
        self.radius = bounding_radius(model);
        self.target = Vec3::ZERO;
        self.distance = self.radius / HALF_ANGLE.sin() * (size.y / size.x.max(1.0)).clamp(1.0, 20.0);
    }

    pub fn look(&mut self, view: View) {
        (self.yaw, self.pitch) = match view {
            View::Iso => (FRAC_PI_4, 0.5_f32.sqrt().atan()),
            View::Top => (0.0, FRAC_PI_2),
            View::Bottom => (0.0, -FRAC_PI_2),
            View::Front => (0.0, 0.0),
            View::Back => (PI, 0.0),
            View::Right => (FRAC_PI_2, 0.0),
            View::Left => (-FRAC_PI_2, 0.0),
        };
    }

    /// Looks at the side of the model that faces this way.
    pub fn face(&mut self, outward: Vec3) {
        let towards = outward.normalize_or(self.axes().z_axis);
        (self.yaw, self.pitch) = (towards.x.atan2(-towards.y), towards.z.clamp(-1.0, 1.0).asin());
    }

    /// Turns the model as a drag to the right and downwards would.
    pub fn orbit(&mut self, radians: Vec2) {
        self.yaw = (self.yaw - radians.x) % TAU;
        self.pitch = (self.pitch + radians.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Moves what is at the target's depth by this many pixels.
    pub fn pan(&mut self, pixels: Vec2, size: Vec2) {
        self.target -= self.across(pixels, size);
    }

    /// Magnifies by `factor`. What is under the cursor stays there.
    pub fn zoom(&mut self, factor: f32, cursor: Vec2, size: Vec2) {
        let distance = (self.distance / factor).clamp(self.radius * 2e-3, self.radius * 500.0);
        self.target += self.across(cursor - size / 2.0, size) * (1.0 - distance / self.distance);
        self.distance = distance;
    }

    /// The picture's right, its up, and the direction towards the viewer, as columns.
    pub fn axes(&self) -> Mat3 {
        Mat3::from_rotation_z(self.yaw) * Mat3::from_rotation_x(FRAC_PI_2 - self.pitch)
    }

    /// The ray that a pixel shows. An orthographic one starts in front of the whole model.
    pub fn ray(&self, pixel: Vec2, size: Vec2) -> Ray {
        let across = self.across(pixel - size / 2.0, size);
        let eye = self.eye(self.radius);
        match self.projection {
            Projection::Perspective => {
                Ray { origin: eye, direction: (across - self.axes().z_axis * self.distance).normalize() }
            }
            Projection::Orthographic => Ray { origin: eye + across, direction: -self.axes().z_axis },
        }
    }

    /// The pixel that shows a point, unless the point is behind the eye.
    pub fn project(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let seen = self.axes().transpose() * (point - self.target);
        let depth = match self.projection {
            Projection::Perspective => Some(self.distance - seen.z).filter(|depth| *depth > self.near())?,
            Projection::Orthographic => 1.0,
        };
        Some(size / 2.0 + Vec2::new(seen.x, -seen.y) * self.scale(size.y) / depth)
    }

    /// The centre and radius of a circle of pixels round a sphere about the origin, if all of it is ahead.
    pub(crate) fn circle_round(&self, radius: f32, size: Vec2) -> Option<(Vec2, f32)> {
        let centre = self.project(Vec3::ZERO, size)?;
        if self.projection == Projection::Orthographic {
            return Some((centre, radius * self.scale(size.y)));
        }
        // Away from the picture's middle, a sphere is drawn out into an ellipse.
        let nearest = Some(self.eye(radius).dot(self.axes().z_axis) - radius).filter(|depth| *depth > 0.0)?;
        Some((centre, radius * self.scale(size.y).hypot(centre.distance(size / 2.0)) / nearest))
    }

    /// The parallel view of the whole model from the key light, which lies this way along [`Self::axes`].
    pub(crate) fn key_light(&self, key: Vec3, radius: f32) -> Self {
        let (projection, distance) = (Projection::Orthographic, radius / HALF_ANGLE.sin());
        let mut light = Self { projection, target: Vec3::ZERO, distance, radius, ..*self };
        light.face(self.axes() * key);
        light
    }

    /// Where the central ray starts, for a model of this bounding radius.
    pub(crate) fn eye(&self, radius: f32) -> Vec3 {
        let back = self.axes().z_axis;
        match self.projection {
            Projection::Perspective => self.target + back * self.distance,
            Projection::Orthographic => self.target + back * (1.5 * radius - self.target.dot(back)),
        }
    }

    /// The depth at which the picture starts.
    pub(crate) fn near(&self) -> f32 {
        match self.projection {
            Projection::Perspective => self.distance * 0.02,
            Projection::Orthographic => 0.0,
        }
    }

    /// Pixels per millimetre; in perspective, at unit depth. A fitted model's sphere fills either picture.
    pub(crate) fn scale(&self, height: f32) -> f32 {
        match self.projection {
            Projection::Perspective => height / 2.0 / HALF_ANGLE.tan(),
            Projection::Orthographic => height / 2.0 / (self.distance * HALF_ANGLE.sin()),
        }
    }

    /// A movement across the picture, as one at the target's depth.
    fn across(&self, pixels: Vec2, size: Vec2) -> Vec3 {
        let depth = if self.projection == Projection::Perspective { self.distance } else { 1.0 };
        self.axes() * Vec3::new(pixels.x, -pixels.y, 0.0) * depth / self.scale(size.y)
    }
}
