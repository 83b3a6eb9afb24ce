//! Cuts a formula into numbers, names and signs, also as they are pasted from papers.

use std::ops::Range;

use super::{FormulaError, TypedFormula};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f32),
    Name(String),
    /// One of `+ - * / ^ ( ) ,`.
    Sign(char),
    End,
}

/// Each token with its place in characters. The last is [`Token::End`].
pub fn tokens(text: &str) -> Result<Vec<(Token, Range<usize>)>, FormulaError> {
    let most = TypedFormula::MOST_CHARACTERS;
    let characters: Vec<char> = text.chars().take(most + 1).collect();
    if characters.len() > most {
        return Err(FormulaError {
            place: most..most + 1,
            cause: format!("it is longer than {most} characters"),
        });
    }
    let run_from = |start: usize, belongs: fn(&char) -> bool| {
        start + characters.iter().skip(start).take_while(|character| belongs(character)).count()
    };
    let (mut tokens, mut start) = (Vec::new(), 0);
    loop {
        start = run_from(start, |character| character.is_whitespace());
        let mut end = start + 1;
        let token = match characters[start..] {
            [] => Token::End,
            ['*', '*', ..] => {
                end += 1;
                Token::Sign('^')
            }
            [sign @ ('+' | '-' | '*' | '/' | '^' | '(' | ')' | ','), ..] => Token::Sign(sign),
            ['−' | '–', ..] => Token::Sign('-'),
            ['×' | '·' | '⋅', ..] => Token::Sign('*'),
            // Papers give a surface as f = 0.
            ['=', ref rest @ ..] if String::from_iter(rest).trim() == "0" => {
                end = characters.len() + 1;
                Token::End
            }
            ['=', ..] => {
                let cause = "write only one side of the equation; the density sets the other".into();
                return Err(FormulaError { place: start..end, cause });
            }
            ['÷', ..] => Token::Sign('/'),
            ['0'..='9' | '.', ..] => {
                end = run_from(start, |&character| character.is_ascii_digit() || character == '.');
                if let ['e' | 'E', '+' | '-', '0'..='9', ..] | ['e' | 'E', '0'..='9', ..] = characters[end..]
                {
                    end = run_from(end + 2, char::is_ascii_digit);
                }
                let digits = String::from_iter(&characters[start..end]);
                let cause = format!("'{digits}' is not a number");
                Token::Number(digits.parse().map_err(|_| FormulaError { place: start..end, cause })?)
            }
            [first, ..] if first.is_alphabetic() => {
                end = run_from(start, |&next| next.is_alphabetic() || next.is_ascii_digit() || next == '_');
                Token::Name(String::from_iter(&characters[start..end]))
            }
            [other, ..] => {
                return Err(FormulaError {
                    place: start..end,
                    cause: format!("{other:?} has no meaning here"),
                });
            }
        };
        tokens.push((token, start..end));
        if end > characters.len() {
            return Ok(tokens);
        }
        start = end;
    }
}
