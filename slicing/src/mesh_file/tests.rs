//! The writers, against readers that know nothing of them.

use std::io::{Cursor, Read, Seek};

use glam::Vec3;
use quick_xml::events::Event;
use trabec_samples::{cube, sphere, translated};
use zip::ZipArchive;

use super::*;

fn written(mesh: &Mesh, format: MeshFormat, name: &str) -> Vec<u8> {
    let (mut file, mut bytes) = (tempfile::tempfile().unwrap(), Vec::new());
    assert!(write(mesh, format, name, &mut file, &Progress::default()).is_ok());
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    bytes
}

/// The mesh and the object's name. The `zip` crate checks the CRC.
fn read_3mf(bytes: &[u8]) -> (Mesh, String) {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let text = io::read_to_string(archive.by_name("3D/3dmodel.model").unwrap()).unwrap();
    let (mut reader, mut mesh, mut name) =
        (quick_xml::Reader::from_str(&text), Mesh::default(), String::new());
    loop {
        let element = match reader.read_event().unwrap() {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return (mesh, name),
            _ => continue,
        };
        let value = |key: &str| {
            let raw = element.try_get_attribute(key).unwrap().unwrap().value;
            quick_xml::escape::unescape(str::from_utf8(&raw).unwrap()).unwrap().into_owned()
        };
        match element.name().as_ref() {
            b"vertex" => mesh.vertices.push(["x", "y", "z"].map(|key| value(key).parse().unwrap()).into()),
            b"triangle" => mesh.triangles.push(["v1", "v2", "v3"].map(|key| value(key).parse().unwrap())),
            b"object" => name = value("name"),
            _ => {}
        }
    }
}

/// Several batches with a short one last; exactly one batch and one line more; and numbers of every length.
fn meshes() -> [Mesh; 4] {
    let mut one_over = sphere(3.0, 200);
    one_over.triangles.truncate((1 << 13) + 1);
    let mut odd = cube(1.0);
    odd.vertices.extend([Vec3::new(-0.0, 1e-20, 3e12), Vec3::splat(-1.234_567_8e-5), Vec3::ZERO, Vec3::ZERO]);
    [translated(sphere(20.0, 150), Vec3::new(100.0, -7.0, 20.0)), one_over, cube(10.0), odd]
}

#[test]
fn an_stl_holds_every_triangle_with_its_normal() {
    for mesh in meshes() {
        let bytes = written(&mesh, MeshFormat::Stl, "solid");
        let count = mesh.triangles.len();
        assert_eq!(bytes.len() as u64, MeshFormat::Stl.size(count as u64).bytes);
        assert!(!bytes.starts_with(b"solid") && bytes[80..84] == (count as u32).to_le_bytes());
        for (index, record) in bytes[84..].chunks(50).enumerate() {
            let [normal, a, b, c] = bytemuck::pod_read_unaligned::<[Vec3; 4]>(&record[..48]);
            assert_eq!([a, b, c], mesh.corners(index));
            assert!(normal.distance((b - a).cross(c - a).normalize()) < 1e-3);
        }
    }
}

#[test]
fn a_3mf_holds_exactly_the_same_numbers() {
    for mesh in meshes() {
        assert!(read_3mf(&written(&mesh, MeshFormat::ThreeMf, "part")).0 == mesh);
    }
}

#[test]
fn a_name_stays_text() {
    let name = |name| read_3mf(&written(&cube(1.0), MeshFormat::ThreeMf, name)).1;
    let markup = r#""/><vertex x="1" y='2' z="3"/> &amp; ]]> żółw 漢"#;
    assert_eq!(name(markup), markup);
    assert_eq!(name("a\0b\u{1b}c\u{ffff}"), "a b c ");
}

#[test]
fn a_3mf_is_about_as_small_as_a_general_compressor_makes_it() {
    let bytes = written(&meshes()[0], MeshFormat::ThreeMf, "part");
    let mut archive = ZipArchive::new(Cursor::new(&bytes)).unwrap();
    let mut again = zip::ZipWriter::new(Cursor::new(Vec::new()));
    again.start_file("model", zip::write::SimpleFileOptions::DEFAULT).unwrap();
    io::copy(&mut archive.by_name("3D/3dmodel.model").unwrap(), &mut again).unwrap();
    let general = again.finish().unwrap().into_inner().len();
    assert!(bytes.len() < general * 13 / 10, "{} against {general}", bytes.len());
}

#[test]
fn sizes_are_rounded_for_reading() {
    let read = |triangles, bytes| MeshSize { triangles, bytes }.to_string();
    assert_eq!(read(12, 684), "12 triangles, 684 bytes");
    assert_eq!(read(2_140_000, 107_000_084), "2.1 million triangles, 107 MB");
    assert_eq!(read(999_700, 2_500_000_084), "1 million triangles, 2.5 GB");
}
