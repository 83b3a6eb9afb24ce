//! Text STL. Exporters agree on little but `vertex x y z`, so the reader is strict about vertices
//! and takes any name, normal, letter case and layout around them.

use std::io::Read;

use glam::DVec3;

use super::words::{Words, words_of};
use super::{Contents, Unreadable, Welder};

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Solid,
    EndSolid,
    Facet,
    Vertex,
    EndFacet,
    /// The first half of `end solid`, `end facet` or `end loop`.
    End,
    Other,
    Nothing,
}

struct Reader<R> {
    words: Words<R>,
    welder: Welder,
    decimal_comma: bool,
}

pub fn read(stream: impl Read) -> Result<Contents, Unreadable> {
    let mut reader = Reader { words: Words::new(stream), welder: Welder::new(0), decimal_comma: false };
    let mut last = Word::Nothing;
    loop {
        match reader.keyword()? {
            Word::Nothing => break,
            word @ (Word::Solid | Word::EndSolid) => {
                reader.skip_name()?;
                last = word;
            }
            Word::Facet => {
                reader.facet()?;
                last = Word::Facet;
            }
            Word::Vertex => return Err(reader.fault("a vertex lies outside any facet".into())),
            Word::EndFacet | Word::End => {}
            // Comments, and extensions such as `color`.
            Word::Other => reader.words.skip_line()?,
        }
    }
    if last == Word::Nothing {
        return Err(Unreadable::Foreign);
    }
    let mut contents = reader.welder.finish()?;
    if last != Word::EndSolid {
        contents.unfinished =
            Some(format!("it stops at line {} with part of the surface missing", reader.words.line));
    }
    if reader.decimal_comma {
        contents.notes.push("Commas in the file's numbers were read as decimal points.".into());
    }
    Ok(contents)
}

/// About how many triangles a stretch of the file holds.
pub fn triangles_in(sample: &[u8]) -> usize {
    words_of(sample).filter(|word| classify(word) == Word::Vertex).count() / 3
}

impl<R: Read> Reader<R> {
    fn keyword(&mut self) -> Result<Word, Unreadable> {
        Ok(match classify(self.words.next()?) {
            Word::End => match classify(self.words.next()?) {
                Word::Solid => Word::EndSolid,
                _ => Word::EndFacet,
            },
            word => word,
        })
    }

    /// A name runs to the end of its line, keywords and all, unless whole facets share the line.
    fn skip_name(&mut self) -> Result<(), Unreadable> {
        loop {
            let line: Vec<Word> = words_of(self.words.rest_of_line()?).map(classify).collect();
            let mut rest = line.into_iter();
            let first = rest.next();
            let vertices = rest.clone().filter(|&word| word == Word::Vertex).count();
            if vertices < 3 || !rest.any(|word| word == Word::EndFacet) {
                return Ok(self.words.skip_line()?);
            }
            if first == Some(Word::Facet) {
                return Ok(());
            }
            self.words.next()?;
        }
    }

    fn facet(&mut self) -> Result<(), Unreadable> {
        let (mut corners, mut count) = ([DVec3::ZERO; 3], 0);
        loop {
            match self.keyword()? {
                Word::Vertex => {
                    corners[count.min(2)] = DVec3::new(self.number()?, self.number()?, self.number()?);
                    count += 1;
                    // A few exporters write quadrilaterals, which become a fan.
                    if count >= 3 {
                        self.welder.add(corners)?;
                        corners[1] = corners[2];
                    }
                }
                Word::EndFacet if count >= 3 => return Ok(()),
                // The normal, which the order of the vertices makes redundant.
                Word::Other if count == 0 => {}
                word => {
                    let problem = match (word, count) {
                        (Word::Other, _) => "expected `vertex` or `endloop`".into(),
                        (_, 3..) => "the facet before this has no `endloop`".into(),
                        _ => format!("a facet has {count} of its 3 vertices"),
                    };
                    return Err(self.fault(problem));
                }
            }
        }
    }

    fn number(&mut self) -> Result<f64, Unreadable> {
        let word = self.words.next()?;
        let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok()).or_else(|| {
            // Fortran's exponents, and the decimal commas of many locales.
            let word = String::from_utf8_lossy(word);
            let word = word.trim_end_matches(',');
            self.decimal_comma |= word.contains(',');
            word.replace(['d', 'D'], "e").replace(',', ".").parse::<f64>().ok()
        });
        match number {
            Some(number) if (number as f32).is_finite() => Ok(number),
            _ => {
                let shown = String::from_utf8_lossy(&word[..word.len().min(40)]);
                let problem = format!("the coordinate {shown:?} is not a finite number");
                Err(self.fault(problem))
            }
        }
    }

    /// A fault in the file's last word means that the file was cut there.
    fn fault(&mut self, problem: String) -> Unreadable {
        let line = self.words.line;
        match self.words.next() {
            Ok([]) => Unreadable::Truncated(format!("it stops in the middle of a facet, at line {line}")),
            _ => Unreadable::Line { line, problem },
        }
    }
}

#[inline]
fn classify(word: &[u8]) -> Word {
    let is = |keyword: &str| word.eq_ignore_ascii_case(keyword.as_bytes());
    let starts = |keyword: &str| {
        word.get(..keyword.len()).is_some_and(|it| it.eq_ignore_ascii_case(keyword.as_bytes()))
    };
    match word {
        [] => Word::Nothing,
        _ if is("vertex") => Word::Vertex,
        _ if is("facet") => Word::Facet,
        _ if is("endloop") || is("endfacet") => Word::EndFacet,
        _ if is("end") => Word::End,
        _ if starts("endsolid") => Word::EndSolid,
        _ if starts("solid") => Word::Solid,
        _ => Word::Other,
    }
}
