//! The card that says who plays now: the pair, their score and their route, and who is next.

use hindsight_art::{Align, Canvas, Paint, Rect, vec2};
use hindsight_online::{MemberId, PartySet, PartyState, SetPhase};
use hindsight_sim::Side;

use super::status::{Status, idle_words, name_of, next_up, route_words};
use crate::ui::Ui;
use crate::ui::shapes::{panel, slanted_rect, spinner};
use crate::ui::theme::*;

const PADDING: f32 = 20.0;
/// The room between the two names.
const SCORE_WIDTH: f32 = 116.0;
const PLATE_HEIGHT: f32 = 44.0;

pub(super) fn draw(canvas: &mut Canvas, state: &PartyState, me: MemberId, area: Rect, ui: &Ui) {
    panel(canvas, area, RED);
    let Some(set) = &state.set else {
        let words = DISPLAY.size(30.0).align(Align::Center).outline(3.0, INK);
        let at = area.center() - vec2(0.0, 16.0);
        canvas.text(&idle_words(state).to_uppercase(), at, words.fit(area.w - 2.0 * PADDING));
        return spinner(canvas, area.center() + vec2(0.0, 30.0), ui.time);
    };
    let top = area.y + 22.0;
    canvas.text(&caption(set), vec2(area.x + PADDING, top), CAPTION);
    let route = route_words(set).unwrap_or_else(|| "connecting".into());
    canvas.text(&route, vec2(area.right() - PADDING - 6.0, top), SMALL.align(Align::Right));

    let middle = area.center() + vec2(0.0, 2.0);
    let width = (area.w - SCORE_WIDTH) / 2.0 - PADDING;
    for side in Side::BOTH {
        let x = [area.x + PADDING, area.right() - PADDING - width][side];
        let plate = Rect::new(x, middle.y - PLATE_HEIGHT / 2.0, width, PLATE_HEIGHT);
        let color = SIDES[side];
        let paint =
            Paint::vertical(plate.y, color.mix(INK, 0.15), plate.bottom(), color.mix(INK, 0.5));
        slanted_rect(canvas, plate, paint);
        canvas.text(name_of(set.players[side], state), plate.center(), CENTERED.fit(width - 20.0));
    }
    let score = DISPLAY.size(40.0).outline(3.0, INK).align(Align::Center).fit(SCORE_WIDTH - 20.0);
    canvas.text(&format!("{} - {}", set.wins[0], set.wins[1]), middle, score);

    let next = next_up(state, me).unwrap_or_else(|| "Nobody else is waiting".into());
    let is_next = state.member(me).is_some_and(|me| Status::of(me, state) == Status::Next);
    let color = if is_next { SUN } else { MUTED };
    let style = STRONG.size(16.0).color(color).align(Align::Center).fit(area.w - 2.0 * PADDING);
    canvas.text(&next, vec2(middle.x, area.bottom() - 20.0), style);
}

fn caption(set: &PartySet) -> String {
    match (set.phase, set.seconds_to_ready) {
        (SetPhase::Playing, _) => "NOW PLAYING".into(),
        (SetPhase::Over, _) if set.winner.is_some() => "THE SET IS DECIDED".into(),
        (SetPhase::Over, _) => "THE SET IS OVER".into(),
        (_, Some(seconds)) => format!("CHOOSING FIGHTERS: {seconds} s"),
        (_, None) => "CHOOSING FIGHTERS".into(),
    }
}
