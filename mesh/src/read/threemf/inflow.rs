//! A part's text, unzipped on a thread of its own while the blocks before are parsed.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::Scope;

const BLOCK: usize = 1 << 18;
const BLOCKS_AHEAD: usize = 4;
/// A tag or a run of text is held whole, so a longer one is refused. Real ones are a few dozen bytes,
/// or a few megabytes of painted colours.
const LONGEST_TAG: usize = 64 << 20;

pub struct Inflow {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Vec<u8>,
    at: usize,
    /// The bytes consumed since [`Self::begin_tag`].
    held: usize,
}

impl Inflow {
    /// The thread ends with the stream, or when this is dropped.
    pub fn new<'scope>(scope: &'scope Scope<'scope, '_>, mut stream: impl Read + Send + 'scope) -> Self {
        let (sender, blocks) = sync_channel(BLOCKS_AHEAD);
        scope.spawn(move || {
            loop {
                let mut block = Vec::with_capacity(BLOCK);
                let read = stream.by_ref().take(BLOCK as u64).read_to_end(&mut block);
                let goes_on = matches!(read, Ok(BLOCK));
                if sender.send(read.map(|_| block)).is_err() || !goes_on {
                    break;
                }
            }
        });
        Self { blocks, block: Vec::new(), at: 0, held: 0 }
    }

    pub fn begin_tag(&mut self) {
        self.held = 0;
    }

    /// The text that has arrived and is not yet consumed.
    pub fn in_view(&self) -> &[u8] {
        &self.block[self.at..]
    }
}

impl BufRead for Inflow {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.held > LONGEST_TAG {
            let limit = LONGEST_TAG >> 20;
            return Err(io::Error::other(format!("one tag or text is over the limit of {limit} MiB")));
        }
        if self.at == self.block.len() {
            (self.block, self.at) = (self.blocks.recv().unwrap_or(Ok(Vec::new()))?, 0);
        }
        Ok(self.in_view())
    }

    fn consume(&mut self, amount: usize) {
        self.at += amount;
        self.held += amount;
    }
}

impl Read for Inflow {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(into)?;
        self.consume(amount);
        Ok(amount)
    }
}
