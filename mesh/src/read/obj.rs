//! Wavefront OBJ, through `tobj`.
//!
//! It is fed only the vertices and faces, a line at a time. Names in any encoding and missing
//! material files then cannot matter, and its errors get a line number.

use std::io::{self, BufRead, Read};

use glam::DVec3;
use tobj::{LoadError, LoadOptions};

use super::words::{Words, is_line_break, words_of};
use super::{Contents, MAX_TRIANGLES, Unreadable, Welder};
use crate::polygon::{area_vector, triangulate};

const MOST_CORNERS: usize = 100_000;

pub fn read(stream: impl Read) -> Result<Contents, Unreadable> {
    let mut lines = Geometry {
        words: Words::new(stream),
        line: Vec::new(),
        at: 0,
        number: 0,
        count: 0,
        vertices: 0,
        ends_abruptly: false,
        fault: None,
    };
    let loaded = tobj::load_obj_buf(&mut lines, &LoadOptions::default(), |_| Err(LoadError::OpenFileFailed));
    if let Some(fault) = lines.fault.take() {
        return Err(fault);
    }
    let (models, _) = loaded.map_err(|error| match error {
        LoadError::FaceVertexOutOfBounds => {
            Unreadable::Damaged("a face names a vertex that is not in the file".into())
        }
        LoadError::FaceParseError => lines.fault_here("a face's corners are not whole numbers"),
        _ => lines.fault_here("a vertex does not have three numbers"),
    })?;

    let mut welder = Welder::new(0);
    for tobj::Mesh { positions, indices, face_arities, .. } in models.iter().map(|model| &model.mesh) {
        let at = |vertex: u32| DVec3::from_slice(&positions[3 * vertex as usize..]);
        // No arities are listed if every face is a triangle.
        let mut arities = face_arities.iter().map(|&arity| arity as usize);
        let mut rest = &indices[..];
        while let Some(face) = rest.split_off(..arities.next().unwrap_or(3)) {
            let convex =
                |[a, b, c, d]: [u32; 4]| area_vector(&[a, b, c], at).dot(area_vector(&[a, c, d], at)) > 0.0;
            let triangles: &[[u32; 3]] = match *face {
                [a, b, c] => &[[a, b, c]],
                [a, b, c, d] if convex([a, b, c, d]) => &[[a, b, c], [a, c, d]],
                _ if !face.iter().all(|&vertex| at(vertex).is_finite()) => {
                    return Err(Unreadable::NotFinite(welder.count() + 1));
                }
                _ => &triangulate(&[face], at),
            };
            triangles.iter().try_for_each(|triangle| welder.add(triangle.map(at)))?;
        }
    }
    // OBJ has no count and no last word, but a cut file stops within a line, with vertices still unused.
    let used: usize = models.iter().map(|model| model.mesh.positions.len() / 3).sum();
    let unfinished = (lines.ends_abruptly && used < lines.vertices)
        .then(|| format!("it stops within line {} with part of the surface missing", lines.number));
    Ok(Contents { unfinished, ..welder.finish()? })
}

/// About how many triangles a stretch of the file holds.
pub fn triangles_in(sample: &[u8]) -> usize {
    let triangles = |line| {
        let mut words = words_of(line).take_while(|word| !word.starts_with(b"#"));
        if words.next() == Some(b"f") { words.count().saturating_sub(2) } else { 0 }
    };
    sample.split(is_line_break).map(triangles).sum()
}

/// The `v` and `f` lines, without colours, texture coordinates, normals or comments.
struct Geometry<R> {
    words: Words<R>,
    line: Vec<u8>,
    at: usize,
    number: usize,
    count: usize,
    vertices: usize,
    /// The file ends within one of these lines.
    ends_abruptly: bool,
    fault: Option<Unreadable>,
}

impl<R: Read> Geometry<R> {
    fn fault_here(&self, problem: &str) -> Unreadable {
        Unreadable::Line { line: self.number, problem: problem.into() }
    }

    fn next_line(&mut self) -> Result<(), Unreadable> {
        let is_face = loop {
            match self.words.next()? {
                [] => return Ok(()),
                b"v" => break false,
                b"f" => break true,
                _ => self.words.skip_line()?,
            }
        };
        self.number = self.words.line;
        self.count += 1;
        self.vertices += usize::from(!is_face);
        if self.count > 2 * MAX_TRIANGLES {
            return Err(Unreadable::TooManyTriangles);
        }
        self.line.push(if is_face { b'f' } else { b'v' });
        let mut fields = 0;
        while !matches!(self.words.rest_of_line()?.trim_ascii_start(), [] | [b'#', ..])
            && (is_face || fields < 3)
        {
            let mut word = self.words.next()?;
            // A backslash continues the line.
            if word == b"\\" {
                word = self.words.next()?;
            }
            let field = word.split(|&byte| byte == b'/').next().unwrap_or_default();
            fields += 1;
            // Both `nan` and `inf` would parse.
            if field.iter().any(|byte| byte.eq_ignore_ascii_case(&b'n')) {
                return Err(self.fault_here("a value is not a finite number"));
            }
            if fields > MOST_CORNERS {
                return Err(self.fault_here(&format!("a face is over the limit of {MOST_CORNERS} corners")));
            }
            self.line.push(b' ');
            self.line.extend(field);
        }
        if is_face && fields < 3 {
            return Err(self.fault_here("a face has fewer than three corners"));
        }
        self.line.push(b'\n');
        self.words.skip_line()?;
        self.ends_abruptly = self.words.is_at_end()?;
        Ok(())
    }
}

impl<R: Read> BufRead for Geometry<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.at == self.line.len() {
            self.line.clear();
            self.at = 0;
            if let Err(fault) = self.next_line() {
                self.fault = Some(fault);
                return Err(io::ErrorKind::InvalidData.into());
            }
        }
        Ok(&self.line[self.at..])
    }

    fn consume(&mut self, amount: usize) {
        self.at += amount;
    }
}

impl<R: Read> Read for Geometry<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(into)?;
        self.consume(amount);
        Ok(amount)
    }
}
