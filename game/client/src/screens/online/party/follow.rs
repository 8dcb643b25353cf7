//! Keeps a member's views up with the party: its state, their own turn, and the scene to show.

use hindsight_online::{Activity, Destination, EndKind, Participant, Party, Peer, SetPhase};

use super::super::challenge::Challenge;
use super::super::follower::waiting_title;
use super::super::peer_views::PeerViews;
use super::commands::Question;
use super::menu::{LastMatches, Page};
use super::views::{PartyViews, Scene, View, is_sitting_out};
use crate::context::Context;
use crate::screen::Transition;
use crate::screens::{FinishedMatch, ResultCard};

/// A result stays for this long, unless another match or the member's turn comes first.
const RESULT_SECONDS: f32 = 5.0;
/// The host's ruling on the member's own match is awaited for this long.
const RULING_SECONDS: f32 = 1.0;

impl Scene {
    fn result(card: ResultCard) -> Scene {
        Scene::Result(Box::new(card.naming_the_player()))
    }
}

impl PartyViews {
    /// Brings the view up to date with the party.
    pub(super) fn follow(&mut self, party: &Party, context: &mut Context) -> Transition {
        let was_sat_out = self.follow_state(party, context);
        let is_called = self.follow_turn(party, context);
        self.follow_scene(party, context);
        if party.activity() == Activity::Ended
            && let Some(reason) = party.disconnect_reason()
            && (reason.kind == EndKind::Left || self.view() != View::Result || self.is_away)
        {
            // A review needs no party. Its band tells of the end, which waits for it to close.
            if self.is_reviewing && reason.kind != EndKind::Finished {
                return Transition::Stay;
            }
            return self.end(reason, party);
        }
        self.follow_widgets(party, context);
        if is_called {
            self.question = None;
            self.ways_in = None;
            self.is_menu_open = false;
            self.menu.restart();
            return Transition::PopAbove;
        }
        was_sat_out.map_or(Transition::Stay, |why| self.ask(Question::ComeBack(why), party))
    }

