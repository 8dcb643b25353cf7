//! The card beside a list of games, with all that is known of the one under the cursor.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::{Destination, ListedGame};

use super::form::{CARD, CARD_LEADING, CARD_PADDING};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;

/// From the card's top to its first line of text.
const TITLE_HEIGHT: f32 = 52.0;
/// Between the advice and the facts.
const GAP: f32 = 12.0;
const LABEL_WIDTH: f32 = 96.0;

/// `advice` says what choosing the game would do.
pub(super) fn draw_game_card(canvas: &mut Canvas, game: &ListedGame, advice: &str) {
    let (left, width) = (CARD.x + CARD_PADDING, CARD.w - 2.0 * CARD_PADDING);
    let style = BODY.color(PAPER);
    let facts = facts_of(game);
    let advice_height = style.wrap(advice, width).len() as f32 * CARD_LEADING;
    let facts_top = TITLE_HEIGHT + advice_height + GAP;
    let height = facts_top + facts.len() as f32 * CARD_LEADING + CARD_PADDING;
    panel(canvas, Rect { h: height, ..CARD }, GOLD);
    let title = game.name.to_uppercase();
    canvas.text(&title, vec2(left, CARD.y + 30.0), CAPTION.color(GOLD).fit(width));
    let advice_area = Rect::new(left, CARD.y + TITLE_HEIGHT, width, advice_height + 1.0);
    paragraph(canvas, advice, advice_area, style, CARD_LEADING);
    for (index, (label, value)) in facts.iter().enumerate() {
        let y = CARD.y + facts_top + (index as f32 + 0.5) * CARD_LEADING;
        canvas.text(label, vec2(left, y), SMALL);
        canvas.text(value, vec2(left + LABEL_WIDTH, y), STRONG.fit(width - LABEL_WIDTH));
    }
}

/// A label and a value for each line. A line with no label goes on from the one above.
fn facts_of(game: &ListedGame) -> Vec<(&'static str, String)> {
    let mut facts = vec![match &game.destination {
        Destination::Room(_, code) => ("Room", code.to_string()),
        address => ("Address", address.to_string()),
    }];
    facts.extend(game.ping_ms.map(|ms| ("Ping", format!("about {ms} ms"))));
    if game.has_referee {
        facts.push(("Referee", "the server".into()));
    }
    let Some(details) = &game.details else { return facts };
    facts.push(("Rules", details.describe_options()));
    facts.extend(details.describe_party().map(|rules| ("", rules)));
    facts.push(("Members", format!("{} of {}", details.members, details.size())));
    facts.extend(details.guests.iter().map(|name| ("", name.clone())));
    if details.unnamed_guests() > 0 {
        facts.push(("", format!("and {} more", details.unnamed_guests())));
    }
    facts
}
