//! The GPU computes the same infill as the CPU.

use glam::{Vec3, Vec4};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;
use trabec_infill::{CellMap, Extent, Form, Grade, GradeAlong, Infill, PRESETS, Part, Pattern, Star};
use trabec_mesh::Bounds;
use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::formulas::formulas;
use crate::{GPU, workable};

/// The infill at each point, whose fourth coordinate is its depth.
fn on_gpu(infill: &Infill, points: &[Vec4]) -> Vec<f32> {
    let source = infill.wgsl()
        + "@group(0) @binding(0) var<storage, read_write> points: array<vec4f>;
           @group(0) @binding(1) var<storage> parameters: array<f32>;
           fn parameter(i: u32) -> f32 { return parameters[i]; }
           @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
               _ = parameter(0u);
               points[id.x].x = infill(points[id.x].xyz, points[id.x].w);
           }";
    let device = &GPU.device;
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let buffer =
        |contents, usage| device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
    let numbers = [infill.parameters(), &[0.0]].concat();
    let values = buffer(bytemuck::cast_slice(points), BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let parameters = buffer(bytemuck::cast_slice(&numbers), BufferUsages::STORAGE);
    let read = buffer(bytemuck::cast_slice(points), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let entries = &[(0, &values), (1, &parameters)]
        .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
    let layout = &pipeline.get_bind_group_layout(0);

    let mut commands = device.create_command_encoder(&Default::default());
    let mut pass = commands.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(
        0,
        &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
        &[],
    );
    pass.dispatch_workgroups(points.len() as u32, 1, 1);
    drop(pass);
    commands.copy_buffer_to_buffer(&values, 0, &read, 0, None);
    GPU.queue.submit([commands.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    read.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    read.get_mapped_range(..)
        .unwrap()
        .chunks(16)
        .map(|point| bytemuck::pod_read_unaligned(&point[..4]))
        .collect()
}

#[test]
fn every_pattern_has_the_same_value_on_the_gpu() {
    let spread = |index: u32| (Vec4::new(0.8567, 0.7339, 0.6287, 0.5386) * index as f32).fract();
    let points: Vec<_> =
        (0..2000).map(|index| (spread(index) - 0.3) * Vec4::new(100.0, 100.0, 100.0, 8.0)).collect();
    let extent = Extent::of_box(Bounds { min: Vec3::splat(-70.0), max: Vec3::splat(70.0) });
    for &pattern in Pattern::VARIANTS {
        for (&form, wall) in Form::VARIANTS.iter().zip([2.0, 0.0]) {
            let wall = if pattern == Pattern::Hollow { 2.0 } else { wall };
            let form = pattern.default_form().and(Some(form));
            let part = workable(Part { pattern, form, wall, cell: [5.0, 6.0, 7.5], ..Part::default() });
            let infill = Infill::new(&part, &extent).unwrap();
            for (point, value) in points.iter().zip(on_gpu(&infill, &points)) {
                let expected = infill.value(point.truncate(), point.w);
                assert!((value - expected).abs() < 1e-3, "{pattern} at {point}: {value} against {expected}");
            }
        }
    }
}

fn designs() -> impl Strategy<Value = Part> {
    let typed = prop_oneof![3 => formulas(), 1 => (0..PRESETS.len()).prop_map(|index| PRESETS[index].formula.to_owned())];
    let pattern = prop::sample::select(
        [&[Pattern::Formula; 5][..], &[Pattern::Star, Pattern::SchwarzP, Pattern::Octet]].concat(),
    );
    let grade = prop::option::of(prop::sample::select(GradeAlong::VARIANTS));
    let placement = prop::array::uniform3((4.0..9f32, -5.0..5f32, -90.0..90f32));
    let star = (3..12u32, 0.6..1f32);
    (typed, pattern, prop::sample::select(CellMap::VARIANTS), grade, placement, star).prop_map(
        |(formula, pattern, map, along, placement, (points, ratio))| Part {
            formula,
            pattern,
            map,
            grade: along.map(|along| Grade { along, density: 30.0 }),
            cell: placement.map(|axis| axis.0),
            cell_offset: placement.map(|axis| axis.1),
            cell_rotation: placement.map(|axis| axis.2),
            star: Star { points, ratio },
            ..Part::default()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::with_cases(48)
    })]

    #[test]
    fn random_designs_have_the_same_value_on_the_gpu(part in designs()) {
        let infill = Infill::new(&part, &Extent::of_box(Bounds { min: Vec3::splat(-20.0), max: Vec3::splat(20.0) }));
        prop_assume!(infill.is_ok());
        let infill = infill.unwrap();
        let spread = |index: u32| (Vec4::new(0.8567, 0.7339, 0.6287, 0.5386) * index as f32).fract();
        let points: Vec<_> = (1..400).map(|index| spread(index) * 40.0 - Vec4::new(20.0, 20.0, 20.0, 0.0)).collect();
        for (point, value) in points.iter().zip(on_gpu(&infill, &points)) {
            // Beside a pole or a jump, rounding counts for as much as a step of a fifth of a micrometre.
            let expected = infill.value(point.truncate(), point.w);
            let nearby = Vec3::AXES.iter().flat_map(|&axis| [axis, -axis]);
            let nearby = nearby.map(|step| infill.value(point.truncate() + 2e-4 * step, point.w));
            let slack = nearby.map(|other| (other - expected).abs()).fold(0.0, f32::max);
            prop_assert!((value - expected).abs() < 1e-3 + slack, "at {point}: {value} against {expected}");
        }
    }
}