    /// Returns why the host has just sat this member out, if it has.
    fn follow_state(&mut self, party: &Party, context: &mut Context) -> Option<&'static str> {
        let activity = party.activity();
        let is_leaving = party.disconnect_reason().is_some_and(|why| why.kind == EndKind::Left);
        let is_opening = matches!(activity, Activity::LookingUp | Activity::Connecting);
        let known = party.state().zip(party.me());
        let has_nothing = self.state.is_none() && (known.is_none() || is_opening);
        self.wait = (is_leaving || has_nothing).then(|| waiting_title(activity));
        let (state, me) = known.filter(|_| !has_nothing)?;
        if self.state.as_ref() == Some(state) {
            return None;
        }
        self.me = me;
        let is_out = is_sitting_out(state, me);
        let Some(before) = self.state.replace(state.clone()) else {
            if let Some(Destination::Host(address)) = party.destination() {
                context.settings.online.remember(&address.to_string());
            }
            return None;
        };
        let is_by_choice = self.wants_to_sit_out || party.disconnect_reason().is_some();
        if !is_out || is_sitting_out(&before, me) || is_by_choice {
            return None;
        }
        let was_timed = before.set.is_some_and(|set| set.seconds_to_ready.is_some_and(|s| s <= 1));
        Some(if was_timed {
            "You were not ready in time, so your turn went to the next in line."
        } else {
            "Your game could not keep a match going, so your turn went to the next in line."
        })
    }

    /// Returns whether the member's own turn needs them now, whatever they have open.
    fn follow_turn(&mut self, party: &Party, context: &mut Context) -> bool {
        if let Some(challenge) = &mut self.challenge
            && !challenge.update(context)
        {
            self.challenge = None;
        }
        let Some(peer) = party.peer() else {
            self.pairing = None;
            self.challenge = None;
            return false;
        };
        let is_new = self.pairing != party.pairing();
        if is_new {
            self.begin_turn(party, peer, context);
        }
        let has_changed = !self.awaits_ruling(peer, context) && self.turn.follow(peer, context);
        if peer.activity() == Activity::Playing {
            self.challenge = None;
        }
        if let Some(card) = self.turn.result().filter(|_| has_changed) {
            self.last_matches = LastMatches { own: Some(card.review.clone()), watched: None };
        }
        if self.is_reviewing && peer.activity() != Activity::Playing {
            return is_new;
        }
        is_new || has_changed
    }

    fn begin_turn(&mut self, party: &Party, peer: &Peer, context: &Context) {
        self.challenge = Some(Challenge::new(&context.ui));
        self.opponent = self.set().map(|set| set.players[peer.side().other()]);
        self.pairing = party.pairing();
        self.turn = PeerViews::new();
        self.scene = Scene::Idle;
    }

    /// Whether the member's match has just ended, and the host has yet to say whether their set goes
    /// on. The match stays on show meanwhile, so that no rematch is offered and then taken back.
    fn awaits_ruling(&self, peer: &Peer, context: &Context) -> bool {
        self.is_fighting()
            && peer.activity() == Activity::Lobby
            && self.set().is_some_and(|set| set.phase == SetPhase::Playing)
            && context.ui.time - self.progress.1 < RULING_SECONDS
    }

    fn follow_scene(&mut self, party: &Party, context: &mut Context) {
        let frame = party.latest_match().map(|(game, _)| game.state().frame());
        if self.progress.0 != frame {
            self.progress = (frame, context.ui.time);
        }
        let Some(scene) = self.next_scene(party, context) else { return };
        if let (Scene::Watching(_), Scene::Result(card)) = (&self.scene, &scene) {
            self.last_matches.watched = Some(card.review.clone());
        }
        // Someone who is on one of the menu's pages is not taken away from it by others' matches.
        self.is_menu_open = match scene {
            Scene::Idle => false,
            _ => self.is_menu_open || self.menu.page() != Page::Main,
        };
        self.scene = scene;
        self.scene_since = context.ui.time;
    }

    /// The scene to change to, if it is time for another.
    fn next_scene(&mut self, party: &Party, context: &Context) -> Option<Scene> {
        let own = party.peer().filter(|peer| PeerViews::can_show(peer.activity()));
        if own.is_some_and(|peer| !self.is_set_over(peer)) {
            return (!matches!(self.scene, Scene::Turn)).then_some(Scene::Turn);
        }
        let is_live = party.is_watching() && !party.is_catching_up();
        match self.scene {
            Scene::Watching(number) if is_live && number == party.watched_match() => None,
            _ if is_live => {
                self.watched.show_match(party, [None; 2], context);
                self.watched_names = party.latest_match()?.1.names.clone();
                Some(Scene::Watching(party.watched_match()))
            }
            Scene::Turn => Some(self.turn.result().cloned().map_or(Scene::Idle, Scene::result)),
            Scene::Watching(_) if party.is_watching() || party.peer().is_some() => {
                Some(Scene::Idle)
            }
            Scene::Watching(_) => Some(watched_result(party, context).unwrap_or(Scene::Idle)),
            Scene::Result(_) => {
                let is_old = context.ui.time - self.scene_since > RESULT_SECONDS;
                (is_old && !self.is_between_matches(party)).then_some(Scene::Idle)
            }
            Scene::Idle => None,
        }
    }

    /// Whether the member's own set has no more matches. If the host has gone, it is never ruled on.
    fn is_set_over(&self, peer: &Peer) -> bool {
        match self.set().map(|set| set.phase) {
            _ if peer.activity() == Activity::Playing || self.is_fighting() => false,
            Some(SetPhase::Choosing) => false,
            Some(SetPhase::Playing) => self.turn.result().is_some(),
            _ => true,
        }
    }

    /// Whether the pair whose result is on show are about to play again.
    fn is_between_matches(&self, party: &Party) -> bool {
        party.disconnect_reason().is_none()
            && self.set().is_some_and(|set| set.phase == SetPhase::Choosing && set.wins != [0; 2])
    }

    fn follow_widgets(&mut self, party: &Party, context: &mut Context) {
        let view = self.view();
        if let Some(ways_in) = &mut self.ways_in {
            ways_in.update(party, context);
        }
        if view == View::Overview {
            let rows = self.menu_rows(party, context);
            self.menu.follow(&rows);
        }
        if let Some(invite) = &mut self.invite
            && matches!(view, View::Overview | View::Challenge)
        {
            invite.refresh(party, context);
        }
        let shows_chat = match view {
            View::Wait(_) | View::Challenge | View::WaysIn => false,
            View::Turn => !self.is_fighting(),
            View::Overview | View::Watching | View::Result => !self.is_away,
        };
        self.chat.update(party, shows_chat, context);
        if view == View::Turn {
            self.chat_band.update(&mut self.chat, context);
        }
    }
}

/// The result of the watched match, unless it was cut short. It is read from the match itself,
/// because the party's newest result may be of a later one.
fn watched_result(party: &Party, context: &Context) -> Option<Scene> {
    let (game, setup) = party.latest_match()?;
    let finished = FinishedMatch::new(game, setup, game.outcome()?, [None; 2]);
    Some(Scene::result(ResultCard::new(&finished, Some(party.score()), context)))
}
