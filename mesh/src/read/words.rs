//! Splits a stream into words, and counts lines that end in LF, CR or both.

use std::io::{self, Read};

/// No word is longer than this, and this much is always in view unless the stream ends first.
const LOOKAHEAD: usize = 2048;
const REFILL: u64 = 1 << 17;

/// The words of text that is already in memory.
pub fn words_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte <= b' ').filter(|word| !word.is_empty())
}

#[inline]
pub fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub struct Words<R> {
    stream: R,
    buffer: Vec<u8>,
    at: usize,
    ended: bool,
    after_return: bool,
    /// The line of the last word, from 1.
    pub line: usize,
}

impl<R: Read> Words<R> {
    pub fn new(stream: R) -> Self {
        Self { stream, buffer: Vec::new(), at: 0, ended: false, after_return: false, line: 1 }
    }

    /// The next word, or nothing at the end. All control bytes are spaces, which covers the NUL and
    /// Ctrl-Z that pad old files.
    #[inline]
    pub fn next(&mut self) -> io::Result<&[u8]> {
        let mut line = self.line;
        while let Some(&byte) = self.ahead()?.first() {
            if byte > b' ' {
                self.line = line;
                break;
            }
            line += usize::from(byte == b'\r' || (byte == b'\n' && !self.after_return));
            self.after_return = byte == b'\r';
            self.at += 1;
        }
        self.after_return = false;
        let length = self.ahead()?.iter().take_while(|&&byte| byte > b' ').count();
        self.at += length;
        Ok(&self.buffer[self.at - length..self.at])
    }

    /// As much of the rest of the line as is in view.
    pub fn rest_of_line(&mut self) -> io::Result<&[u8]> {
        Ok(self.ahead()?.split(is_line_break).next().unwrap_or_default())
    }

    pub fn skip_line(&mut self) -> io::Result<()> {
        while let length @ 1.. = self.rest_of_line()?.len() {
            self.at += length;
        }
        Ok(())
    }

    /// Whether not even a line break is left.
    pub fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.ahead()?.is_empty())
    }

    #[inline]
    fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.buffer.len() - self.at < LOOKAHEAD && !self.ended {
            self.refill()?;
        }
        Ok(&self.buffer[self.at..self.buffer.len().min(self.at + LOOKAHEAD)])
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.at);
        self.at = 0;
        self.ended = (self.stream.by_ref().take(REFILL).read_to_end(&mut self.buffer)? as u64) < REFILL;
        Ok(())
    }
}
