//! One item of the scenery: a shape or a prop, and its copies.
//!
//! A crowd is the copies of one item. Each copy of a layer's item, or of a `one_of`, has a *number*,
//! which chooses its prop and its paints, and a *reluctance*, which decides how soon it cheers. All
//! the parts of a prop share both, so a person's hands match their face, and rise together.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::Number;
use hindsight_data::stage::{self, Stage, When};

use super::motion::{Motion, Pose, Reaction};
use super::paint::{Coloring, Tone};
use super::pass::Pass;
use super::shape::Shape;
use super::{bounds, outline};
use crate::random::Rng;
use crate::{Canvas, Quality, Rect};

/// The width of a ridge that is not on a repeating layer.
pub(super) const DEFAULT_SPAN: f32 = 3000.0;
/// The seed of the first prop, which is well past those of the layers.
const FIRST_PROP_SEED: u32 = 1000;
/// Each copy is this much more reluctant than the last, wrapping round at 1. It is the golden ratio,
/// which spreads any number of neighbours evenly.
const RELUCTANCE_STEP: f32 = 0.618;

/// A list of items that other items place by name.
#[derive(Debug, Default)]
struct Prop {
    items: Vec<Item>,
    extent: Rect,
}

#[derive(Debug)]
enum Body {
    Shape(Shape),
    /// The copies take these in turn.
    Props(Vec<Arc<Prop>>),
}

#[derive(Debug)]
struct Instance {
    at: Vec2,
    /// Below 0, it is flipped sideways.
    scale: f32,
    /// In cycles. It keeps instances from moving in step.
    phase: f32,
    number: usize,
    reluctance: f32,
}

/// See [`stage::Item`].
#[derive(Debug)]
pub(super) struct Item {
    body: Body,
    /// What one copy stays within before it is moved, and what they all stay within however they move.
    body_extent: Rect,
    pub(super) extent: Rect,
    coloring: Coloring,
    motion: Motion,
    instances: Vec<Instance>,
    when: When,
    is_detail: bool,
    /// Whether it always shows, and never moves or changes.
    is_plain: bool,
    pub(super) reflect: f32,
}

/// What an item takes from the layer or the item that placed it.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    pub(super) transform: Affine2,
    pub(super) phase: f32,
    pub(super) tone: Tone,
    pub(super) number: usize,
    pub(super) reluctance: f32,
    /// Whether a prop placed it. If not, a layer did.
    pub(super) is_in_prop: bool,
}

/// Builds the items of one stage.
pub(super) struct ItemBuilder<'a> {
    stage: &'a Stage,
    props: HashMap<&'a str, Arc<Prop>>,
}

impl<'a> ItemBuilder<'a> {
    pub(super) fn new(stage: &'a Stage) -> Self {
        let mut builder = Self { stage, props: HashMap::new() };
        for (seed, (name, items)) in (FIRST_PROP_SEED..).zip(&stage.props) {
            let mut rng = Rng::new(seed);
            let build = |item: &stage::Item| {
                let first_number = item.one_of.as_ref().map(|_| 0);
                builder.item(item, DEFAULT_SPAN, first_number, &mut rng)
            };
            let items: Vec<Item> = items.iter().map(build).collect();
            let extent = bounds::union(items.iter().map(|item| item.extent));
            builder.props.insert(name, Arc::new(Prop { items, extent }));
        }
        builder
    }

    /// The items of a layer that is `span` wide. Their copies are numbered from 0, in order.
    pub(super) fn layer(&self, items: &[stage::Item], span: f32, seed: u32) -> Vec<Item> {
        let mut rng = Rng::new(seed);
        let mut copies = 0;
        let build = |item| {
            let item = self.item(item, span, Some(copies), &mut rng);
            copies += item.instances.len();
            item
        };
        items.iter().map(build).collect()
    }

    /// With no `first_number`, its copies keep the number of whatever places them.
    fn item(
        &self,
        item: &stage::Item,
        span: f32,
        first_number: Option<usize>,
        rng: &mut Rng,
    ) -> Item {
        let props: Vec<_> =
            item.prop_names().filter_map(|name| self.props.get(name).cloned()).collect();
        let (body_extent, body) = if props.is_empty() {
            let tolerances = self.stage.tolerance.map(|row| row.map(|tolerance| tolerance.get()));
            let shape = Shape::new(item, outline::paths(item, tolerances, span, rng));
            (shape.extent(), Body::Shape(shape))
        } else {
            (bounds::union(props.iter().map(|prop| prop.extent)), Body::Props(props))
        };
        let motion = Motion::new(item);
        let instances = instances(item, first_number, rng);
        let extent = bounds::union(instances.iter().map(|instance| {
            let swept = motion.sweep(body_extent, instance.scale);
            Rect::between(swept.min() + instance.at, swept.max() + instance.at)
        }));
        Item {
            is_plain: motion.is_still() && item.when == When::Always,
            body,
            body_extent,
            extent,
            coloring: Coloring::new(item, self.stage),
            motion,
            instances,
            when: item.when,
            is_detail: item.detail,
            reflect: item.reflect.get(),
        }
    }
}

