//! Estimates the triangles in a large text file from samples spread through it, so that one over the
//! limit is refused at once and not after minutes of reading.

use std::io::{Read, Seek, SeekFrom};

use super::{MAX_TRIANGLES, Unreadable};

const SAMPLES: u64 = 256;
const SAMPLE_BYTES: u64 = 1 << 15;
/// A further corner of an OBJ face is a digit and a space.
const FEWEST_TRIANGLE_BYTES: u64 = 2;

/// `count` tells the triangles in a sample. Leaves the file rewound.
pub fn refuse_too_many(
    file: &mut (impl Read + Seek),
    length: u64,
    count: impl Fn(&[u8]) -> usize,
) -> Result<(), Unreadable> {
    if length < FEWEST_TRIANGLE_BYTES * MAX_TRIANGLES as u64 {
        return Ok(());
    }
    let (stride, mut found, mut sample) = (length / SAMPLES, 0, Vec::new());
    for index in 0..SAMPLES {
        sample.clear();
        file.seek(SeekFrom::Start(index * stride + stride / 2))?;
        file.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        // Keywords are ASCII, which in UTF-16 has only zeros added.
        sample.retain(|&byte| byte != 0);
        found += count(&sample) as u64;
    }
    file.rewind()?;
    if found * stride / SAMPLE_BYTES > MAX_TRIANGLES as u64 {
        Err(Unreadable::TooManyTriangles)
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::read::read;

    /// A text many times over, of which only a few megabytes may be read.
    struct Repeated {
        text: Vec<u8>,
        length: u64,
        at: u64,
        allowance: usize,
    }

    impl Read for Repeated {
        fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
            let amount = (&self.text[(self.at % self.text.len() as u64) as usize..]).read(into)?;
            self.at += amount as u64;
            self.allowance = self.allowance.checked_sub(amount).ok_or(io::ErrorKind::QuotaExceeded)?;
            Ok(amount)
        }
    }

    impl Seek for Repeated {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.at = if let SeekFrom::Start(at) = to { at } else { self.length };
            Ok(self.at)
        }
    }

    #[test]
    fn text_over_the_limit_is_refused_unread_and_text_under_it_is_read() {
        let facet = "facet\nVERTEX 0 0 0\nVERTEX 1 0 0\nVERTEX 0 1 0\nendfacet\n";
        let wide = format!("\u{feff}\n{facet}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let files = [
            ("a.stl", facet.into(), 1),
            ("a.stl", wide, 1),
            ("a.obj", b"v 0 0 0\r\nvn 0 0 1\r\nf 1/1/1 1/1/1 1/1/1 1/1/1 # a quad\r\n".to_vec(), 2),
        ];
        for (name, text, triangles) in files {
            for percent in [99, 101] {
                let length = (text.len() * (MAX_TRIANGLES / 100 * percent / triangles)) as u64;
                let file = Repeated { text: text.clone(), length, at: 0, allowance: 9 << 20 };
                match read(name, file).unwrap_err() {
                    Unreadable::TooManyTriangles => assert_eq!(percent, 101, "{name}"),
                    Unreadable::Io(_) => assert_eq!(percent, 99, "{name}"),
                    other => panic!("{name}: {other}"),
                }
            }
        }
    }
}
