//! Bounds on a formula over a box of inputs, themselves built as formulas.
//!
//! The bounds then run on the same vector code as the values do, and are tabulated the same way.

use std::f32::consts::TAU;

use super::op::{Binary, Node, TINY, Unary};
use super::{Expr, Graph};

/// Held both as ends and as a middle with a radius. Each operation uses the cheaper form, and a
/// [`Graph`] leaves out the one that nothing uses.
#[derive(Clone, Debug)]
pub struct Interval {
    pub low: Expr,
    pub high: Expr,
    middle: Expr,
    radius: Expr,
    from_ends: bool,
}

impl Interval {
    pub fn around(middle: Expr, radius: impl Into<Expr>) -> Self {
        let radius = radius.into();
        Self { low: &middle - &radius, high: &middle + &radius, middle, radius, from_ends: false }
    }

    pub fn between(low: Expr, high: Expr) -> Self {
        Self { middle: (&low + &high) * 0.5, radius: (&high - &low) * 0.5, low, high, from_ends: true }
    }

    fn is_exact(&self) -> bool {
        self.radius.constant() == Some(0.0)
    }

    fn magnitude(&self) -> Self {
        let size = self.middle.abs();
        Self::between((&size - &self.radius).max(0.0), size + &self.radius)
    }

    fn rising(&self, op: Unary) -> Self {
        Self::between(self.low.unary(op), self.high.unary(op))
    }

    /// By Taylor's theorem, for a wave whose slope at the middle is ± `slope`.
    fn wave(&self, value: Expr, slope: Expr) -> Self {
        let radius = &self.radius;
        Self::around(value, (slope.abs() * radius + radius.square() * 0.5).min(radius).min(2.0))
    }

    fn reciprocal(&self) -> Self {
        let size = self.middle.abs();
        let nearest = &size - &self.radius;
        let near_pole = (-&nearest + TINY.sqrt()).step() * (2.0 / TINY);
        Self::around(self.middle.recip(), &self.radius * (size * nearest).max(TINY).recip() + near_pole)
    }

    /// The tangent of the angle between the middle and any point is a cross product over a dot product.
    fn angle(y: &Self, x: &Self) -> Self {
        let (across, up) = (x.middle.abs(), y.middle.abs());
        let cross = &across * &y.radius + &up * &x.radius;
        let dot = &across * (&across - &x.radius) + &up * (&up - &y.radius);
        let jumps = (&y.radius - up).step() * (-&x.low).step();
        let unsure = jumps.max((-&dot + TINY).step());
        Self::around(y.middle.atan2(&x.middle), (cross * dot.max(TINY).recip() + unsure * TAU).min(TAU))
    }

    fn unary(&self, op: Unary) -> Self {
        let middle = &self.middle;
        match op {
            _ if self.is_exact() => Self::around(middle.unary(op), 0.0),
            Unary::Abs => self.magnitude(),
            Unary::Square => self.magnitude().rising(op),
            Unary::Sqrt | Unary::Floor | Unary::Step | Unary::Exp | Unary::Ln => self.rising(op),
            Unary::Recip => self.reciprocal(),
            Unary::Sin => self.wave(middle.sin(), middle.cos()),
            Unary::Cos => self.wave(middle.cos(), middle.sin()),
            Unary::Zigzag => Self::around(middle.zigzag(), &self.radius),
        }
    }

    fn binary(&self, op: Binary, other: &Self) -> Self {
        let middle = self.middle.binary(op, &other.middle);
        match op {
            _ if self.is_exact() && other.is_exact() => Self::around(middle, 0.0),
            // Shifting or scaling by a number keeps the ends, where they are what is at hand.
            Binary::Add | Binary::Sub | Binary::Mul
                if self.from_ends
                    && other.middle.constant().is_some_and(|by| by > 0.0)
                    && other.is_exact() =>
            {
                Self::between(self.low.binary(op, &other.middle), self.high.binary(op, &other.middle))
            }
            Binary::Add | Binary::Sub => Self::around(middle, &self.radius + &other.radius),
            Binary::Mul => {
                let greatest = other.middle.abs() + &other.radius;
                Self::around(middle, self.middle.abs() * &other.radius + &self.radius * greatest)
            }
            Binary::Atan2 => Self::angle(self, other),
            Binary::Min | Binary::Max | Binary::SmoothMin => {
                Self::between(self.low.binary(op, &other.low), self.high.binary(op, &other.high))
            }
        }
    }
}

impl Graph {
    /// Bounds on the first formula while each input stays within its interval.
    pub fn interval(&self, inputs: &[Interval]) -> Interval {
        let mut roots = self.fold(|node: Node<Interval>| match node {
            Node::Input(index) => inputs[index].clone(),
            Node::Constant(number) | Node::Parameter(number) => Interval::around(number.get().into(), 0.0),
            Node::Unary(op, a) => a.unary(op),
            Node::Binary(op, a, b) => a.binary(op, &b),
        });
        roots.swap_remove(0)
    }
}
