//! Formulas as they are written: cheap handles with arithmetic operators.

use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use super::op::{Binary, Node, Number, Unary};

/// A formula of numbered inputs. Building one works out whatever is constant.
#[derive(Clone, Debug)]
pub struct Expr(pub(super) Arc<Node<Expr>>);

pub type Point = [Expr; 3];

impl Expr {
    pub fn input(index: usize) -> Self {
        Self(Arc::new(Node::Input(index)))
    }

    pub fn inputs<const N: usize>() -> [Self; N] {
        std::array::from_fn(Self::input)
    }

    /// A number that can change without changing the formula's WGSL.
    pub fn parameter(value: f32) -> Self {
        Self(Arc::new(Node::Parameter(Number::new(value))))
    }

    pub fn constant(&self) -> Option<f32> {
        if let Node::Constant(number) = *self.0 { Some(number.get()) } else { None }
    }

    pub(super) fn unary(&self, op: Unary) -> Self {
        self.constant().map_or_else(|| Self(Arc::new(Node::Unary(op, self.clone()))), |a| op.apply(a).into())
    }

    pub(super) fn binary(&self, op: Binary, other: impl Into<Self>) -> Self {
        let other = other.into();
        match (op, self.constant(), other.constant()) {
            (_, Some(a), Some(b)) => op.apply(a, b).into(),
            (Binary::Mul, Some(0.0), _) | (Binary::Mul, _, Some(0.0)) => 0.0.into(),
            (Binary::Add, Some(0.0), _) | (Binary::Mul, Some(1.0), _) => other,
            (Binary::Add | Binary::Sub, _, Some(0.0)) | (Binary::Mul, _, Some(1.0)) => self.clone(),
            (Binary::Mul, _, Some(factor))
                if let Node::Binary(Binary::Mul, inner, earlier) = &*self.0
                    && let Some(earlier) = earlier.constant() =>
            {
                inner * (earlier * factor)
            }
            _ => Self(Arc::new(Node::Binary(op, self.clone(), other))),
        }
    }

    /// Builds a node again, with `input` for its inputs, and its parameters fixed as constants.
    pub(super) fn rebuilt(node: Node<Self>, input: impl FnOnce(usize) -> Self) -> Self {
        match node {
            Node::Input(index) => input(index),
            Node::Constant(number) | Node::Parameter(number) => number.get().into(),
            Node::Unary(op, a) => a.unary(op),
            Node::Binary(op, a, b) => a.binary(op, b),
        }
    }

    pub fn clamp(&self, low: impl Into<Self>, high: impl Into<Self>) -> Self {
        self.max(low).min(high)
    }

    /// The lesser of the two, rounded off where they are within `reach` of each other. It is no
    /// steeper than they are.
    pub fn smooth_min(&self, other: &Self, reach: &Self) -> Self {
        let scale = reach.recip();
        (self * &scale).binary(Binary::SmoothMin, other * scale) * reach
    }

    pub fn fract(&self) -> Self {
        self - self.floor()
    }

    /// One from zero up, and minus one below.
    pub fn sign(&self) -> Self {
        self.step() * 2.0 - 1.0
    }

    pub fn dot(a: &Point, b: &Point) -> Self {
        &a[0] * &b[0] + (&a[1] * &b[1] + &a[2] * &b[2])
    }

    pub fn length([x, y, z]: &Point) -> Self {
        (x.square() + (y.square() + z.square())).sqrt()
    }
}

impl From<f32> for Expr {
    fn from(value: f32) -> Self {
        Self(Arc::new(Node::Constant(Number::new(value))))
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

macro_rules! methods {
    ($($unary:ident $Unary:ident),*; $($binary:ident $Binary:ident),*) => {
        impl Expr {
            $(pub fn $unary(&self) -> Self {
                self.unary(Unary::$Unary)
            })*
            $(pub fn $binary(&self, other: impl Into<Self>) -> Self {
                self.binary(Binary::$Binary, other)
            })*
        }
    };
}
methods!(
    abs Abs, square Square, sqrt Sqrt, sin Sin, cos Cos, zigzag Zigzag, floor Floor, step Step, recip Recip,
    exp Exp, ln Ln; min Min, max Max, atan2 Atan2
);

macro_rules! operators {
    ($Left:ty: $($method:ident $Trait:ident),*) => {
        $(impl<Right: Into<Expr>> $Trait<Right> for $Left {
            type Output = Expr;
            fn $method(self, right: Right) -> Expr {
                self.binary(Binary::$Trait, right)
            }
        })*
        impl Neg for $Left {
            type Output = Expr;
            fn neg(self) -> Expr {
                self.binary(Binary::Mul, -1.0)
            }
        }
    };
}
operators!(Expr: add Add, sub Sub, mul Mul);
operators!(&Expr: add Add, sub Sub, mul Mul);