impl Item {
    pub(super) fn draw(&self, canvas: &mut Canvas, pass: &Pass, inherited: &Inherited) {
        if self.is_detail && pass.quality() == Quality::Low {
            return;
        }
        if let Body::Shape(shape) = &self.body
            && self.is_plain
            && inherited.is_in_prop
        {
            // Most of a stage is such parts, and the prop is already known to be on screen.
            for instance in &self.instances {
                let transform =
                    inherited.transform * Pose::AT_REST.transform(instance.at, instance.scale);
                let tone = self.coloring.usual_tone(inherited.tone, inherited.number);
                shape.draw(canvas, pass, transform, tone);
            }
            return;
        }
        if self.instances.len() > 1 && pass.on_screen(self.extent, inherited.transform).is_none() {
            return;
        }
        for instance in &self.instances {
            self.draw_instance(canvas, pass, inherited, instance);
        }
    }

    fn draw_instance(
        &self,
        canvas: &mut Canvas,
        pass: &Pass,
        inherited: &Inherited,
        instance: &Instance,
    ) {
        let mood = pass.moment.mood;
        let sum = inherited.reluctance + instance.reluctance;
        let reluctance = if sum < 1.0 { sum } else { sum - 1.0 };
        let mut opacity = mood.opacity(self.when, reluctance);
        if opacity <= 0.0 {
            return;
        }
        let reaction = Reaction { cheer: mood.cheering(reluctance), last_round: mood.last_round() };
        let phase = inherited.phase + instance.phase;
        let mut pose = self.motion.pose(pass.moment.time, phase, instance.scale.signum(), reaction);
        if self.motion.watch != 0.0 {
            pose.offset.x +=
                self.motion.watch * pass.toward_action(instance.at, inherited.transform);
        }
        let transform = inherited.transform * pose.transform(instance.at, instance.scale);

        let number = inherited.number + instance.number;
        let extent = match &self.body {
            Body::Shape(_) => self.body_extent,
            Body::Props(props) => props[number % props.len()].extent,
        };
        let Some(area) = pass.on_screen(extent, transform) else { return };
        if pass.gives_way && !inherited.is_in_prop {
            opacity *= pass.opacity_over_action(area);
        }
        let tone = self.coloring.tone(inherited.tone, number, reaction);
        canvas.faded(opacity * pose.opacity, |canvas| match &self.body {
            Body::Shape(shape) => shape.draw(canvas, pass, transform, tone),
            Body::Props(props) => {
                let inherited =
                    Inherited { transform, phase, tone, number, reluctance, is_in_prop: true };
                for item in &props[number % props.len()].items {
                    item.draw(canvas, pass, &inherited);
                }
            }
        });
    }
}

/// One instance for each cell of `grid` at each place in `at`, less those that `chance` drops.
fn instances(item: &stage::Item, first_number: Option<usize>, rng: &mut Rng) -> Vec<Instance> {
    let origins: Vec<(Vec2, f32)> = match &item.at {
        Some(places) => places
            .iter()
            .map(|numbers| {
                let scale = numbers.get(2).map_or(1.0, |scale| scale.get());
                (vec2(numbers[0].get(), numbers[1].get()), scale)
            })
            .collect(),
        None => vec![(Vec2::ZERO, 1.0)],
    };
    let [columns, rows, step_x, step_y] = item.grid.map_or([1.0; 4], |grid| grid.map(Number::get));
    // An item that is not placed moves in step with the rest of its prop.
    let has_own_phase = item.at.is_some() || item.grid.is_some();

    let mut instances = Vec::new();
    for (origin, scale) in origins {
        for row in 0..rows as usize {
            for column in 0..columns as usize {
                if item.chance.is_none_or(|chance| rng.between(0.0, 1.0) < chance.get()) {
                    let index = first_number.map_or(0, |_| instances.len());
                    instances.push(Instance {
                        at: origin + vec2(column as f32 * step_x, row as f32 * step_y),
                        scale,
                        phase: if has_own_phase { rng.between(0.0, 1.0) } else { 0.0 },
                        number: first_number.unwrap_or(0) + index,
                        reluctance: (index as f32 * RELUCTANCE_STEP).fract(),
                    });
                }
            }
        }
    }
    instances
}
