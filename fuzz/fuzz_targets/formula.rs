//! Any text is refused at a place within it, or compiles to a tape and to WGSL of plain numbers.

#![no_main]

use trabec_infill::TypedFormula;
use trabec_infill::formula::{Expr, Tape, Values};

const INPUTS: usize = 3 + TypedFormula::MOST_VARIABLES;

libfuzzer_sys::fuzz_target!(|text: &str| match TypedFormula::parse(text) {
    Err(error) => assert!(!error.place.is_empty() && error.place.end <= text.chars().count() + 1),
    Ok(formula) => {
        let wgsl = formula.graph().wgsl(&["f"], "p: f32", &["p"; INPUTS]);
        assert!(wgsl.is_ascii() && !wgsl.contains("inf") && !wgsl.contains("NaN"));
        Tape::new(&formula.graph().substitute(&Expr::inputs::<INPUTS>()))
            .rows(&[Values::All(0.7); INPUTS], 1);
    }
});
