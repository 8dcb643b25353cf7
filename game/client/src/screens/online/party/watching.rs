//! Others' match, live and large, and then its result. The party is in a column beside it, and the
//! chat in a strip under it.

use std::time::Duration;

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_online::{MemberId, Party, PartyState, SetPhase};
use hindsight_sim::Side;

use super::super::net_overlay::NetOverlay;
use super::super::party_rules;
use super::members;
use super::status::{Status, name_of, next_up, route_words};
use super::views::{PartyViews, Scene};
use crate::context::Context;
use crate::screens::{Margins, ResultCard, tag_color};
use crate::ui::shapes::{fitted_tag, panel};
use crate::ui::theme::*;
use crate::ui::{self, PAGE, Ui, backdrop};

/// The match has the page's own shape, which a result's card needs.
const MARGINS: Margins = Margins { top: 22.0, bottom: 134.0, sides: [0.0, 276.0] };
const SET: Rect = Rect::new(1014.0, 12.0, 256.0, 136.0);
const LIST: Rect = Rect::new(1018.0, 190.0, 248.0, 8.0 * members::LIST_PITCH);
const OWN_STATUS: Rect = Rect::new(1014.0, 478.0, 256.0, 106.0);
const CHAT: Rect = Rect::new(10.0, 590.0, PAGE.w - 20.0, 84.0);
const PADDING: f32 = 16.0;

/// What one frame shows, copied so that the party need not stay locked while it is drawn.
pub(super) struct Watching {
    countdown: Option<Duration>,
}

impl Watching {
    pub(super) fn of(party: &Party) -> Watching {
        Watching { countdown: party.countdown() }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, views: &mut PartyViews, context: &Context) {
        let Some(state) = &views.state else { return };
        let age = context.ui.time - views.scene_since;
        let picture = MARGINS.draw(canvas);
        canvas.viewport(picture, |canvas| {
            if let Some(presenter) = views.live_match() {
                presenter.draw(canvas, context);
            }
            if let Scene::Result(card) = &views.scene {
                let ui = Ui { time: context.ui.time, age, ..Ui::default() };
                card.draw(canvas, &ui, context);
                ui::page(canvas, |canvas| draw_what_follows(canvas, state, views.me));
            }
            backdrop::wipe(canvas, age);
        });
        let line = party_rules::summary(state.rules);
        NetOverlay::of_spectator(line, self.countdown, views.has_stalled(context))
            .draw(canvas, picture);
        ui::page(canvas, |canvas| {
            draw_set(canvas, state, matches!(views.scene, Scene::Result(_)));
            canvas.text("ORDER OF PLAY", vec2(SET.x + PADDING, LIST.y - 17.0), CAPTION);
            members::draw_list(canvas, state, views.me, LIST);
            draw_own_status(canvas, state, views.me);
        });
        views.chat.draw(canvas, CHAT, context);
    }
}

/// The pair, their score and their route. A result's card has the colours of the sides that its player
/// saw, which may be swapped, so beside one the names are plain.
fn draw_set(canvas: &mut Canvas, state: &PartyState, is_beside_result: bool) {
    panel(canvas, SET, RED);
    let (left, right) = (SET.x + PADDING, SET.right() - PADDING);
    canvas.text(&format!("FIRST TO {}", state.rules.first_to), vec2(left, SET.y + 22.0), CAPTION);
    let Some(set) = &state.set else {
        canvas.text("Nobody is playing.", vec2(left, SET.center().y), BODY.size(17.0));
        return;
    };
    for side in Side::BOTH {
        let y = SET.y + [53.0, 85.0][side];
        let color = if is_beside_result { PAPER } else { tag_color(side) };
        let name = LABEL.size(21.0).color(color).fit(right - left - 42.0);
        canvas.text(name_of(set.players[side], state), vec2(left, y), name);
        let wins = CENTERED.size(25.0).color(GOLD).align(Align::Right);
        canvas.text(&set.wins[side].to_string(), vec2(right, y), wins);
    }
    let route = route_words(set).unwrap_or_else(|| "connecting".into());
    canvas.text(&route, vec2(left, SET.bottom() - 20.0), SMALL.fit(right - left));
}

fn draw_own_status(canvas: &mut Canvas, state: &PartyState, me: MemberId) {
    let Some(member) = state.member(me) else { return };
    let status = Status::of(member, state);
    let advice = match status {
        Status::SittingOut => "Come back from the menu.",
        Status::Playing(_) => "",
        _ => "You can train from the menu.",
    };
    let color = status.color().mix(PAPER, 0.2);
    panel(canvas, OWN_STATUS, color);
    let left = OWN_STATUS.x + PADDING;
    let width = OWN_STATUS.w - 2.0 * PADDING;
    canvas.text("YOU ARE", vec2(left, OWN_STATUS.y + 22.0), CAPTION);
    canvas.text(&status.words(), vec2(left, OWN_STATUS.y + 53.0), LABEL.size(28.0).color(color));
    canvas.text(advice, vec2(left, OWN_STATUS.bottom() - 20.0), SMALL.fit(width));
}

/// Goes on a result's card, where a player has their menu.
fn draw_what_follows(canvas: &mut Canvas, state: &PartyState, me: MemberId) {
    let Some(set) = &state.set else { return };
    let (headline, detail) = match set.winner.map(|side| set.players[side]) {
        Some(winner) if winner == me => ("You take the set".into(), next_up(state, me)),
        Some(winner) => (format!("{} takes the set", name_of(winner, state)), next_up(state, me)),
        None if set.wins == [0; 2] || set.phase == SetPhase::Over => return,
        None => ("The set goes on".into(), Some(format!("First to {}", state.rules.first_to))),
    };
    let at = ResultCard::message_point();
    fitted_tag(canvas, &headline, at, 26.0, SUN, 360.0);
    let style = CENTERED.size(26.0).fit(380.0);
    canvas.text(&detail.unwrap_or_default(), at + vec2(-14.0, 56.0), style);
}
