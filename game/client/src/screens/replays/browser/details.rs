//! The browser's card for the replay that is chosen, and the star that marks one.

use std::f32::consts::PI;

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};
use hindsight_play::replay::{self, Summary};

use crate::context::Context;
use crate::screens::replays::catalog::Listing;
use crate::screens::roster::draw_cell;
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;

const AREA: Rect = Rect::new(836.0, 164.0, 396.0, 498.0);
/// The part that the buttons leave for text.
const TEXT: Rect = Rect::new(864.0, 192.0, 340.0, 300.0);
const PORTRAIT_SIZE: f32 = 120.0;
const FACT_PITCH: f32 = 28.0;

pub(super) fn draw(canvas: &mut Canvas, listing: &Listing, context: &Context) {
    panel(canvas, AREA, GOLD);
    match &listing.entry.summary {
        Ok(summary) => draw_summary(canvas, summary, context),
        Err(error) => {
            let text = format!("This file cannot be read: {error}.");
            paragraph(canvas, &text, TEXT, STRONG, 28.0);
        }
    }
}

fn draw_summary(canvas: &mut Canvas, summary: &Summary, context: &Context) {
    let header = &summary.header;
    let middle = AREA.center().x;
    let palettes = header.setup().worn_palettes();
    for (side, player) in header.players.iter().enumerate() {
        let x = middle + [-104.0, 104.0][side];
        let cell = Rect::new(x - PORTRAIT_SIZE / 2.0, AREA.y + 22.0, PORTRAIT_SIZE, PORTRAIT_SIZE);
        let fighter = context.assets.library().fighter(&player.fighter).ok();
        let worn = fighter.map(|fighter| (&**fighter, palettes[side]));
        draw_cell(canvas, cell, worn, &player.fighter_name, Some(side), context);
        canvas.text(&player.name, vec2(x, cell.bottom() + 20.0), CENTERED.size(20.0).fit(170.0));
    }
    canvas.text("VS", vec2(middle, AREA.y + 82.0), DISPLAY.size(40.0).align(Align::Center));
    let result = DISPLAY.size(30.0).outline(3.0, INK).align(Align::Center).fit(TEXT.w);
    canvas.text(&summary.result().to_uppercase(), vec2(middle, AREA.y + 202.0), result);
    let length = summary.verdict.map(|result| replay::clock_time(result.frames));
    let facts = [
        ("PLAYED", header.date()),
        ("MODE", header.mode.to_string()),
        ("STAGE", context.assets.stage_name(&header.stage)),
        ("LENGTH", length.unwrap_or("unknown".into())),
    ];
    for (line, (name, value)) in facts.iter().enumerate() {
        let y = AREA.y + 242.0 + line as f32 * FACT_PITCH;
        canvas.text(name, vec2(TEXT.x, y), CAPTION);
        canvas.text(value, vec2(TEXT.right(), y), STRONG.align(Align::Right).fit(230.0));
    }
}

pub(super) fn draw_star(canvas: &mut Canvas, at: Vec2) {
    const POINTS: usize = 5;
    /// How far its points and the corners between them are from its middle.
    const RADII: [f32; 2] = [14.0, 6.0];
    let corners: [Vec2; 2 * POINTS] = std::array::from_fn(|index| {
        let angle = index as f32 * PI / POINTS as f32;
        at + vec2(angle.sin(), -angle.cos()) * RADII[index % 2]
    });
    canvas.fill(&corners, SUN);
}
