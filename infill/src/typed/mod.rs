//! Formulas that users type. The text becomes graph nodes here and goes no further.

mod functions;
mod parser;
mod tokens;

use std::collections::BTreeMap;
use std::ops::Range;

use crate::PartError;
use crate::formula::{Expr, Graph, Point};

pub struct Preset {
    pub name: &'static str,
    pub title: &'static str,
    pub formula: &'static str,
}

pub const PRESETS: [Preset; 4] = [
    Preset {
        name: "neovius",
        title: "Neovius",
        formula: "3*(cos(x) + cos(y) + cos(z)) + 4*cos(x)*cos(y)*cos(z)",
    },
    Preset {
        name: "iwp",
        title: "Schoen IWP",
        formula: "2*(cos(x)*cos(y) + cos(y)*cos(z) + cos(z)*cos(x)) - (cos(2*x) + cos(2*y) + cos(2*z))",
    },
    Preset {
        name: "lidinoid",
        title: "Lidinoid",
        formula: "sin(2*x)*cos(y)*sin(z) + sin(2*y)*cos(z)*sin(x) + sin(2*z)*cos(x)*sin(y) \
                  - (cos(2*x)*cos(2*y) + cos(2*y)*cos(2*z) + cos(2*z)*cos(2*x)) + 0.3",
    },
    Preset {
        name: "split-p",
        title: "Split-P",
        formula: "1.1*(sin(2*x)*cos(y)*sin(z) + sin(2*y)*cos(z)*sin(x) + sin(2*z)*cos(x)*sin(y)) \
                  - 0.2*(cos(2*x)*cos(2*y) + cos(2*y)*cos(2*z) + cos(2*z)*cos(2*x)) \
                  - 0.4*(cos(2*x) + cos(2*y) + cos(2*z))",
    },
];

/// A mistake in a formula's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the formula has a mistake at character {}: {cause}", place.start + 1)]
pub struct FormulaError {
    /// The characters to underline, counted from zero. It may lie just past the end.
    pub place: Range<usize>,
    pub cause: String,
}

/// A parsed f(x, y, z).
#[derive(Clone, Debug)]
pub struct TypedFormula {
    graph: Graph,
    variables: Vec<String>,
}

impl TypedFormula {
    pub const MOST_CHARACTERS: usize = 1000;
    pub const MOST_NESTING: usize = 32;
    pub const MOST_VARIABLES: usize = 16;
    /// What a variable is until it is set.
    pub const USUAL_VALUE: f32 = 1.0;

    /// Takes a formula, or the name of one of the [`PRESETS`].
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        let preset = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(text.trim()));
        let (expr, variables) = parser::parse(preset.map_or(text, |preset| preset.formula))?;
        Ok(Self { graph: Graph::new(&[expr]), variables })
    }

    /// The names that need a slider, in the order in which they first appear.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// Of x, y, z and then the variables.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn with(
        self,
        values: &BTreeMap<String, f32>,
    ) -> Result<impl Fn(&Point) -> Expr + use<>, PartError> {
        if let Some(name) = values.keys().find(|name| !self.variables.contains(name)) {
            return Err(PartError::UnknownVariable { name: name.clone() });
        }
        for name in self.variables.iter().filter(|&name| !values.contains_key(name)) {
            if let Some(meant) = run_together(&name.to_lowercase()) {
                return Err(PartError::RunTogether { name: name.clone(), meant });
            }
        }
        let value = |name| Expr::parameter(values.get(name).copied().unwrap_or(Self::USUAL_VALUE));
        let values: Vec<Expr> = self.variables.iter().map(value).collect();
        Ok(move |point: &Point| self.graph.substitute(&[point.as_slice(), &values].concat()).remove(0))
    }
}

/// What a name such as `xy`, `cos2x` or `sinxcosy` was probably meant to be.
fn run_together(name: &str) -> Option<String> {
    let (start, axes) = name.split_at(name.trim_end_matches(['x', 'y', 'z']).len());
    let (start, number) = start.split_at(start.trim_end_matches(char::is_numeric).len());
    let factors = axes.chars().map(String::from).reduce(|left, right| format!("{left}*{right}"))?;
    let product = if number.is_empty() { factors } else { format!("{number}*{factors}") };
    if start.is_empty() {
        return Some(product);
    }
    start.char_indices().find_map(|(index, _)| {
        let (before, word) = start.split_at(index);
        // Names such as ex and ey are more often an eccentricity.
        let term = match functions::constant(word).filter(|_| word != "e") {
            Some(_) => format!("{word}*{product}"),
            None => functions::function(word).map(|_| format!("{word}({product})"))?,
        };
        Some(if before.is_empty() { term } else { format!("{}*{term}", run_together(before)?) })
    })
}
