//! Whatever happens to an export, nothing that was there before is lost or mixed with it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use trabec_mesh::Progress;
use trabec_slicing::{Destination, ExportError, Format, Layers, export, export_layer};

use crate::{block, decode_png, on_small, plan, write};

/// Everything under a folder. A folder has no bytes.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).ok());
    }
    found
}

#[test]
fn exporting_again_replaces_our_layers_and_nothing_else() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), on_small("mars-4"));
    let at = |name| folder.path().join(name);
    write(block(10.0, 10.0, 3.0), &settings, folder.path()).unwrap();
    // Even a copy of one of our layers is the user's, under another number.
    fs::copy(at("00001.png"), at("00007.png")).unwrap();
    fs::write(at("00004.png"), "painted over").unwrap();
    fs::write(at("notes.txt"), "mine").unwrap();
    let mut expected = contents(folder.path());

    let summary = write(block(5.0, 4.0, 1.0), &settings, folder.path()).unwrap();
    let mut found = contents(folder.path());
    for name in ["00000.png", "00001.png"] {
        let (_, pixels) = decode_png(&found.remove(&at(name)).unwrap().unwrap());
        assert_eq!(pixels.iter().filter(|&&grey| grey == 255).count(), 20 * 8);
    }
    expected.retain(|path, _| ["00004.png", "00007.png", "notes.txt"].map(at).contains(path));
    assert_eq!(found, expected);
    assert!(summary.notes.iter().any(|note| note.contains("00004.png")));
}

#[test]
fn a_file_in_a_layers_place_stops_the_export() {
    let settings = on_small("mars-4");
    let print = plan(block(5.0, 5.0, 4.0), &settings);
    let obstacles: [&dyn Fn(&Path); 3] =
        [&|path| fs::write(path, "mine").unwrap(), &|path| fs::create_dir(path).unwrap(), &|path| {
            export_layer(&print.layer(7), &print.raster(), path).unwrap()
        }];
    for place in obstacles {
        let folder = tempfile::tempdir().unwrap();
        write(block(10.0, 10.0, 1.0), &settings, folder.path()).unwrap();
        place(&folder.path().join("00007.png"));
        let before = contents(folder.path());
        let error = export(Layers::Planned(&print), &settings, "part", folder.path(), &Progress::default())
            .unwrap_err();
        assert!(matches!(&error, ExportError::InTheWay(path) if path.ends_with("00007.png")), "{error}");
        assert_eq!(contents(folder.path()), before);
    }
}

#[test]
fn a_cancelled_export_changes_nothing() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), on_small("mars-4"));
    let earlier = ["layers", "a.goo", "a.sl1", "a.nanodlp"];
    for name in earlier {
        write(block(10.0, 10.0, 1.0), &settings, &folder.path().join(name)).unwrap();
    }
    let before = contents(folder.path());
    let (print, progress) = (plan(block(5.0, 5.0, 9.0), &settings), Progress::default());
    progress.cancel();
    for name in earlier.into_iter().chain(["new/layers", "new.goo"]) {
        let result = export(Layers::Planned(&print), &settings, "part", &folder.path().join(name), &progress);
        assert!(matches!(result, Err(ExportError::Cancelled(_))), "{name}");
        assert_eq!(contents(folder.path()), before, "{name}");
    }
}

#[test]
fn a_name_says_what_to_write() {
    let of = |name: &str| Destination::of(name.as_ref()).ok();
    assert_eq!(of("a.GOO"), Some(Destination::File(Format::Goo)));
    assert_eq!(of("a.b.sl1s"), Some(Destination::File(Format::Sl1s)));
    assert_eq!(of("cut.png"), Some(Destination::Image));
    for folder in ["layers", "layers-0.05", "a.ctb/", ".", "part.stl-layers"] {
        assert_eq!(of(folder), Some(Destination::Folder), "{folder}");
    }
    assert_eq!([of("a.ctb"), of("a.stl"), of("a.3mf")], [None; 3]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_private_file_stays_private() {
    use std::io::Write;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use trabec_slicing::replace_file;

    let folder = tempfile::tempdir().unwrap();
    let [link, file, circle] = ["link", "file", "circle"].map(|name| folder.path().join(name));
    let replace = |path, text: &str| replace_file(path, |file| file.write_all(text.as_bytes()));
    symlink("file", &link).unwrap();
    replace(&link, "first").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    replace(&link, "second").unwrap();
    assert!(link.is_symlink() && fs::read(&file).unwrap() == b"second");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    symlink("circle", &circle).unwrap();
    assert!(replace(&circle, "third").is_err());
}
