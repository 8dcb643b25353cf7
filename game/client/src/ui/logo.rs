//! The game's logo: its name in letters cut from polygons, with a clock that turns back for the G, and
//! echoes that trail behind and are rewound into place.
//!
//! Letters are drawn upright on a grid 100 units tall, with y down, and then made to lean.

use std::f32::consts::TAU;

use hindsight_art::{Canvas, Color, Paint, Vec2, vec2};

use super::ease_out;
use super::theme::*;

type Outline = &'static [[i16; 2]];

#[rustfmt::skip]
mod letters {
    use super::Outline;

    pub(super) const FIRST_H: Outline = &[
        [0, -12], [24, -34], [24, 39], [41, 39], [41, 0], [63, 0], [63, 100], [41, 100], [41, 60],
        [24, 60], [24, 118], [0, 142],
    ];
    pub(super) const H: Outline = &[
        [0, 0], [22, 0], [22, 39], [39, 39], [39, 0], [61, 0], [61, 100], [39, 100], [39, 60],
        [22, 60], [22, 100], [0, 100],
    ];
    pub(super) const I: Outline = &[[0, 0], [22, 0], [22, 100], [0, 100]];
    pub(super) const N: Outline = &[
        [0, 0], [23, 0], [45, 52], [45, 0], [66, 0], [66, 100], [44, 100], [21, 47], [21, 100], [0, 100],
    ];
    pub(super) const D: Outline = &[[0, 0], [41, 0], [63, 22], [63, 78], [41, 100], [0, 100]];
    pub(super) const D_HOLE: Outline = &[[22, 21], [32, 21], [41, 30], [41, 70], [32, 79], [22, 79]];
    pub(super) const S: Outline = &[
        [17, 0], [58, 0], [58, 21], [27, 21], [22, 26], [22, 34], [27, 39], [44, 39], [58, 53],
        [58, 83], [41, 100], [0, 100], [0, 79], [31, 79], [36, 74], [36, 65], [31, 60], [14, 60],
        [0, 46], [0, 17],
    ];
    pub(super) const T: Outline = &[
        [0, 0], [88, 0], [64, 21], [42, 21], [42, 100], [20, 100], [20, 21], [0, 21],
    ];
}

/// Where the D's left edge is.
const D_X: f32 = 175.0;
/// Each letter but the G, and its left edge.
const WORD: [(Outline, f32); 8] = [
    (letters::FIRST_H, 0.0),
    (letters::I, 71.0),
    (letters::N, 101.0),
    (letters::D, D_X),
    (letters::S, 245.0),
    (letters::I, 311.0),
    (letters::H, 486.0),
    (letters::T, 554.0),
];
const HEIGHT: f32 = 100.0;

const DIAL_CENTER: Vec2 = vec2(408.0, 50.0);
const DIAL_RADIUS: f32 = 68.0;
const RIM_WIDTH: f32 = 21.0;
/// The rim is an arrow. It runs anticlockwise between these angles, in turns from three o'clock.
const ARROW_TAIL: f32 = 0.11;
const ARROW_NECK: f32 = 0.93;
const ARROW_TIP: f32 = 1.035;
/// How far the arrow's barbs stand out from the rim.
const BARB: f32 = 12.0;
const RIM_SEGMENTS: usize = 40;

const OUTLINE_WIDTH: f32 = 6.0;
/// The solid side of the letters shows by this much.
const DEPTH: Vec2 = vec2(3.0, 8.0);
const EMBER_GLOW: Color = Color::hex(0xff8a24);
const CREAM: Color = Color::hex(0xfff6c8);
/// From the farthest to the nearest.
const ECHOES: [Color; 3] = [VIOLET.fade(0.22), VIOLET.fade(0.45), CYAN.fade(0.75)];
/// The distance between echoes just after a rewind, and just before the next.
const ECHO_SPACING: [f32; 2] = [8.0, 17.0];
/// Time runs forward for most of a cycle, and is wound back in the rest.
const CYCLE_SECONDS: f32 = 4.0;
const REWIND_SHARE: f32 = 0.2;

