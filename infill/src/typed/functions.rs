//! The functions and constants that a typed formula may use, built from the graph's few operations.

use std::f32::consts::{E, LOG10_E, PI, TAU};
use std::ops::RangeInclusive;

use crate::formula::Expr;

/// The blend of `smin` and `smax` when none is given.
const USUAL_BLEND: f32 = 0.5;

pub struct Function {
    pub arguments: RangeInclusive<usize>,
    pub build: fn(&[Expr]) -> Expr,
}

pub fn constant(name: &str) -> Option<f32> {
    match name {
        "pi" | "π" => Some(PI),
        "tau" => Some(TAU),
        "e" => Some(E),
        _ => None,
    }
}

pub fn function(name: &str) -> Option<Function> {
    let taking = |arguments, build| Some(Function { arguments, build });
    match name {
        "sin" => taking(1..=1, |a| a[0].sin()),
        "cos" => taking(1..=1, |a| a[0].cos()),
        "tan" => taking(1..=1, |a| a[0].sin() * a[0].cos().recip()),
        "asin" => taking(1..=1, |a| a[0].atan2(other_side(&a[0]))),
        "acos" => taking(1..=1, |a| other_side(&a[0]).atan2(&a[0])),
        "atan" => taking(1..=1, |a| a[0].atan2(1.0)),
        "atan2" => taking(2..=2, |a| a[0].atan2(&a[1])),
        "sinh" => taking(1..=1, |a| (a[0].exp() - (-&a[0]).exp()) * 0.5),
        "cosh" => taking(1..=1, |a| (a[0].exp() + (-&a[0]).exp()) * 0.5),
        "tanh" => taking(1..=1, |a| ((&a[0] * 2.0).exp() + 1.0).recip() * -2.0 + 1.0),
        "exp" => taking(1..=1, |a| a[0].exp()),
        "ln" | "log" => taking(1..=1, |a| a[0].ln()),
        "log10" => taking(1..=1, |a| a[0].ln() * LOG10_E),
        "sqrt" => taking(1..=1, |a| a[0].sqrt()),
        "pow" => taking(2..=2, |a| power(&a[0], &a[1])),
        "abs" => taking(1..=1, |a| a[0].abs()),
        "sign" => taking(1..=1, |a| a[0].sign()),
        "floor" => taking(1..=1, |a| a[0].floor()),
        "ceil" => taking(1..=1, |a| -(-&a[0]).floor()),
        "round" => taking(1..=1, |a| (&a[0] + 0.5).floor()),
        "fract" => taking(1..=1, |a| a[0].fract()),
        "mod" => taking(2..=2, |a| (&a[0] * a[1].recip()).fract() * &a[1]),
        "clamp" => taking(3..=3, |a| a[0].clamp(&a[1], &a[2])),
        "mix" => taking(3..=3, |a| &a[0] + (&a[1] - &a[0]) * &a[2]),
        "hypot" => taking(2..=3, |a| a.iter().fold(Expr::from(0.0), |sum, side| sum + side.square()).sqrt()),
        "min" => taking(2..=8, |a| a[1..].iter().fold(a[0].clone(), |least, next| least.min(next))),
        "max" => taking(2..=8, |a| a[1..].iter().fold(a[0].clone(), |most, next| most.max(next))),
        "smin" => taking(2..=3, |a| smooth_min(&a[0], &a[1], a.get(2))),
        "smax" => taking(2..=3, |a| -smooth_min(&-&a[0], &-&a[1], a.get(2))),
        _ => None,
    }
}

/// A whole exponent keeps the base's sign. Any other takes the base's size, so as to be defined.
pub fn power(base: &Expr, exponent: &Expr) -> Expr {
    match exponent.constant().filter(|exponent| exponent.fract() == 0.0 && exponent.abs() <= 1024.0) {
        Some(whole) if whole < 0.0 => whole_power(base, -whole as u32).recip(),
        Some(whole) => whole_power(base, whole as u32),
        None => (base.abs().ln() * exponent).exp(),
    }
}

fn whole_power(base: &Expr, exponent: u32) -> Expr {
    match exponent {
        0 => 1.0.into(),
        _ if exponent % 2 == 1 => whole_power(base, exponent - 1) * base,
        _ => whole_power(base, exponent / 2).square(),
    }
}

/// Of a right triangle whose hypotenuse is one.
fn other_side(side: &Expr) -> Expr {
    (-side.square() + 1.0).sqrt()
}

fn smooth_min(a: &Expr, b: &Expr, blend: Option<&Expr>) -> Expr {
    a.smooth_min(b, &blend.map_or(USUAL_BLEND.into(), |blend| blend.abs().max(1e-4)))
}
