//! 3MF, through `zip` and `quick-xml`: the build's items, expanded into one mesh.
//!
//! Components can multiply a few bytes into any number of triangles, so those are counted before
//! any is made.

mod inflow;
mod part;
mod rows;
mod xml;

use std::collections::hash_map::Entry;
use std::io::{Read, Seek};

use glam::DAffine3;
use rustc_hash::FxHashMap;

use super::{Contents, MAX_TRIANGLES, Unreadable, Welder};
use crate::counted;
use part::{Instance, Object, Part};
use xml::Archive;

const DEEPEST_COMPONENT: usize = 64;

/// A part's index in the archive, and an object's id in that part.
type Address = (usize, u32);

struct Package<R> {
    archive: Archive<R>,
    parts: FxHashMap<usize, Part>,
    elements: usize,
    /// Each object's triangles, with those of its components.
    sizes: FxHashMap<Address, usize>,
    helpers: usize,
}

pub fn read(file: impl Read + Seek + Send) -> Result<Contents, Unreadable> {
    let archive = Archive::new(file)?;
    let mut package = Package {
        archive,
        parts: FxHashMap::default(),
        elements: 0,
        sizes: FxHashMap::default(),
        helpers: 0,
    };
    let root = package.root()?;
    let Part { unit, items, .. } = package.part(root)?;
    let (unit, items) = (*unit, items.clone());
    package.drop_prusa_helpers(root)?;

    let triangles = package.count(root, &items, 0)?;
    let mut welder = Welder::new(triangles);
    package.expand(root, &items, DAffine3::IDENTITY, &mut welder)?;
    let left_out = |helpers| {
        format!(
            "Left out {}, which only the slicer that saved the file applies.",
            counted(helpers, "modifier or negative part")
        )
    };
    let notes = Vec::from_iter((package.helpers > 0).then(|| left_out(package.helpers)));
    Ok(Contents { unit: Some(unit), notes, ..welder.finish()? })
}

impl<R: Read + Seek + Send> Package<R> {
    fn root(&mut self) -> Result<usize, Unreadable> {
        let mut target = None;
        if let Some(relationships) = self.archive.find("_rels/.rels") {
            self.archive.scan(relationships, |_, tag, _| {
                if tag.text("Type").is_some_and(|kind| kind.ends_with("/3dmodel")) {
                    target = tag.text("Target");
                }
                Ok(())
            })?;
        }
        self.archive.find(target.as_deref().unwrap_or("3D/3dmodel.model")).ok_or(Unreadable::NoModelInArchive)
    }

    fn part(&mut self, index: usize) -> Result<&mut Part, Unreadable> {
        Ok(match self.parts.entry(index) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Part::read(&mut self.archive, index, &mut self.elements)?),
        })
    }

    /// PrusaSlicer puts modifiers, support blockers and negative parts in the object's own mesh, and
    /// lists their triangles in a part of its own.
    fn drop_prusa_helpers(&mut self, root: usize) -> Result<(), Unreadable> {
        let Some(config) = self.archive.find("Metadata/Slic3r_PE_model.config") else { return Ok(()) };
        let (mut object, mut range, mut helpers) = (0, [0; 2], Vec::new());
        self.archive.scan(config, |name, tag, _| {
            let says = |key: &str, value: &str| tag.text(key).is_some_and(|it| it == value);
            match name {
                b"object" => [object] = tag.numbers(["id"])?,
                b"volume" => range = tag.numbers::<usize, 2>(["firstid", "lastid"])?,
                b"metadata" if says("key", "volume_type") && !says("value", "ModelPart") => {
                    helpers.push((object, range))
                }
                _ => {}
            }
            Ok(())
        })?;
        self.helpers += helpers.len();
        helpers.sort_unstable();
        let objects = &mut self.part(root)?.objects;
        for (id, [first, last]) in helpers.into_iter().rev() {
            if let Some(object) = objects.get_mut(&id).filter(|it| first <= last && last < it.triangles.len())
            {
                object.triangles.drain(first..=last);
            }
        }
        Ok(())
    }

    fn address(&self, part: usize, instance: &Instance) -> Result<Address, Unreadable> {
        let Some(path) = &instance.path else { return Ok((part, instance.object)) };
        let missing = || Unreadable::Damaged(format!("its part {path:?} is missing"));
        Ok((self.archive.find(path).ok_or_else(missing)?, instance.object))
    }

    /// Reads every part that these instances need, and counts their triangles.
    fn count(&mut self, part: usize, instances: &[Instance], depth: usize) -> Result<usize, Unreadable> {
        if depth > DEEPEST_COMPONENT {
            return Err(Unreadable::Damaged("an object is a component of itself".into()));
        }
        let mut total = 0;
        for instance in instances {
            let address @ (part, id) = self.address(part, instance)?;
            if !self.sizes.contains_key(&address) {
                let missing = || Unreadable::Damaged(format!("its object {id} is missing"));
                let object = self.part(part)?.objects.get(&id).ok_or_else(missing)?;
                let (own, components) = (object.triangles.len(), object.components.clone());
                let size = if object.is_helper {
                    self.helpers += 1;
                    0
                } else {
                    own + self.count(part, &components, depth + 1)?
                };
                self.sizes.insert(address, size);
            }
            total += self.sizes[&address];
            if total > MAX_TRIANGLES {
                return Err(Unreadable::TooManyTriangles);
            }
        }
        Ok(total)
    }

    fn expand(
        &self,
        part: usize,
        instances: &[Instance],
        transform: DAffine3,
        welder: &mut Welder,
    ) -> Result<(), Unreadable> {
        let mut pending = vec![(part, instances, transform)];
        while let Some((part, instances, transform)) = pending.pop() {
            for instance in instances {
                let address @ (part, id) = self.address(part, instance)?;
                if self.sizes[&address] == 0 {
                    continue;
                }
                let Object { vertices, triangles, components, .. } = &self.parts[&part].objects[&id];
                let transform = transform * instance.transform;
                let mirrored = transform.matrix3.determinant() < 0.0;
                welder.add_all(triangles, |&[a, b, c]| {
                    let corners = if mirrored { [a, c, b] } else { [a, b, c] };
                    corners.map(|corner| transform.transform_point3(vertices[corner as usize]))
                })?;
                pending.push((part, components, transform));
            }
        }
        Ok(())
    }
}