/// Draws the logo 660 units wide, with the origin at the top left of its letters.
pub(crate) fn draw(canvas: &mut Canvas, seconds: f32) {
    let elapsed = elapsed(seconds);
    let letters = WORD.map(|(outline, x)| leaning(outline, x));
    let arrow = arrow(DIAL_CENTER);
    let spacing = ECHO_SPACING[0] + (ECHO_SPACING[1] - ECHO_SPACING[0]) * elapsed;
    for (index, color) in ECHOES.into_iter().enumerate() {
        let behind = vec2(-spacing * (ECHOES.len() - index) as f32, DEPTH.y / 2.0);
        canvas.placed(behind, 1.0, |canvas| {
            for shape in letters.iter().chain([&arrow]) {
                canvas.fill(shape, color);
            }
        });
    }
    for offset in [DEPTH, Vec2::ZERO] {
        canvas.placed(offset, 1.0, |canvas| {
            for shape in letters.iter().chain([&arrow]) {
                canvas.outline(shape, OUTLINE_WIDTH, INK);
            }
        });
    }
    for letter in &letters {
        canvas.placed(DEPTH, 1.0, |canvas| canvas.fill(letter, RED.mix(INK, 0.25)));
    }
    for letter in &letters {
        canvas.fill(letter, Paint::vertical(0.0, CREAM, HEIGHT, GOLD.mix(EMBER_GLOW, 0.6)));
    }
    canvas.convex(&leaning(letters::D_HOLE, D_X), INK);
    draw_dial(canvas, DIAL_CENTER, elapsed);
}

/// The G alone, about 150 units across. `elapsed` is how far its hands have run on, from 0 to 1.
pub(super) fn draw_dial(canvas: &mut Canvas, center: Vec2, elapsed: f32) {
    let face = DIAL_RADIUS - RIM_WIDTH;
    canvas.circle(center, face + OUTLINE_WIDTH, INK);
    for hour in 0..12 {
        let outward = direction(hour as f32 / 12.0);
        canvas.line(center + outward * (face - 12.0), center + outward * (face - 5.0), 3.0, VIOLET);
    }
    let arrow = arrow(center);
    canvas.outline(&arrow, OUTLINE_WIDTH, INK);
    canvas.placed(DEPTH * 0.7, 1.0, |canvas| canvas.fill(&arrow, VIOLET.mix(INK, 0.45)));
    canvas.fill(&arrow, Paint::vertical(center.y - DIAL_RADIUS, PAPER, center.y + face, CYAN));
    // The long hand goes round. The short one stays at three o'clock, as the bar of the G.
    for (turns, length, width) in [(0.25 - elapsed, face - 9.0, 5.0), (0.0, face - 10.0, 8.0)] {
        let along = direction(turns);
        let across = along.perp() * width;
        let hand =
            [center - along * width, center + across, center + along * length, center - across];
        canvas.convex(&hand, SUN);
    }
    canvas.circle(center, 3.5, INK);
}

/// Rises slowly from 0 to 1, and falls back fast.
fn elapsed(seconds: f32) -> f32 {
    let phase = (seconds / CYCLE_SECONDS).fract();
    let forward_share = 1.0 - REWIND_SHARE;
    if phase < forward_share {
        phase / forward_share
    } else {
        1.0 - ease_out((phase - forward_share) / REWIND_SHARE)
    }
}

fn leaning(outline: Outline, left: f32) -> Vec<Vec2> {
    let points = outline.iter().map(|point| Vec2::from(point.map(f32::from)));
    points.map(|point| point + Vec2::X * (left + (HEIGHT / 2.0 - point.y) * LEAN)).collect()
}

/// The direction that is `turns` anticlockwise from three o'clock.
fn direction(turns: f32) -> Vec2 {
    Vec2::from_angle(-turns * TAU)
}

/// The rim of the dial, which leans half as much as a letter so that it still looks round.
fn arrow(center: Vec2) -> Vec<Vec2> {
    let inner = DIAL_RADIUS - RIM_WIDTH;
    let arc = |radius: f32| {
        (0..=RIM_SEGMENTS).map(move |step| {
            let share = step as f32 / RIM_SEGMENTS as f32;
            direction(ARROW_TAIL + (ARROW_NECK - ARROW_TAIL) * share) * radius
        })
    };
    let head = [
        direction(ARROW_NECK) * (DIAL_RADIUS + BARB),
        direction(ARROW_TIP) * (DIAL_RADIUS - RIM_WIDTH / 2.0),
        direction(ARROW_NECK) * (inner - BARB),
    ];
    let points = arc(DIAL_RADIUS).chain(head).chain(arc(inner).rev());
    points.map(|point| center + point - Vec2::X * point.y * LEAN / 2.0).collect()
}
