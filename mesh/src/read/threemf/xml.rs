//! The XML parts of a 3MF archive, streamed tag by tag within the limit on unzipped size.

use std::io::{BufRead, Read, Seek};
use std::str::FromStr;

use percent_encoding::percent_decode;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::inflow::Inflow;
use crate::read::{MAX_UNZIPPED_BYTES, Unreadable, decoded};

const DEEPEST_ELEMENT: usize = 64;

pub struct Archive<R> {
    zip: ZipArchive<R>,
    by_name: FxHashMap<Vec<u8>, usize>,
    unzipped: u64,
}

pub struct Tag<'a>(&'a BytesStart<'a>);

impl<R: Read + Seek + Send> Archive<R> {
    pub fn new(file: R) -> Result<Self, Unreadable> {
        let zip = ZipArchive::new(file)
            .map_err(|error| Unreadable::Damaged(format!("its zip archive cannot be opened ({error})")))?;
        let by_name = zip.file_names_raw().map(part_name).zip(0..).collect();
        Ok(Self { zip, by_name, unzipped: 0 })
    }

    /// The part at a path from the archive's root.
    pub fn find(&self, path: &str) -> Option<usize> {
        self.by_name.get(&part_name(path.as_bytes())).copied()
    }

    /// Calls `visit` with each opening tag of a part. Its error says what is wrong with that tag.
    ///
    /// It also gets some of the text after the tag, and may take whole empty elements off the front of that.
    pub fn scan(
        &mut self,
        part: usize,
        visit: impl FnMut(&[u8], Tag, &mut &[u8]) -> Result<(), Unreadable>,
    ) -> Result<(), Unreadable> {
        let file = self
            .zip
            .by_index(part)
            .map_err(|error| Unreadable::Damaged(format!("a part of it cannot be unzipped ({error})")))?;
        let size = file.size();
        self.unzipped = self.unzipped.saturating_add(size);
        if self.unzipped > MAX_UNZIPPED_BYTES {
            return Err(Unreadable::UnzipsTooLarge);
        }
        // The size is the archive's own claim, so no more than that is ever read.
        let text = decoded(file.take(size + 1));
        std::thread::scope(|scope| parse(Inflow::new(scope, text), visit))
    }
}

fn parse(
    text: Inflow,
    mut visit: impl FnMut(&[u8], Tag, &mut &[u8]) -> Result<(), Unreadable>,
) -> Result<(), Unreadable> {
    let mut reader = quick_xml::Reader::from_reader(text);
    let (mut buffer, mut depth) = (Vec::new(), 0_usize);
    loop {
        buffer.clear();
        reader.get_mut().begin_tag();
        let event = reader
            .read_event_into(&mut buffer)
            .map_err(|error| Unreadable::Damaged(format!("its XML is broken ({error})")))?;
        depth += usize::from(matches!(event, Event::Start(_)));
        match event {
            _ if depth > DEEPEST_ELEMENT => {
                return Err(Unreadable::Damaged("its XML is nested too deeply".into()));
            }
            Event::Start(tag) | Event::Empty(tag) => {
                let text = reader.get_mut();
                let mut rest = text.in_view();
                visit(tag.local_name().as_ref(), Tag(&tag), &mut rest)?;
                text.consume(text.in_view().len() - rest.len());
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => {
                return Err(Unreadable::Truncated("its XML stops part of the way through".into()));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// Part names are URIs in any letter case, and some Windows programs zip them with backslashes.
fn part_name(path: &[u8]) -> Vec<u8> {
    let plain = |byte: u8| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() };
    percent_decode(path).map(plain).skip_while(|&byte| byte == b'/').collect()
}

impl Tag<'_> {
    /// An attribute, in any namespace.
    pub fn text(&self, name: &str) -> Option<String> {
        let attribute =
            self.0.attributes().flatten().find(|it| it.key.local_name().as_ref() == name.as_bytes())?;
        Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    /// Attributes that must be there and be numbers, in one pass.
    pub fn numbers<T: FromStr + Copy + Default, const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<[T; N], Unreadable> {
        let mut found = [None; N];
        for attribute in self.0.attributes().with_checks(false).map_while(Result::ok) {
            if let Some(index) = names.iter().position(|name| name.as_bytes() == attribute.key.as_ref()) {
                found[index] =
                    str::from_utf8(attribute.value.trim_ascii()).ok().and_then(|text| text.parse().ok());
            }
        }
        match found.iter().position(Option::is_none) {
            None => Ok(found.map(Option::unwrap_or_default)),
            Some(missing) => Err(self.fault(&format!("has no number for `{}`", names[missing]))),
        }
    }

    pub fn fault(&self, problem: &str) -> Unreadable {
        let start: String =
            String::from_utf8_lossy(self.0).chars().filter(|it| !it.is_control()).take(80).collect();
        Unreadable::Damaged(format!("<{}> {problem}", start.trim_end()))
    }
}
