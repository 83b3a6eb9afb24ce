//! One model part of a 3MF archive: its objects, and the items that it builds from them.

use std::io::{Read, Seek};

use glam::{DAffine3, DVec3};
use rustc_hash::FxHashMap;

use super::rows::{take_triangles, take_vertices};
use super::xml::{Archive, Tag};
use crate::read::{MAX_TRIANGLES, Unreadable};

#[derive(Default)]
pub struct Part {
    /// Millimetres per unit.
    pub unit: f64,
    pub objects: FxHashMap<u32, Object>,
    pub items: Vec<Instance>,
}

#[derive(Default)]
pub struct Object {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub components: Vec<Instance>,
    /// Bambu Studio and OrcaSlicer store modifiers and negative parts as objects of type `other`,
    /// which is never built.
    pub is_helper: bool,
}

#[derive(Clone)]
pub struct Instance {
    /// The part that holds the object, where the production extension puts it in another.
    pub path: Option<String>,
    pub object: u32,
    pub transform: DAffine3,
}

impl Part {
    /// `elements` counts the vertices, triangles and instances of all parts so far.
    pub fn read(
        archive: &mut Archive<impl Read + Seek + Send>,
        index: usize,
        elements: &mut usize,
    ) -> Result<Self, Unreadable> {
        let mut part = Self { unit: 1.0, ..Self::default() };
        let mut objects: Vec<(u32, Object)> = Vec::new();
        archive.scan(index, |name, tag, after| {
            *elements += 1;
            if *elements > 2 * MAX_TRIANGLES {
                return Err(Unreadable::TooManyTriangles);
            }
            match (name, objects.last_mut()) {
                (b"vertex", Some((_, object))) => {
                    object.vertices.push(tag.numbers(["x", "y", "z"])?.into());
                    *elements += take_vertices(after, &mut object.vertices);
                }
                (b"triangle", Some((_, object))) => {
                    let corners: [u32; 3] = tag.numbers(["v1", "v2", "v3"])?;
                    if corners.iter().any(|&corner| corner as usize >= object.vertices.len()) {
                        return Err(tag.fault("names a vertex that its object does not have"));
                    }
                    object.triangles.push(corners);
                    *elements += take_triangles(after, object.vertices.len(), &mut object.triangles);
                }
                (b"component", Some((_, object))) => object.components.push(Instance::new(&tag)?),
                (b"object", _) => {
                    let is_helper = tag.text("type").is_some_and(|kind| kind == "other");
                    objects
                        .push((tag.numbers::<u32, 1>(["id"])?[0], Object { is_helper, ..Object::default() }));
                }
                (b"item", _) if !matches!(tag.text("printable").as_deref(), Some("0" | "false")) => {
                    part.items.push(Instance::new(&tag)?)
                }
                (b"model", _) => part.unit = unit(&tag)?,
                // These change the shape, so the mesh without them would be the wrong part.
                (b"beamlattice", _) => return Err(Unreadable::Extension("beam lattice")),
                (b"booleanshape", _) => return Err(Unreadable::Extension("boolean operations")),
                (b"displacementmesh", _) => return Err(Unreadable::Extension("displacement")),
                (b"levelset", _) => return Err(Unreadable::Extension("volumetric")),
                _ => {}
            }
            Ok(())
        })?;
        part.objects = objects.into_iter().collect();
        Ok(part)
    }
}

impl Instance {
    fn new(tag: &Tag) -> Result<Self, Unreadable> {
        // 3MF multiplies row vectors, so its rows are the columns here.
        let parse = |text: String| {
            let numbers: Vec<f64> =
                text.split_whitespace().map(|it| it.parse().ok()).collect::<Option<_>>()?;
            Some(DAffine3::from_cols_array(&numbers.try_into().ok()?)).filter(DAffine3::is_finite)
        };
        let transform = tag.text("transform").map_or(Some(DAffine3::IDENTITY), parse);
        Ok(Self {
            path: tag.text("path"),
            object: tag.numbers::<u32, 1>(["objectid"])?[0],
            transform: transform.ok_or_else(|| tag.fault("has a transform that is not twelve numbers"))?,
        })
    }
}

fn unit(model: &Tag) -> Result<f64, Unreadable> {
    match model.text("unit").as_deref() {
        Some("micron") => Ok(0.001),
        Some("millimeter") | None => Ok(1.0),
        Some("centimeter") => Ok(10.0),
        Some("inch") => Ok(25.4),
        Some("foot") => Ok(304.8),
        Some("meter") => Ok(1000.0),
        Some(_) => Err(model.fault("has an unknown unit")),
    }
}
