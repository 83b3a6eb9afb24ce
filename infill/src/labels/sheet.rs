//! The sheet that a label is written on: flat, or bent round a cylinder as a sticker would be.
//!
//! Its coordinates are millimetres to the right along it, up it, and out from it.

use glam::{Affine3A, Mat3, Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    /// Right, up and out at its centre, as someone who faces it sees them.
    pub axes: Mat3,
    pub centre: Vec3,
    /// One over the cylinder's radius, or zero. Its left and right curl away from the reader.
    pub bend: f32,
    /// Whether the surface that counts is the outermost, or the one nearest to the sheet.
    pub outermost: bool,
}

impl Sheet {
    /// Flat and upright, or on a level face with +X to the right; then turned anticlockwise.
    pub fn facing(out: Vec3, centre: Vec3, turn_degrees: f32, outermost: bool) -> Self {
        let up = if out.z.abs() < 0.95 { Vec3::Z } else { Vec3::Y * out.z };
        let right = up.cross(out).normalize();
        let axes =
            Mat3::from_cols(right, out.cross(right), out) * Mat3::from_rotation_z(turn_degrees.to_radians());
        Self { axes, centre, bend: 0.0, outermost }
    }

    /// From model coordinates to those of the plane that touches the sheet at its centre.
    pub fn to_tangent(self) -> Affine3A {
        Affine3A::from_mat3(self.axes.transpose()) * Affine3A::from_translation(-self.centre)
    }

    /// The sheet's coordinates of a point of the model.
    #[inline]
    pub fn flatten(&self, point: Vec3) -> Vec3 {
        let local = self.axes.transpose_mul_vec3(point - self.centre);
        if self.bend == 0.0 {
            return local;
        }
        let from_axis = Vec2::new(1.0 + self.bend * local.z, self.bend * local.x);
        // The distance from the axis less the radius, rearranged so that a slight bend loses no digits.
        let height = (2.0 * local.z + self.bend * (local.x * local.x + local.z * local.z))
            / (from_axis.length() + 1.0);
        Vec3::new(from_axis.to_angle() / self.bend, local.y, height)
    }

    /// The inverse of [`Self::flatten`].
    pub fn to_model(self, at: Vec3) -> Vec3 {
        let there = self.slid(at.truncate());
        there.centre + there.axes.z_axis * at.z
    }

    /// The same sheet, with another of its points as the centre.
    pub fn slid(&self, to: Vec2) -> Self {
        let half = to.x * self.bend / 2.0;
        let chord = if half == 0.0 { to.x } else { to.x * half.sin() / half };
        let step = Vec3::new(chord * half.cos(), to.y, -chord * half.sin());
        let axes = self.axes * Mat3::from_rotation_y(2.0 * half);
        Self { axes, centre: self.centre + self.axes * step, ..*self }
    }
}
