//! What is drawn round a lesson's match: the idea and the task above it, and below it how the last
//! try went, when to press, and what is being held.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_data::lesson::TextPiece;
use hindsight_lessons::{LessonRemark, LessonRun, Timing};
use hindsight_sim::Side;

use super::super::practice::{BAND_BODY, Mood, STRIP};
use super::named_devices::NamedDevices;
use super::rich_text::RichText;
use crate::context::Context;
use crate::input::{ATTACK_BUTTONS, Action};
use crate::ui::icons;
use crate::ui::shapes::{pointer, slanted_rect, tag, tick_box};
use crate::ui::theme::*;

const EXPLANATION: Rect = Rect { y: BAND_BODY.y - 2.0, h: 56.0, ..BAND_BODY };
const TASK: Rect = Rect::new(BAND_BODY.x + 24.0, BAND_BODY.y + 58.0, BAND_BODY.w - 24.0, 32.0);
const TICK_PITCH: f32 = 28.0;
/// The room in the strip for the word that says who is in control, and for the controls.
const TAG_WIDTH: f32 = 132.0;
const CONTROLS_WIDTH: f32 = 270.0;
const CONTROL_PITCH: f32 = 32.0;
/// The opacity of a button that is not held.
const UNLIT: f32 = 0.25;
const TIMING_BAR: Rect = Rect::new(STRIP.x + 292.0, STRIP.y + 3.0, 600.0, 10.0);
/// The timing bar goes on for this share of its length after the last moment that works.
const TIMING_TAIL: f32 = 0.2;

fn rich(
    pieces: &[TextPiece],
    run: &LessonRun,
    devices: NamedDevices,
    context: &Context,
) -> RichText {
    RichText::new(pieces, run.state().fighter(Side::P1).toward, devices, context)
}

/// The band, apart from its heading.
pub(super) fn draw_step(
    canvas: &mut Canvas,
    run: &LessonRun,
    devices: NamedDevices,
    context: &Context,
) {
    let step = run.step();
    rich(&step.explain, run, devices, context).draw(
        canvas,
        EXPLANATION,
        BODY.size(20.0).color(PAPER),
    );
    pointer(canvas, vec2(BAND_BODY.x + 7.0, TASK.center().y), vec2(8.0, 0.0), SUN);
    rich(&step.task, run, devices, context).draw(canvas, TASK, STRONG.size(23.0).color(SUN));

    // A ring for each try that must succeed, at the right of the heading.
    let first_x = BAND_BODY.right() - 12.0 - f32::from(step.times() - 1) * TICK_PITCH;
    for index in 0..step.times() {
        let at = vec2(first_x + f32::from(index) * TICK_PITCH, 29.0);
        tick_box(canvas, at, index < run.successes());
    }
}

pub(super) fn draw_strip(
    canvas: &mut Canvas,
    run: &LessonRun,
    devices: NamedDevices,
    context: &Context,
) {
    let y = STRIP.center().y + 6.0;
    let (label, color) = if run.is_watching() { ("WATCH", CYAN) } else { ("YOUR TURN", GOLD) };
    tag(canvas, label, vec2(STRIP.x + TAG_WIDTH / 2.0 - 8.0, y), 18.0, color);

    let plain = |text: &str| vec![TextPiece::Words(text.into())];
    let remaining = run.step().times() - run.successes();
    let (remark, mood) = match run.remark() {
        _ if run.is_watching() => (
            plain("This is a demonstration. Move or attack when you are ready to try."),
            Mood::Plain,
        ),
        Some(LessonRemark::Mistake(_, advice)) => (advice, Mood::Bad),
        Some(_) if remaining == 0 => (plain("Well done!"), Mood::Good),
        Some(_) if remaining == 1 => (plain("Good! Once more."), Mood::Good),
        Some(_) => (plain(&format!("Good! {remaining} more times.")), Mood::Good),
        None => (plain("Try as often as you like. Nothing can be lost here."), Mood::Plain),
    };
    let area = Rect::new(STRIP.x + TAG_WIDTH, y - 15.0, STRIP.w - TAG_WIDTH - CONTROLS_WIDTH, 30.0);
    rich(&remark, run, devices, context).draw(canvas, area, STRONG.size(20.0).color(mood.color()));

    if let Some(timing) = run.timing() {
        draw_timing(canvas, &timing);
    }
    if run.speed() < 100 {
        let style = CAPTION.size(12.0).align(Align::Right);
        canvas.text("SLOW MOTION", vec2(STRIP.right(), STRIP.y + 9.0), style);
    }
    draw_held(canvas, run, y, devices, context);
}

/// A marker that crosses a bar, which is green where a press works.
fn draw_timing(canvas: &mut Canvas, timing: &Timing) {
    let end = (timing.window.end() + 1) as f32;
    let x_of =
        |frame: f32| TIMING_BAR.x + TIMING_BAR.w * (frame / end * (1.0 - TIMING_TAIL)).min(1.0);
    let start = x_of(*timing.window.start() as f32);
    slanted_rect(canvas, TIMING_BAR, EDGE);
    slanted_rect(canvas, Rect { x: start, w: x_of(end) - start, ..TIMING_BAR }, GREEN);
    let marker = Rect::new(x_of(timing.now as f32) - 3.0, TIMING_BAR.y - 3.0, 6.0, 16.0);
    canvas.rect(marker.inset(-1.5), INK);
    canvas.rect(marker, PAPER);
}

/// The directions and the player's own buttons, lit as the demonstration or the player holds them.
/// A button's initial would mislead: S is Special, and also the key that crouches.
fn draw_held(
    canvas: &mut Canvas,
    run: &LessonRun,
    y: f32,
    devices: NamedDevices,
    context: &Context,
) {
    let held = run.state().fighter(Side::P1).held();
    let directions = [Action::Left, Action::Down, Action::Up, Action::Right];
    for (index, action) in directions.into_iter().chain(ATTACK_BUTTONS).rev().enumerate() {
        let at = vec2(STRIP.right() - icons::SIZE / 2.0 - index as f32 * CONTROL_PITCH, y);
        let is_held = held.holds(action.input());
        if action.is_direction() {
            icons::action(canvas, action, at, is_held);
            continue;
        }
        let controls = &context.settings.controls;
        let glyph = context.devices.action_glyph(devices.of(action), action, controls);
        let width = icons::glyph_width(&glyph);
        canvas.faded(if is_held { 1.0 } else { UNLIT }, |canvas| {
            canvas.placed(at, icons::SIZE / width, |canvas| {
                icons::glyph(canvas, &glyph, vec2(-width / 2.0, 0.0));
            });
        });
    }
}
