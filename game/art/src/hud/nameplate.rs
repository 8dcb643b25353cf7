//! What surrounds one side's health bar: the portrait, the names and the marks for rounds won.

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::Face;

use super::layout::{CLOCK_MARGIN, Half, PORTRAIT_MARGIN};
use crate::figure::{Figure, Painter, Pose, Shading, Skeleton};
use crate::math::{ease_out, ramp};
use crate::theme::{AMBER, CREAM, INK, MIST, PAPER, SLATE, label, lettering};
use crate::{Canvas, Paint};

/// The middle of the row that holds the names and the round marks.
const ROW_Y: f32 = 88.0;
const FIGHTER_NAME_SIZE: f32 = 29.0;
const PLAYER_NAME_SIZE: f32 = 17.0;
/// The most of the row that the fighter's name takes when a player's follows it.
const FIGHTER_NAME_SHARE: f32 = 0.55;
/// The gaps from the portrait to the names, between the names, and from them to the marks.
const PORTRAIT_GAP: f32 = 8.0;
const NAME_GAP: f32 = 16.0;
const MARKS_GAP: f32 = 24.0;
const FIRST_MARK_X: f32 = CLOCK_MARGIN + 14.0;
/// The distance between round marks, and when there are more than four.
const MARK_SPACING: f32 = 28.0;
const CROWDED_MARK_SPACING: f32 = 17.0;
/// How long a new mark takes to shrink into its place.
const MARK_POP_FRAMES: f32 = 18.0;
/// The portrait's centre is this far from the top and from the edge of the HUD.
const PORTRAIT_INSET: f32 = 62.0;
const PORTRAIT_RADIUS: f32 = 46.0;
/// Canvas units to a unit of a standard head.
const PORTRAIT_SCALE: f32 = 1.85;

pub(super) fn draw_names(canvas: &mut Canvas, half: Half, fighter: &str, player: &str, rounds: u8) {
    let outer = half.width - PORTRAIT_MARGIN - PORTRAIT_GAP;
    let room = outer - CLOCK_MARGIN - mark_spacing(rounds) * f32::from(rounds) - MARKS_GAP;
    let fighter_room = if player.is_empty() { room } else { room * FIGHTER_NAME_SHARE };
    let style = lettering(FIGHTER_NAME_SIZE).align(half.align()).spacing(0.02).fit(fighter_room);
    let used = canvas.text(&fighter.to_uppercase(), half.at(outer, ROW_Y), style) + NAME_GAP;
    // The smaller name is lowered to share the larger one's baseline.
    let style = label(PLAYER_NAME_SIZE).color(MIST).align(half.align()).fit(room - used);
    canvas.text(player, half.at(outer - used, ROW_Y + 3.0), style);
}

/// One diamond for each round that wins the match: gold if it has been won, and otherwise hollow.
pub(super) fn draw_round_marks(
    canvas: &mut Canvas,
    half: Half,
    rounds: u8,
    wins: u8,
    since_win: f32,
) {
    let spacing = mark_spacing(rounds);
    for mark in 0..rounds {
        let center = half.at(FIRST_MARK_X + f32::from(mark) * spacing, ROW_Y);
        let is_newest = mark + 1 == wins;
        let settled = if is_newest { ease_out(ramp(since_win, 0.0, MARK_POP_FRAMES)) } else { 1.0 };
        let pop = 2.2 - 1.2 * settled;
        let corners = diamond(center, spacing * 0.34 * pop);
        canvas.outline(&corners, 2.5, INK);
        if mark < wins {
            canvas.convex(&corners, Paint::vertical(center.y - 9.0, CREAM, center.y + 9.0, AMBER));
        } else {
            canvas.convex(&corners, MIST.mix(SLATE, 0.5));
            canvas.convex(&diamond(center, spacing * 0.26), SLATE);
        }
    }
}

pub(super) fn draw_portrait(
    canvas: &mut Canvas,
    half: Half,
    figure: &Figure,
    shading: Shading,
    face: Face,
) {
    // A bordered diamond in the element's colour, darker toward the top.
    let center = half.at(half.width - PORTRAIT_INSET, PORTRAIT_INSET);
    let badge = diamond(center, PORTRAIT_RADIUS);
    let color = figure.energy[shading.palette].outer;
    canvas.outline(&badge, 6.0, INK);
    canvas.outline(&badge, 4.0, PAPER);
    canvas.outline(&badge, 2.0, INK);
    canvas.convex(&badge, Paint::vertical(20.0, color.mix(INK, 0.75), 108.0, color.mix(INK, 0.15)));

    // The head faces inward, and is thrown back when it is hit.
    let tilt = if face == Face::Pain { -0.2 } else { 0.04 };
    let proportions = &figure.proportions;
    let skeleton = Skeleton::new(proportions, &Pose { head: tilt, ..figure.portrait_pose(face) });
    let scale = vec2(-half.outward, -1.0) * PORTRAIT_SCALE / (proportions.size * proportions.head);
    let face_at = center + vec2(-half.outward * 3.0, 5.0);
    let transform = Affine2::from_scale_angle_translation(scale, 0.0, face_at)
        * Affine2::from_translation(-skeleton.face());
    canvas.transformed(transform, |canvas| {
        Painter::head(figure, &skeleton, shading, canvas.pixels_per_unit()).paint(canvas);
    });
}

fn mark_spacing(rounds: u8) -> f32 {
    if rounds > 4 { CROWDED_MARK_SPACING } else { MARK_SPACING }
}

pub(super) fn diamond(center: Vec2, radius: f32) -> [Vec2; 4] {
    [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|out| center + out * radius)
}
