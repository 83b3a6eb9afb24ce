//! The operations that formulas are made of, and what each means on one number.
//!
//! Each is finite for every number, so that no formula is undefined anywhere.

pub const TINY: f32 = 1e-6;
pub const EXPONENTS: [f32; 2] = [-80.0, 30.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Abs,
    Square,
    /// Zero below zero.
    Sqrt,
    Sin,
    Cos,
    /// The distance to the nearest whole number.
    Zigzag,
    Floor,
    /// One from zero up, and zero below.
    Step,
    /// Falls back to zero within [`TINY`] of zero.
    Recip,
    /// Levels off outside [`EXPONENTS`].
    Exp,
    /// Levels off below [`TINY`].
    Ln,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Min,
    Max,
    /// The lesser, rounded off where the two are within one of each other. It rises with each.
    SmoothMin,
    /// The angle of the point (right, left).
    Atan2,
}

impl Unary {
    pub fn apply(self, a: f32) -> f32 {
        match self {
            Self::Abs => a.abs(),
            Self::Square => a * a,
            Self::Sqrt => a.max(0.0).sqrt(),
            Self::Sin => a.sin(),
            Self::Cos => a.cos(),
            Self::Zigzag => (a - a.round()).abs(),
            Self::Floor => a.floor(),
            Self::Step => f32::from(a >= 0.0),
            Self::Recip => a / (a * a).max(TINY * TINY),
            Self::Exp => a.clamp(EXPONENTS[0], EXPONENTS[1]).exp(),
            Self::Ln => a.max(TINY).ln(),
        }
    }
}

impl Binary {
    pub fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::SmoothMin => a.min(b) - (1.0 - (a - b).abs()).max(0.0).powi(2) * 0.25,
            Self::Atan2 => a.atan2(b),
        }
    }
}

/// An `f32` that is compared by its bits, so that nodes can be hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number(u32);

impl Number {
    pub fn new(value: f32) -> Self {
        Self(value.to_bits())
    }

    pub fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

/// One step of a formula, with operands of type `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node<T> {
    Input(usize),
    Constant(Number),
    /// A number that a slider moves. Shaders read it from a uniform, so they are not recompiled.
    Parameter(Number),
    Unary(Unary, T),
    Binary(Binary, T, T),
}

impl<T> Node<T> {
    pub fn map<U>(&self, mut operand: impl FnMut(&T) -> U) -> Node<U> {
        match self {
            Self::Input(index) => Node::Input(*index),
            Self::Constant(number) => Node::Constant(*number),
            Self::Parameter(number) => Node::Parameter(*number),
            Self::Unary(op, a) => Node::Unary(*op, operand(a)),
            Self::Binary(op, a, b) => Node::Binary(*op, operand(a), operand(b)),
        }
    }
}
