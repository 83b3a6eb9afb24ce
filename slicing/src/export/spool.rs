//! Holds encoded layers in a temporary file, from the pass that finds the pockets until they are written.
//!
//! It only saves time. A layer that does not fit, or cannot be written or read, is sliced again.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard};

/// The temporary folder is often in memory.
const MOST_BYTES: u64 = 1 << 30;

pub struct Spool<T>(Mutex<Contents<T>>);

struct Contents<T> {
    /// Made when it is first needed. It has no name, so nothing is ever left behind.
    file: Option<File>,
    used: u64,
    layers: Vec<Option<(Range<u64>, T)>>,
}

impl<T> Spool<T> {
    pub fn new(layers: usize) -> Self {
        Self(Mutex::new(Contents { file: None, used: 0, layers: (0..layers).map(|_| None).collect() }))
    }

    /// Replaces whatever was kept for this layer. `extra` stays in memory.
    pub fn put(&self, layer: usize, bytes: &[u8], extra: T) {
        let mut contents = self.lock();
        contents.layers[layer] = contents.append(bytes).map(|place| (place, extra));
    }

    pub fn take(&self, layer: usize) -> Option<(Vec<u8>, T)> {
        let mut contents = self.lock();
        let (place, extra) = contents.layers[layer].take()?;
        let mut bytes = vec![0; (place.end - place.start) as usize];
        contents.file_at(place.start)?.read_exact(&mut bytes).ok()?;
        Some((bytes, extra))
    }

    fn lock(&self) -> MutexGuard<'_, Contents<T>> {
        self.0.lock().expect("nothing panics while holding the lock")
    }
}

impl<T> Contents<T> {
    fn append(&mut self, bytes: &[u8]) -> Option<Range<u64>> {
        let place = self.used..self.used + bytes.len() as u64;
        if place.end > MOST_BYTES {
            return None;
        }
        self.file_at(place.start)?.write_all(bytes).ok()?;
        self.used = place.end;
        Some(place)
    }

    fn file_at(&mut self, position: u64) -> Option<&mut File> {
        if self.file.is_none() {
            self.file = tempfile::tempfile().ok();
        }
        let file = self.file.as_mut()?;
        file.seek(SeekFrom::Start(position)).ok()?;
        Some(file)
    }
}
