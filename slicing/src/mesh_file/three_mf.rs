//! 3MF: a zip that holds the mesh as XML. Batches of lines are set and deflated on the worker threads.
//!
//! Coordinates are written with the fewest digits that read back exactly, so it is the same mesh as the STL.

use std::fs::File;

use quick_xml::escape::escape;
use trabec_mesh::{Mesh, Progress};

use super::STAGE;
use crate::export::{Archive, Deflated, Failure, PROGRAM, Table, VERSION};
use crate::stream;

const MODEL_PART: &str = "3D/3dmodel.model";
const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
const CONTENT_TYPES: &str = r#"
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
"#;
const BETWEEN: &str = "</vertices>\n<triangles>\n";
const ENDING: &str = r#"</triangles>
</mesh>
</object>
</resources>
<build><item objectid="1"/></build>
</model>
"#;
const BATCH: usize = 1 << 13;

enum Piece<'a> {
    Text(&'a str),
    Vertices(&'a [glam::Vec3]),
    Triangles(&'a [[u32; 3]]),
}

pub fn write(mesh: &Mesh, name: &str, file: &mut File, progress: &Progress) -> Result<(), Failure> {
    let opening = opening(name);
    let mut pieces = vec![Piece::Text(&opening)];
    pieces.extend(mesh.vertices.chunks(BATCH).map(Piece::Vertices));
    pieces.push(Piece::Text(BETWEEN));
    pieces.extend(mesh.triangles.chunks(BATCH).map(Piece::Triangles));
    pieces.push(Piece::Text(ENDING));

    let mut model = Deflated::default();
    progress.begin(STAGE, pieces.len());
    stream(
        pieces.len(),
        progress,
        |index| pieces[index].table().deflated(),
        |_, piece| {
            model.append(&piece);
            Ok::<_, Failure>(())
        },
    )?;

    let mut archive = Archive::new(file);
    archive.add_text("[Content_Types].xml", &[DECLARATION, CONTENT_TYPES].concat())?;
    archive.add_text("_rels/.rels", &relationships())?;
    archive.add_deflated(MODEL_PART, model)?;
    Ok(archive.finish()?)
}

impl Piece<'_> {
    fn table(&self) -> Table {
        let mut table = Table::default();
        match *self {
            Self::Text(text) => table.put(text),
            Self::Vertices(vertices) => {
                let mut digits = zmij::Buffer::new();
                lines(&mut table, vertices, ["<vertex x=\"", "\" y=\"", "\" z=\""], |table, vertex, axis| {
                    table.put(digits.format_finite(vertex[axis]));
                });
            }
            Self::Triangles(triangles) => {
                let mut digits = itoa::Buffer::new();
                let markup = ["<triangle v1=\"", "\" v2=\"", "\" v3=\""];
                lines(&mut table, triangles, markup, |table, corners, corner| {
                    table.put(digits.format(corners[corner]));
                });
            }
        }
        table
    }
}

/// An element for each row, with `markup` before each of its three numbers.
#[inline(always)]
fn lines<T>(table: &mut Table, rows: &[T], markup: [&str; 3], mut number: impl FnMut(&mut Table, &T, usize)) {
    const END: &str = "\"/>\n";
    for (index, row) in rows.iter().enumerate() {
        for (column, markup) in markup.into_iter().enumerate() {
            table.begin_field();
            // The end of the line before is as predictable as the start of this one, so it is the same field.
            if column == 0 && index > 0 {
                table.put(END);
            }
            table.put(markup);
            number(table, row, column);
        }
    }
    table.put(END);
}

fn opening(name: &str) -> String {
    // XML has no way to spell most of these.
    let name = name.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    let name = escape(name);
    format!(
        r#"{DECLARATION}
<model unit="millimeter" xml:lang="en-US" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
<metadata name="Title">{name}</metadata>
<metadata name="Application">{PROGRAM} {VERSION}</metadata>
<resources>
<object id="1" type="model" name="{name}">
<mesh>
<vertices>
"#
    )
}

fn relationships() -> String {
    format!(
        r#"{DECLARATION}
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/{MODEL_PART}" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
"#
    )
}
