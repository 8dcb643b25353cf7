//! What a party says in the band along the top of the window.

use hindsight_online::{Member, MemberId, Participant, Party, PartyState};
use hindsight_sim::Side;

use super::super::review_band::no_answer;
use super::status::{Status, idle_words, name_of, next_up};
use super::views::{PartyViews, Scene, View};
use crate::screens::tag_color;
use crate::ui::Band;
use crate::ui::theme::*;

/// With no more time than this to ready up, the band turns red.
const URGENT_SECONDS: u8 = 10;

impl PartyViews {
    pub(super) fn band(&self, party: &Party) -> Option<Band> {
        let state = self.state.as_ref()?;
        let view = self.view();
        // A match keeps its size, and has a status line of its own.
        let is_match = view == View::Watching || (view == View::Turn && self.is_fighting());
        if matches!(view, View::Wait(_) | View::Challenge) || (is_match && !self.is_away) {
            return None;
        }
        if let Some(reason) = party.disconnect_reason().filter(|_| self.is_reviewing) {
            return Some(Band { color: MUTED, ..Band::new("PARTY OVER", reason.sentence.clone()) });
        }
        if let Some(left) = party.countdown() {
            return Some(no_answer("the host", left));
        }
        if self.is_away {
            let band = match self.scene {
                Scene::Turn => turn_band(state, self.me)?,
                _ => away_band(state, state.member(self.me)?),
            };
            return Some(Band { aside: self.chat.newest_line(), ..band });
        }
        match self.scene {
            Scene::Turn if self.is_fighting() => {
                Some(urgent(Band::new("YOUR MATCH", "It goes on while this is open.")))
            }
            Scene::Turn => turn_band(state, self.me),
            _ => None,
        }
    }
}

fn urgent(band: Band) -> Band {
    Band { color: tag_color(Side::P1), ..band }
}

/// The band over training, a fight with the CPU or a review.
fn away_band(state: &PartyState, me: &Member) -> Band {
    let status = Status::of(me, state);
    let text = match &state.set {
        Some(set) => {
            let [p1, p2] = set.players.map(|id| name_of(id, state));
            format!("{p1}  {} - {}  {p2}", set.wins[0], set.wins[1])
        }
        None => idle_words(state).into(),
    };
    let color = if status == Status::SittingOut { MUTED } else { GOLD };
    let caption = if status == Status::Next { "YOU ARE NEXT".into() } else { status.words() };
    Band { color, ..Band::new(caption, text) }
}

/// The band over the lobby and the result of a member whose turn it is.
fn turn_band(state: &PartyState, me: MemberId) -> Option<Band> {
    let (set, side) = (state.set.as_ref()?, state.side_of(me)?);
    let (own, other) = (set.wins[side], set.wins[side.other()]);
    let mut parts = vec![format!("First to {}", state.rules.first_to)];
    parts.push(format!("You {own} - {other} {}", name_of(set.players[side.other()], state)));
    parts.extend(next_up(state, me));
    let mut band = Band::new("YOUR TURN", parts.join("   ·   "));
    match (set.seconds_to_ready, set.is_ready[side]) {
        (None, _) => {}
        // Both are ready, and a fighter is still on its way.
        _ if set.is_ready == [true; 2] => {}
        (Some(seconds), true) => band.caption = format!("THEY HAVE {seconds} s"),
        (Some(seconds), false) => {
            band.caption = format!("READY UP IN {seconds} s");
            if seconds <= URGENT_SECONDS {
                band = urgent(band);
            }
        }
    }
    Some(band)
}
