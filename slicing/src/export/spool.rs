//! Holds encoded layers in temporary files, from the pass that finds the pockets until they are written.
//!
//! It only saves time. A layer that does not fit, or cannot be written or read, is sliced again.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};

/// The temporary folder is often in memory.
const MOST_BYTES: u64 = 1 << 30;
/// A file goes when its last layer is taken, so the export grows into the room that the spool gives up.
const BYTES_PER_FILE: u64 = 16 << 20;

/// It has no name, so nothing is ever left behind.
type SharedFile = Arc<Mutex<File>>;

pub struct Spool<T>(Mutex<Contents<T>>);

struct Contents<T> {
    /// The file that is being filled, and its length.
    open: Option<(SharedFile, u64)>,
    used: u64,
    layers: Vec<Option<(Place, T)>>,
}

struct Place {
    file: SharedFile,
    bytes: Range<u64>,
}

impl<T> Spool<T> {
    pub fn new(layers: usize) -> Self {
        Self(Mutex::new(Contents { open: None, used: 0, layers: (0..layers).map(|_| None).collect() }))
    }

    /// Replaces whatever was kept for this layer. `extra` stays in memory.
    pub fn put(&self, layer: usize, bytes: &[u8], extra: T) {
        let place = lock(&self.0).reserve(bytes.len() as u64);
        let place = place.filter(|place| place.start().is_some_and(|mut file| file.write_all(bytes).is_ok()));
        lock(&self.0).layers[layer] = place.map(|place| (place, extra));
    }

    pub fn take(&self, layer: usize) -> Option<(Vec<u8>, T)> {
        let (place, extra) = lock(&self.0).layers[layer].take()?;
        let mut bytes = vec![0; (place.bytes.end - place.bytes.start) as usize];
        place.start()?.read_exact(&mut bytes).ok()?;
        Some((bytes, extra))
    }
}

impl<T> Contents<T> {
    fn reserve(&mut self, size: u64) -> Option<Place> {
        self.used = Some(self.used + size).filter(|&used| used <= MOST_BYTES)?;
        let (file, start) = match self.open.take() {
            Some((file, length)) if length < BYTES_PER_FILE => (file, length),
            _ => (Arc::new(Mutex::new(tempfile::tempfile().ok()?)), 0),
        };
        self.open = Some((file.clone(), start + size));
        Some(Place { file, bytes: start..start + size })
    }
}

impl Place {
    fn start(&self) -> Option<MutexGuard<'_, File>> {
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(self.bytes.start)).ok()?;
        Some(file)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while holding the lock")
}
