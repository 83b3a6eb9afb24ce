//! Every kernel is valid WGSL, and the Rust structs lie in memory as the WGSL ones do. No device is needed.

use std::mem::offset_of;

use glam::Vec3;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use strum::VariantArray;
use trabec_infill::{Extent, Form, Infill, PartError, Pattern};
use trabec_mesh::Bounds;
use trabec_shaders::{
    Adapter, Band, Depth, Eye, Ground, Hole, Kernel, Look, Marching, Paint, Part, Patches, Record, Shading,
    Target, Uniforms,
};

fn validated(kernel: &Kernel, adapter: Adapter) -> naga::Module {
    let source = kernel.wgsl(Target { adapter, table_width: 8192 });
    let module = naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::default())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    for (function, info) in functions.chain([(&module.entry_points[0].function, info.get_entry_point(0))]) {
        // FXC, which compiles for DirectX 12 unless DXC is installed, cannot assign through such a reference.
        let is_local_component =
            |(handle, expression): (naga::Handle<naga::Expression>, &naga::Expression)| {
                let kind = &info[handle].ty;
                matches!(expression, naga::Expression::Access { .. })
                    && matches!(
                        kind.inner_with(&module.types),
                        naga::TypeInner::ValuePointer { space: naga::AddressSpace::Function, .. }
                    )
            };
        let name = &function.name;
        assert!(!function.expressions.iter().any(is_local_component), "{name:?} indexes a vector variable");
    }
    module
}

fn switches<const N: usize>() -> impl Iterator<Item = [bool; N]> {
    (0..1 << N).map(|bits| std::array::from_fn(|bit| bits >> bit & 1 != 0))
}

/// The WGSL of a part, at the nearest density that its pattern allows.
fn infill(part: &trabec_infill::Part) -> String {
    let extent = Extent::of_box(Bounds { min: Vec3::splat(-20.0), max: Vec3::splat(20.0) });
    let retry = |refusal: PartError| {
        Infill::new(
            &trabec_infill::Part { amount: refusal.nearest_amount().unwrap(), ..part.clone() },
            &extent,
        )
    };
    Infill::new(part, &extent).or_else(retry).unwrap().wgsl()
}

fn march(infill: String, [shell, depth, holes, patches, resume]: [bool; 5]) -> Kernel {
    Kernel::March {
        marching: Marching {
            infill,
            shell,
            depth,
            holes,
            patches,
            labels: holes,
            plaques: holes,
            paint: Paint::Plain,
        },
        resume,
    }
}

#[test]
fn every_kernel_is_valid_with_every_switch() {
    let records = [Record::Gather, Record::Select, Record::Collect];
    let gyroid = infill(&Default::default());
    let kernels =
        [Kernel::Project, Kernel::Clip, Kernel::Tiles, Kernel::Rewind, Kernel::Cover, Kernel::Blend]
            .into_iter()
            .chain(records.map(Kernel::Triangles))
            .chain(records.map(Kernel::Jobs))
            .chain(switches().map(|[resume]| Kernel::Layers { resume }))
            .chain(switches().map(|switches| march(gyroid.clone(), switches)))
            .chain([Ground::Nothing, Ground::Plate, Ground::Volume].into_iter().flat_map(|ground| {
                let shades = switches().map(move |[refine, ghost, grain, layers]| {
                    Kernel::Shade(Shading { refine, ground, ghost, grain, layers, paint: Paint::Plain })
                });
                let backdrops = switches().map(move |[refine]| Kernel::Backdrop { ground, refine });
                shades.chain(backdrops).chain([Kernel::Occlusion(ground)])
            }));
    for kernel in kernels {
        for adapter in [Adapter::Hardware, Adapter::Software] {
            assert_eq!(validated(&kernel, adapter).entry_points.len(), 1);
        }
    }
}

#[test]
fn every_paint_is_valid() {
    for paint in [Paint::Density, Paint::Tiles, Paint::XRay] {
        let infill = infill(&Default::default());
        let marching = Marching {
            infill,
            shell: true,
            depth: true,
            holes: false,
            patches: true,
            labels: true,
            plaques: false,
            paint,
        };
        let shading =
            Shading { refine: true, ground: Ground::Volume, ghost: true, grain: true, layers: false, paint };
        for kernel in [Kernel::March { marching, resume: true }, Kernel::Shade(shading)] {
            assert_eq!(validated(&kernel, Adapter::Hardware).entry_points.len(), 1);
        }
    }
}

#[test]
fn every_pattern_makes_a_valid_march() {
    for &pattern in Pattern::VARIANTS {
        for &form in Form::VARIANTS {
            let form = pattern.default_form().and(Some(form));
            let part = trabec_infill::Part { pattern, form, ..Default::default() };
            assert_eq!(validated(&march(infill(&part), [true; 5]), Adapter::Hardware).entry_points.len(), 1);
        }
    }
}

#[test]
fn structs_are_laid_out_as_in_the_wgsl() {
    let module = validated(&march(infill(&Default::default()), [true; 5]), Adapter::Hardware);
    let layout = |name: &str| {
        let (_, found) =
            module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).expect(name);
        let naga::TypeInner::Struct { members, span } = &found.inner else {
            panic!("{name} is not a struct")
        };
        let offsets: Vec<_> =
            members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize)).collect();
        (offsets, *span as usize)
    };
    macro_rules! check {
        ($name:ident: $($field:ident),+) => {
            let offsets = vec![$((stringify!($field).to_owned(), offset_of!($name, $field))),+];
            assert_eq!(layout(stringify!($name)), (offsets, size_of::<$name>()));
        };
    }
    check!(Uniforms: eye, band, part, depth, patches, look);
    check!(Eye: position, perspective, right, scale, down, near, forward, far, centre, stamp, stride);
    check!(Band: scissor, corner, tiles_across, pixels, batch, winding_mask, round, layer, vertices, triangles, padding);
    check!(Part: parameters, section, wall, cell, thinnest, density, radius, holes, selected_hole, ghost, scale, labels, fillet_end, fading, padding);
    check!(Depth: origin, per_millimetre, cells, links);
    check!(Patches: origin, voxel, bricks, first_word);
    check!(Look: light, region, size, wander, skin, sample, lattice, gloss, cut, pitch, brightness, contrast, spread, padding, ink, grid, plate_low, layers, plate_high, fits);
    check!(Hole: outer, radius, axis, reach);
}
