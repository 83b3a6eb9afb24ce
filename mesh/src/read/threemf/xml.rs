//! The XML parts of a 3MF archive, streamed tag by tag within the limit on unzipped size.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek};
use std::str::FromStr;

use percent_encoding::percent_decode;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use crate::read::{MAX_UNZIPPED_BYTES, Unreadable, decoded};

/// A tag or a run of text is held whole, so a longer one is refused. Real ones are a few dozen bytes,
/// or a few megabytes of painted colours.
const LONGEST_TAG: u64 = 64 << 20;

pub struct Archive<R> {
    zip: ZipArchive<R>,
    by_name: FxHashMap<Vec<u8>, usize>,
    unzipped: u64,
}

pub struct Tag<'a>(&'a BytesStart<'a>);

impl<R: Read + Seek> Archive<R> {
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
    pub fn scan(
        &mut self,
        part: usize,
        mut visit: impl FnMut(&[u8], Tag) -> Result<(), Unreadable>,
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
        let allowance = Cell::new(0);
        let stream = Rationed { stream: decoded(file.take(size + 1)), allowance: &allowance };
        let mut reader = quick_xml::Reader::from_reader(BufReader::with_capacity(1 << 16, stream));
        let (mut buffer, mut depth) = (Vec::new(), 0_usize);
        loop {
            buffer.clear();
            allowance.set(LONGEST_TAG);
            let event = reader
                .read_event_into(&mut buffer)
                .map_err(|error| Unreadable::Damaged(format!("its XML is broken ({error})")))?;
            depth += usize::from(matches!(event, Event::Start(_)));
            match event {
                _ if depth > 64 => return Err(Unreadable::Damaged("its XML is nested too deeply".into())),
                Event::Start(tag) | Event::Empty(tag) => visit(tag.local_name().as_ref(), Tag(&tag))?,
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof if depth > 0 => {
                    return Err(Unreadable::Truncated("its XML stops part of the way through".into()));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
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

/// Fails once it has given more than its allowance.
struct Rationed<'a, R> {
    stream: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let amount = self.stream.read(into)?;
        let left = self.allowance.get().checked_sub(amount as u64);
        self.allowance
            .set(left.ok_or_else(|| io::Error::other("one tag or text is over the limit of 64 MiB"))?);
        Ok(amount)
    }
}
