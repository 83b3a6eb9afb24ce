//! The operations that formulas are made of, and what each means on one number.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Abs,
    Square,
    /// Zero below zero, so that no formula is undefined anywhere.
    Sqrt,
    Sin,
    Cos,
    /// The distance to the nearest whole number.
    Zigzag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Min,
    Max,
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
