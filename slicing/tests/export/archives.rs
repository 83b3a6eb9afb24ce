//! The two zip formats, through the `zip`, `png` and `serde_json` readers.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use serde_json::{Value, json};
use trabec_slicing::{LayerSettings, Setting};

use crate::{decode_png, exported, on_small, plan, two_blocks};

type Entries = BTreeMap<String, Vec<u8>>;

fn unzip(file: Vec<u8>) -> Entries {
    let mut zip = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let count = zip.len();
    let entry = |index| {
        let (mut entry, mut data) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut data).unwrap();
        (String::from_utf8(entry.name_raw().into()).unwrap(), data)
    };
    (0..count).map(entry).collect()
}

fn ini<'a>(entries: &'a Entries, name: &str) -> BTreeMap<&'a str, &'a str> {
    str::from_utf8(&entries[name]).unwrap().lines().map(|line| line.split_once(" = ").unwrap()).collect()
}

fn parsed(entries: &Entries, name: &str) -> Value {
    serde_json::from_slice(&entries[name]).unwrap()
}

#[test]
fn an_sl1s_has_the_layers_pictures_and_keys_of_prusaslicers() {
    let settings = on_small("sl1s");
    let print = plan(two_blocks(), &settings);
    let entries = unzip(exported(&print, &settings, "part", "sl1s").0);
    let config = ini(&entries, "config.ini");
    let keys = "action expTime expTimeFirst expUserProfile fileCreationTimestamp hollow jobDir layerHeight \
        materialName numFade numFast numSlow printProfile printTime printerModel printerProfile \
        printerVariant prusaSlicerVersion usedMaterial";
    assert!(config.keys().copied().eq(keys.split(' ')));
    let values =
        ["expTime", "expTimeFirst", "numFade", "numFast", "layerHeight", "printerModel", "usedMaterial"];
    assert_eq!(values.map(|key| config[key]), ["2", "25", "10", "4", "0.5", "SL1S", "0.200000"]);
    // Three layers of 25 s, one of 25 - 23/11 s, and four tilts of 2.5 s.
    assert_eq!(config["printTime"], "107.9");
    assert_eq!(config["fileCreationTimestamp"].replace(char::is_numeric, "0"), "0000-00-00 at 00:00:00 UTC");
    let slicer = ini(&entries, "prusaslicer.ini");
    let screen = ["pixels_x", "pixels_y", "width", "height", "orientation", "mirror_x", "mirror_y"];
    assert_eq!(
        screen.map(|key| slicer[&*format!("display_{key}")]),
        ["240", "96", "60", "48", "portrait", "1", "0"]
    );

    for index in 0..4 {
        let (image, pixels) = decode_png(&entries[&format!("{}{index:05}.png", config["jobDir"])]);
        assert_eq!((image.width, image.height, image.color_type), (96, 240, png::ColorType::Grayscale));
        assert_eq!(pixels, print.layer(index).to_pixels());
    }
    for (width, height) in [(400, 400), (800, 480)] {
        let (image, pixels) = decode_png(&entries[&format!("thumbnail/thumbnail{width}x{height}.png")]);
        let covered = pixels.chunks(4).filter(|rgba| rgba[3] == 255).count() as u32;
        assert_eq!((image.width, image.height), (width, height));
        assert!((width * height / 10..width * height / 2).contains(&covered), "{covered} pixels");
    }
    assert_eq!(entries.len(), 8);
}

#[test]
fn a_nanodlp_has_its_screen_exposure_and_areas() {
    let settings = LayerSettings { exposure: [(Setting::Exposure, 1.75)].into(), ..on_small("athena-12k") };
    let print = plan(two_blocks(), &settings);
    let entries = unzip(exported(&print, &settings, "part", "nanodlp").0);
    for index in 0..4 {
        let (image, pixels) = decode_png(&entries[&format!("{}.png", index + 1)]);
        assert_eq!((image.width, image.height, image.color_type), (80, 96, png::ColorType::Rgb));
        assert_eq!(pixels, print.layer(index).to_pixels());
    }
    let number = |file, key: &str| parsed(&entries, file)[key].as_f64().unwrap();
    for file in ["options.json", "slicer.json"] {
        let screen =
            ["PWidth", "PHeight", "XPixelSize", "YPixelSize", "Thickness"].map(|key| number(file, key));
        assert_eq!(screen, [240.0, 96.0, 0.25, 0.5, 500.0]);
    }
    let profile =
        ["CureTime", "SupportCureTime", "WaitHeight", "Depth"].map(|key| number("profile.json", key));
    assert_eq!(profile, [1.75, 30.0, 8.0, 500.0]);
    // Four bottom layers: 30 s of light, 1 s of waiting and 8 s of moving each.
    let plate =
        ["LayersCount", "TotalSolidArea", "XMin", "YMax", "PrintTime"].map(|key| number("plate.json", key));
    assert_eq!(plate, [4.0, 0.2, -10.0, 4.0, 156.0]);
    let areas = json!({
        "TotalSolidArea": 100.0, "LargestArea": 80.0, "SmallestArea": 20.0, "AreaCount": 2,
        "MinX": 80, "MaxX": 160, "MinY": 40, "MaxY": 56,
    });
    assert_eq!(parsed(&entries, "info.json"), json!([areas, areas, areas, areas]));
    assert_eq!(decode_png(&entries["3d.png"]).0.width, 607);
}

#[test]
fn any_name_stays_text() {
    let long = "é".repeat(40_000);
    let names = [
        "../../up",
        "a\nexpTime = 99",
        "C:\\x\0y",
        "\"}, \"a\": {",
        "#;[x]%s\u{2028}",
        "",
        "t",
        "12",
        "猫",
        &long,
    ];
    for name in names {
        let mut settings = on_small("sl1");
        settings.printer.as_mut().unwrap().name = name.into();
        let print = plan(two_blocks(), &settings);

        let entries = unzip(exported(&print, &settings, name, "sl1").0);
        let config = ini(&entries, "config.ini");
        assert_eq!((config.len(), config["expTime"]), (19, "6"), "{name:?}");
        assert_eq!(ini(&entries, "prusaslicer.ini").len(), 23, "{name:?}");
        // These are the files that the printer would expose.
        let layers = entries.keys().filter(|entry| entry.starts_with(config["jobDir"]));
        assert!(
            layers.cloned().eq((0..4).map(|index| format!("{}{index:05}.png", config["jobDir"]))),
            "{name:?}"
        );
        assert!(config["jobDir"].chars().all(|c| c.is_alphanumeric() || "-_".contains(c)), "{name:?}");
        assert!(config["jobDir"].len() < 240 && config["jobDir"].parse::<f64>().is_err(), "{name:?}");

        let entries = unzip(exported(&print, &settings, name, "nanodlp").0);
        assert_eq!(parsed(&entries, "plate.json")["Path"], name);
        assert_eq!(parsed(&entries, "profile.json")["Title"], name);
        assert_eq!(
            goo::GooFile::deserialize(&exported(&print, &settings, name, "goo").0).unwrap().layers.len(),
            4
        );
    }
}
