//! Typed formulas: what they mean, what is wrong with them, and how they are calibrated.

use std::f32::consts::TAU;

use glam::Vec3;
use proptest::prelude::*;
use trabec_infill::{Amount, Form, Infill, PRESETS, Part, PartError, Pattern, TypedFormula};

use crate::{assert_near, model, points, seeded};

const GYROID: &str = "sin(x)*cos(y) + sin(y)*cos(z) + sin(z)*cos(x)";

fn typed(formula: &str, form: Form, density: f32) -> Part {
    let (formula, amount) = (formula.to_owned(), Amount::Density(density));
    Part { pattern: Pattern::Formula, formula, form: Some(form), amount, wall: 0.0, ..Part::default() }
}

fn solid_share(infill: &Infill) -> f32 {
    points(100_000).filter(|&point| infill.value(point, 0.0) < 0.0).count() as f32 / 1000.0
}

#[test]
fn operators_and_functions_mean_what_they_do_in_mathematics() {
    type Meaning = fn(f32, f32, f32) -> f32;
    let cases: [(&str, Meaning); 14] = [
        ("x - y - z", |x, y, z| x - y - z),
        ("x / y * z + 1e-1", |x, y, z| x / y * z + 0.1),
        ("-x^2 + 2^-y + z**3", |x, y, z| -(x * x) + 2f32.powf(-y) + z.powi(3)),
        ("2^3^x + (-y)^3 + z^-2", |x, y, z| 2f32.powf(3f32.powf(x)) - y.powi(3) + z.powi(-2)),
        ("2x^2 − 3(Y + 1) × π", |x, y, _| 2.0 * x * x - 3.0 * (y + 1.0) * TAU / 2.0),
        ("tan(x) + asin(y) + acos(z)", |x, y, z| x.tan() + y.asin() + z.acos()),
        ("atan(x) + atan2(y, -z)", |x, y, z| x.atan() + y.atan2(-z)),
        ("sinh(x) + cosh(y) * tanh(z)", |x, y, z| x.sinh() + y.cosh() * z.tanh()),
        ("exp(x) + ln(y) + log10(z) * sqrt(e)", |x, y, z| x.exp() + y.ln() + z.log10() * 0.5f32.exp()),
        ("floor(9*x) + ceil(9*y) + round(9*z)", |x, y, z| {
            (9.0 * x).floor() + (9.0 * y).ceil() + (9.0 * z).round()
        }),
        ("mod(-x, y) + fract(-z) * sign(-x)", |x, y, z| (-x).rem_euclid(y) - (1.0 - z)),
        ("min(x, y, z) * max(x, y) + hypot(x, y, z)", |x, y, z| {
            x.min(y).min(z) * x.max(y) + x.hypot(y).hypot(z)
        }),
        ("clamp(x, 0.4, 1) + mix(y, z, 0.25) + abs(-z)", |_, y, z| 0.4 + 0.75 * y + 1.25 * z),
        ("smin(x, x, 0.4) + 2*smax(y, y) + smin(z, 9)", |x, y, z| x - 0.1 + 2.0 * (y + 0.125) + z),
    ];
    for (text, expected) in cases {
        let value = TypedFormula::parse(text).unwrap().graph().value(&[0.3, 0.7, 0.45]);
        assert!((value - expected(0.3, 0.7, 0.45)).abs() < 1e-4, "{text}: {value}");
    }
}

#[test]
fn a_mistake_is_underlined_with_its_cause() {
    let cases = [
        ("sin(x) + ", "", "is missing here"),
        ("sin(x + cos(y)", "(", "never closed"),
        ("x + y)", ")", "closes nothing"),
        ("sin x", "sin", "needs brackets"),
        ("π*sine(x)", "sine", "no function 'sine'"),
        ("sin(x) cos(y)", "cos", "operator"),
        ("0,5*x", ",", "decimals with a point"),
        ("1 + sin(x, y)", "sin(x, y)", "takes 1 argument, not 2"),
        ("x / (1 - 1)", "(1 - 1)", "divides by zero"),
        ("x / 2pi", "pi", "write *"),
        ("1.2.3", "1.2.3", "not a number"),
        ("x + 1e30*1e30", "1e30*1e30", "too large"),
        ("f = cos(x)", "=", "one side"),
        ("x; } fn main", ";", "no meaning"),
    ];
    for (text, underlined, cause) in cases {
        let error = TypedFormula::parse(text).unwrap_err();
        assert_eq!(
            text.chars().take(error.place.end).skip(error.place.start).collect::<String>(),
            underlined
        );
        assert!(error.cause.contains(cause), "{text}: {error}");
    }
}

#[test]
fn length_nesting_and_names_are_limited() {
    let cause = |text: String| TypedFormula::parse(&text).unwrap_err().cause;
    assert!(cause("x+".repeat(1_000_000)).contains("longer than 1000"));
    assert!(cause("(".repeat(900)).contains("nested"));
    assert!(cause("-".repeat(900)).contains("nested"));
    assert!(cause("x^".repeat(400)).contains("nested"));
    assert!(cause((0..20).map(|index| format!("a{index}+")).collect()).contains("more than 16 names"));
    let longest = typed(&("x*y-".repeat(249) + "z"), Form::Skeletal, 30.0);
    assert_near(solid_share(&Infill::new(&longest, &model()).unwrap()), 30.0, 0.5);
}

