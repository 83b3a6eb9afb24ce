//! Recursive descent over a formula's tokens, with a bound on its depth.

use std::ops::Range;

use super::functions::{Function, constant, function, power};
use super::tokens::{Token, tokens};
use super::{FormulaError, TypedFormula};
use crate::formula::Expr;

type Parsed = Result<Expr, FormulaError>;

/// The formula, of x, y, z and then its variables, with their names.
pub fn parse(text: &str) -> Result<(Expr, Vec<String>), FormulaError> {
    let mut parser = Parser { tokens: tokens(text)?, next: 0, nesting: 0, variables: Vec::new() };
    let expr = parser.sum()?;
    match parser.peek() {
        Token::End => Ok((expr, parser.variables)),
        Token::Sign(')') => Err(parser.mistake("this bracket closes nothing")),
        _ => Err(parser.unexpected()),
    }
}

struct Parser {
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    nesting: usize,
    variables: Vec<String>,
}

impl Parser {
    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn eat(&mut self, sign: char) -> bool {
        let found = *self.peek() == Token::Sign(sign);
        self.next += usize::from(found);
        found
    }

    /// At the next token.
    fn mistake(&self, cause: impl Into<String>) -> FormulaError {
        FormulaError { place: self.tokens[self.next].1.clone(), cause: cause.into() }
    }

    /// From the token `first` to the last one read.
    fn mistake_from(&self, first: usize, cause: impl Into<String>) -> FormulaError {
        FormulaError {
            place: self.tokens[first].1.start..self.tokens[self.next - 1].1.end,
            cause: cause.into(),
        }
    }

    /// For a token that follows a complete value.
    fn unexpected(&self) -> FormulaError {
        self.mistake(match self.peek() {
            Token::Sign(',') => "a comma only separates a function's arguments; write decimals with a point",
            _ => "an operator such as * is missing before this",
        })
    }

    fn finite(&self, first: usize, expr: Expr) -> Parsed {
        match expr.constant() {
            Some(value) if !value.is_finite() => Err(self.mistake_from(first, "this is too large")),
            _ => Ok(expr),
        }
    }

    fn sum(&mut self) -> Parsed {
        let first = self.next;
        let mut sum = self.product()?;
        loop {
            if self.eat('+') {
                sum = sum + self.product()?;
            } else if self.eat('-') {
                sum = sum - self.product()?;
            } else {
                return Ok(sum);
            }
            sum = self.finite(first, sum)?;
        }
    }

    fn product(&mut self) -> Parsed {
        let first = self.next;
        let mut product = self.signed()?;
        loop {
            let follows_number = matches!(self.tokens[self.next - 1].0, Token::Number(_));
            // Papers write 2x and 3(a + b).
            if self.eat('*') || follows_number && matches!(self.peek(), Token::Name(_) | Token::Sign('(')) {
                product = product * self.signed()?;
            } else if self.eat('/') {
                let start = self.next;
                let divisor = self.signed()?;
                if divisor.constant() == Some(0.0) {
                    return Err(self.mistake_from(start, "this divides by zero"));
                }
                product = product
                    * divisor.constant().map_or_else(|| divisor.recip(), |value| value.recip().into());
                if matches!(self.peek(), Token::Name(_) | Token::Sign('(')) {
                    return Err(self.mistake("write * before this, or bracket it with the divisor"));
                }
            } else {
                return Ok(product);
            }
            product = self.finite(first, product)?;
        }
    }

    /// Every kind of nesting passes through here.
    fn signed(&mut self) -> Parsed {
        if self.nesting > TypedFormula::MOST_NESTING {
            return Err(self.mistake(format!("it is nested more than {} deep", TypedFormula::MOST_NESTING)));
        }
        self.nesting += 1;
        let first = self.next;
        let expr = if self.eat('-') {
            -self.signed()?
        } else if self.eat('+') {
            self.signed()?
        } else {
            let base = self.value()?;
            if self.eat('^') { power(&base, &self.signed()?) } else { base }
        };
        self.nesting -= 1;
        self.finite(first, expr)
    }

    fn value(&mut self) -> Parsed {
        let first = self.next;
        let token = self.peek().clone();
        if matches!(token, Token::End | Token::Sign('+' | '-' | '*' | '/' | '^' | ')' | ',')) {
            return Err(self.mistake("a number, a name or a bracket is missing here"));
        }
        self.next += 1;
        let expr = match token {
            Token::Number(number) => number.into(),
            Token::Name(name) => self.named(first, name)?,
            _ => {
                let inner = self.sum()?;
                self.close(first)?;
                inner
            }
        };
        self.finite(first, expr)
    }

    fn close(&mut self, opening: usize) -> Result<(), FormulaError> {
        if self.eat(')') {
            Ok(())
        } else if *self.peek() == Token::End {
            Err(FormulaError {
                place: self.tokens[opening].1.clone(),
                cause: "this bracket is never closed".into(),
            })
        } else {
            Err(self.unexpected())
        }
    }

    fn named(&mut self, first: usize, name: String) -> Parsed {
        let known = name.to_lowercase();
        if let Some(function) = function(&known) {
            return self.call(first, &name, &function);
        }
        if let Some(axis) = ["x", "y", "z"].iter().position(|&axis| axis == known) {
            return Ok(Expr::input(axis));
        }
        if let Some(value) = constant(&known) {
            return Ok(value.into());
        }
        if *self.peek() == Token::Sign('(') {
            return Err(
                self.mistake_from(first, format!("there is no function '{name}'; to multiply, write *"))
            );
        }
        let index =
            self.variables.iter().position(|variable| *variable == name).unwrap_or(self.variables.len());
        if index == TypedFormula::MOST_VARIABLES {
            return Err(self.mistake_from(first, format!("it has more than {index} names of its own")));
        }
        if index == self.variables.len() {
            self.variables.push(name);
        }
        Ok(Expr::input(3 + index))
    }

    fn call(&mut self, first: usize, name: &str, function: &Function) -> Parsed {
        if !self.eat('(') {
            return Err(self.mistake_from(first, format!("{name} needs brackets, as in {name}(x)")));
        }
        let mut arguments = vec![self.sum()?];
        while self.eat(',') {
            arguments.push(self.sum()?);
        }
        self.close(first + 1)?;
        if !function.arguments.contains(&arguments.len()) {
            let takes = match function.arguments.clone().into_inner() {
                (1, 1) => "1 argument".to_owned(),
                (least, most) if least == most => format!("{least} arguments"),
                (least, most) => format!("{least} to {most} arguments"),
            };
            return Err(self.mistake_from(first, format!("{name} takes {takes}, not {}", arguments.len())));
        }
        Ok((function.build)(&arguments))
    }
}
