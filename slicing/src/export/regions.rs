//! The separate lit regions of one layer, found by joining each row's spans to the row above's.

use std::ops::Range;

use crate::Layer;

pub struct Regions {
    /// Each region's area in pixels, a grey pixel counting in proportion.
    pub areas: Vec<f64>,
    /// From the first column with any light to the last.
    pub columns: Range<u32>,
}

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    region: usize,
}

/// A region, or a link to the one that it turned out to be part of.
struct Node {
    parent: usize,
    light: u64,
}

fn root(nodes: &mut [Node], mut region: usize) -> usize {
    while nodes[region].parent != region {
        nodes[region].parent = nodes[nodes[region].parent].parent;
        region = nodes[region].parent;
    }
    region
}

impl Regions {
    /// Pixels of any grey are lit, and join by their sides and corners.
    pub fn of(layer: &Layer) -> Self {
        let mut nodes: Vec<Node> = Vec::new();
        let (mut above, mut spans) = (Vec::<Span>::new(), Vec::new());
        let (mut left, mut right) = (u32::MAX, 0);
        for row in layer.lit_rows() {
            let mut passed = 0;
            for steps in layer.row(row).split_inclusive(|step| step.grey() == 0) {
                let (start, end) = (steps[0].column(), steps[steps.len() - 1].column());
                (left, right) = (left.min(start), right.max(end));
                while above.get(passed).is_some_and(|span| span.end < start) {
                    passed += 1;
                }
                let mut touching = above[passed..].iter().take_while(|span| span.start <= end);
                let region = match touching.next() {
                    Some(span) => root(&mut nodes, span.region),
                    None => {
                        nodes.push(Node { parent: nodes.len(), light: 0 });
                        nodes.len() - 1
                    }
                };
                for span in touching {
                    let other = root(&mut nodes, span.region);
                    nodes[other].parent = region;
                    nodes[region].light += std::mem::take(&mut nodes[other].light);
                }
                let light =
                    |pair: &[crate::Step]| u32::from(pair[0].grey()) * (pair[1].column() - pair[0].column());
                nodes[region].light += u64::from(steps.windows(2).map(light).sum::<u32>());
                spans.push(Span { start, end, region });
            }
            std::mem::swap(&mut above, &mut spans);
            spans.clear();
        }
        let areas = nodes.iter().filter(|node| node.light > 0).map(|node| node.light as f64 / 255.0);
        Self { areas: areas.collect(), columns: left.min(right)..right }
    }
}