#[test]
fn other_names_are_sliders_that_leave_the_shader_alone() {
    let text = "cos(x) + stretch*cos(y) + cos(z) + stretch*bias_2";
    assert_eq!(TypedFormula::parse(text).unwrap().variables(), ["stretch", "bias_2"]);
    let with =
        |name: &str| Part { variables: [(name.to_owned(), 1.2)].into(), ..typed(text, Form::Skeletal, 40.0) };
    let [usual, set] = [typed(text, Form::Skeletal, 40.0), with("stretch")]
        .map(|part| Infill::new(&part, &model()).unwrap());
    assert_eq!(usual.wgsl(), set.wgsl());
    assert_ne!(usual.parameters(), set.parameters());
    assert!(!set.wgsl().contains("stretch"));
    assert_eq!(
        Infill::new(&with("strech"), &model()).unwrap_err(),
        PartError::UnknownVariable { name: "strech".into() }
    );
}

#[test]
fn presets_and_odd_formulas_get_the_density_asked_for() {
    let odd = [
        "sqrt(sin(x)) + cos(y) + cos(z)",
        "tan(x) + cos(y)*sin(z)",
        "ln(cos(x) + cos(y) + 1.5)",
        "sin(x) + z/9",
        "x*y*z",
    ];
    for formula in PRESETS.iter().map(|preset| preset.name).chain(odd) {
        let infill = Infill::new(&typed(formula, Form::Sheet, 20.0), &model());
        let infill = infill.unwrap_or_else(|error| panic!("{formula}: {error}"));
        assert!((solid_share(&infill) - 20.0).abs() < 0.5, "{formula}: {}", solid_share(&infill));
        assert_eq!(
            infill.notes().concat().contains("does not repeat"),
            formula.ends_with(['9', 'z']),
            "{formula}"
        );
    }
}

#[test]
fn formulas_that_cannot_fill_a_part_say_why() {
    let refusal =
        |formula, form| Infill::new(&typed(formula, form, 20.0), &model()).map(|_| formula).unwrap_err();
    assert_eq!(refusal("3", Form::Sheet), PartError::ConstantFormula);
    assert_eq!(refusal("sin(x)^2 + cos(x)^2", Form::Skeletal), PartError::ConstantFormula);
    assert_eq!(refusal("sqrt(-1 - x^2)", Form::Sheet), PartError::ConstantFormula);
    assert_eq!(refusal("x^100", Form::Sheet), PartError::HugeFormula);
    assert_eq!(refusal("cos(x) + cos(y) + cos(z) - 2", Form::Sheet), PartError::EnclosingSheet);
    assert!(matches!(
        refusal("floor(2*sin(x))", Form::Skeletal),
        PartError::FallsApart { .. } | PartError::Plateau { .. }
    ));
}

/// The search for saddles is on a grid, where the built-in patterns know theirs exactly.
#[test]
fn a_typed_pattern_is_found_to_fall_apart_where_the_built_in_one_does() {
    for (formula, form, density, nearest) in [
        ("cos(x) + cos(y) + cos(z)", Form::Skeletal, 15.0, 22.0),
        ("cos(x) + cos(y) + cos(z)", Form::Sheet, 70.0, 57.0),
        (GYROID, Form::Skeletal, 1.0, 2.0),
    ] {
        let refusal = Infill::new(&typed(formula, form, density), &model()).unwrap_err();
        assert_eq!(refusal.nearest_amount(), Some(Amount::Density(nearest)), "{formula}");
    }
    let gyroid = typed(GYROID, Form::Skeletal, 20.0);
    let [found, known] = [gyroid.clone(), Part { pattern: Pattern::Gyroid, ..gyroid }]
        .map(|part| Infill::new(&part, &model()).unwrap());
    assert_eq!(found.value(Vec3::ONE, 0.0), known.value(Vec3::ONE, 0.0));
    assert_near(found.measures().unwrap().thickness, known.measures().unwrap().thickness, 0.05);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_parses_or_is_refused_at_a_place_within_it(text in "([-+*/^(),.eπ x0-9]|sin|min|a){0,12}") {
        if let Err(error) = TypedFormula::parse(&text) {
            prop_assert!(error.place.start < error.place.end && error.place.end <= text.chars().count() + 1);
        }
    }
}

#[test]
fn an_equation_with_zero_is_its_other_side() {
    let [equation, side] = ["cos(x) + y = 0 ", "cos(x) + y"].map(|text| TypedFormula::parse(text).unwrap());
    assert_eq!(equation.graph(), side.graph());
}

#[test]
fn names_that_ran_together_are_refused_unless_they_are_set() {
    for (name, meant) in [
        ("sinx", "sin(x)"),
        ("xy", "x*y"),
        ("cosyz", "cos(y*z)"),
        ("pix", "pi*x"),
        ("cos2x", "cos(2*x)"),
        ("sinxcosy", "sin(x)*cos(y)"),
        ("xasinz", "x*asin(z)"),
        ("CosX", "cos(x)"),
    ] {
        let mut part = typed(&format!("cos(x) + cos(y) + cos(z) + {name}*kx*x0*ex*xmax"), Form::Sheet, 20.0);
        let refusal = PartError::RunTogether { name: name.into(), meant: meant.into() };
        assert_eq!(Infill::new(&part, &model()).unwrap_err(), refusal);
        part.variables.insert(name.into(), 0.1);
        assert!(Infill::new(&part, &model()).is_ok());
    }
}
