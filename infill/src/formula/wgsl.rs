//! A graph as WGSL functions. The text holds only operations and numbers, never a user's words.

use std::fmt::Write;

use super::Graph;
use super::op::{Binary, EXPONENTS, Node, TINY, Unary};

impl Graph {
    /// One function for each root, named by `names`, all taking `arguments` and returning `f32`.
    ///
    /// `inputs` gives each input in terms of the arguments. Parameter `i` is read by calling
    /// `parameter(i)`, which the rest of the shader must supply.
    pub fn wgsl(&self, names: &[&str], arguments: &str, inputs: &[&str]) -> String {
        let mut text = String::new();
        for (name, &root) in names.iter().zip(&self.roots) {
            let _ = writeln!(text, "fn {name}({arguments}) -> f32 {{");
            let mut parameters = 0;
            for (index, node) in self.nodes[..=root].iter().enumerate() {
                let value = match node.map(|operand| format!("v{operand}")) {
                    Node::Input(input) => inputs[input].to_owned(),
                    // WGSL cannot spell infinity.
                    Node::Constant(number) => {
                        format!("{:e}f", Binary::Max.apply(number.get(), -1e38).min(1e38))
                    }
                    Node::Parameter(_) => {
                        parameters += 1;
                        format!("parameter({}u)", parameters - 1)
                    }
                    Node::Unary(op, a) => unary(op, &a),
                    Node::Binary(op, a, b) => binary(op, &a, &b),
                };
                let _ = writeln!(text, "    let v{index} = {value};");
            }
            let _ = writeln!(text, "    return v{root};\n}}");
        }
        text
    }
}

fn unary(op: Unary, a: &str) -> String {
    match op {
        Unary::Abs => format!("abs({a})"),
        Unary::Square => format!("{a} * {a}"),
        Unary::Sqrt => format!("sqrt(max({a}, 0.0))"),
        Unary::Sin => format!("sin({a})"),
        Unary::Cos => format!("cos({a})"),
        Unary::Zigzag => format!("abs({a} - round({a}))"),
        Unary::Floor => format!("floor({a})"),
        Unary::Step => format!("step(0.0, {a})"),
        Unary::Recip => format!("{a} / max({a} * {a}, {:e})", TINY * TINY),
        Unary::Exp => format!("exp(clamp({a}, {:?}, {:?}))", EXPONENTS[0], EXPONENTS[1]),
        Unary::Ln => format!("log(max({a}, {TINY:e}))"),
    }
}

fn binary(op: Binary, a: &str, b: &str) -> String {
    match op {
        Binary::Add => format!("{a} + {b}"),
        Binary::Sub => format!("{a} - {b}"),
        Binary::Mul => format!("{a} * {b}"),
        Binary::Min => format!("min({a}, {b})"),
        Binary::Max => format!("max({a}, {b})"),
        Binary::SmoothMin => {
            let overlap = format!("max(1.0 - abs({a} - {b}), 0.0)");
            format!("min({a}, {b}) - {overlap} * {overlap} * 0.25")
        }
        // WGSL promises nothing of `atan2` on the axes, where rays and sections often lie.
        Binary::Atan2 => format!("atan2(select({a}, 1e-15, {a} == 0.0), select({b}, 1e-15, {b} == 0.0))"),
    }
}
