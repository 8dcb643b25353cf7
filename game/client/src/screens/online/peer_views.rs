//! What a player sees of one opponent: the lobby, each match and its result. A game for two and a
//! turn in a party both show these.
//!
//! What is on show follows from what the peer is doing, so the two cannot fall out of step.

use std::time::Duration;

use hindsight_art::Canvas;
use hindsight_online::{Activity, Peer, ScreenSide};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Facing, Side};

use super::follower::{MatchFollower, results_title};
use super::lobby::{LobbySnapshot, LobbyView};
use super::net_overlay::{NetOverlay, draw_wait_for_opponent};
use super::rematch::{self, Choice, RematchSnapshot};
use crate::context::Context;
use crate::input::{InputMode, InputSource, Key, Nav, UiEvent};
use crate::screen::Transition;
use crate::screens::{AfterMatch, ButtonCheckScreen, PauseScreen, ResultCard, ReviewSource};
use crate::ui::{Hint, Menu, MenuAction, Ui, backdrop};

const GRAPH_KEY: Key = Key::F1;
const LOG_KEY: Key = Key::F2;

enum View {
    Lobby(LobbyView),
    Match,
    Results(Menu),
}

/// What the player asks of the screen that shows these views.
#[must_use]
pub(super) enum Request {
    None,
    /// Open a screen over it.
    Open(Transition),
    /// Open the review of the match that has just ended.
    Review(ReviewSource),
    /// They went back from the lobby, which is easily done by mistake.
    Back,
    /// They chose the result's last row.
    Leave,
}

pub(super) struct PeerViews {
    view: View,
    /// The [`Ui::time`] at which the view appeared.
    view_since: f32,
    after_match: AfterMatch,
    /// What the peer was doing, and in which match, when the view was chosen.
    seen: Option<(Activity, u32)>,
    pub(super) follower: MatchFollower,
    shows_graphs: bool,
}

/// What one frame shows, copied because the peer cannot run while it is locked.
pub(super) struct PeerSnapshot {
    countdown: Option<Duration>,
    view: ViewSnapshot,
}

enum ViewSnapshot {
    Lobby(Box<LobbySnapshot>),
    Match(NetOverlay),
    Results(Box<RematchSnapshot>),
}

impl PeerViews {
    pub(super) fn new() -> PeerViews {
        PeerViews {
            view: View::Lobby(LobbyView::new()),
            view_since: 0.0,
            after_match: AfterMatch::default(),
            seen: None,
            follower: MatchFollower::default(),
            shows_graphs: false,
        }
    }

    /// Whether a peer that is doing this has an opponent, and so one of these views.
    pub(super) fn can_show(activity: Activity) -> bool {
        matches!(activity, Activity::Lobby | Activity::Playing)
    }

    /// Whether the match is seen and heard, or its result is.
    pub(super) fn shows_match(&self) -> bool {
        !matches!(self.view, View::Lobby(_))
    }

    /// The last match's result, while that is on show.
    pub(super) fn result(&self) -> Option<&ResultCard> {
        self.follower.card.as_ref().filter(|_| matches!(self.view, View::Results(_)))
    }

    fn show(&mut self, view: View, ui: &Ui) {
        self.view = view;
        self.view_since = ui.time;
        self.after_match = AfterMatch::default();
    }

    /// Brings the view up to date with the peer. Returns whether it has changed.
    pub(super) fn follow(&mut self, peer: &Peer, context: &Context) -> bool {
        let current = Some((peer.activity(), peer.match_number()));
        if self.seen == current {
            // The player has left the result, or the opponent's change of fighter has made them.
            let is_choosing = peer.player(peer.side()).is_some_and(|own| !own.is_at_result);
            if is_choosing && matches!(self.view, View::Results(_)) {
                self.show(View::Lobby(LobbyView::new()), &context.ui);
            }
            return false;
        }
        self.seen = current;
        let view = match peer.activity() {
            Activity::Playing => {
                let sources = peer.side().pair(Some(InputSource::Any), None);
                self.follower.show_match(peer, sources, context);
                View::Match
            }
            Activity::Lobby => match self.follower.show_result(peer, context) {
                Some(card) => View::Results(card.menu()),
                None => View::Lobby(LobbyView::new()),
            },
            _ => return false,
        };
        self.show(view, &context.ui);
        true
    }

    pub(super) fn name(&self, peer: &Peer) -> String {
        match &self.view {
            View::Lobby(_) => "Lobby".into(),
            View::Match => format!("Online match {}", peer.match_number()),
            View::Results(..) => results_title(peer),
        }
    }

    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        peer: &mut Peer,
        context: &mut Context,
    ) -> Request {
        match (&mut self.view, event) {
            (View::Match | View::Results(..), UiEvent::Key(LOG_KEY, _)) => _ = peer.save_log(),
            (View::Match, _) => return self.handle_match(event, peer),
            (View::Lobby(_), &UiEvent::Nav(Nav::Extra, device)) => {
                return Request::Open(Transition::push(ButtonCheckScreen::new(vec![device])));
            }
            (View::Lobby(lobby), _) => {
                if lobby.handle(event, peer, context) {
                    return Request::Back;
                }
            }
            (View::Results(..), _)
                if !self.after_match.accepts(event, context.ui.time - self.view_since) => {}
            (View::Results(..), _) if ReviewSource::is_asked_for(event, context) => {
                return self.review();
            }
            (View::Results(menu), _) => {
                match menu.handle(event, &rematch::rows(peer), &mut context.ui) {
                    Some(MenuAction::Press(Choice::Rematch)) => peer.set_ready(true),
                    Some(MenuAction::Press(Choice::Review)) => return self.review(),
                    Some(MenuAction::Press(Choice::Leave)) => return Request::Leave,
                    Some(_) => {
                        peer.leave_result();
                        self.show(View::Lobby(LobbyView::new()), &context.ui);
                    }
                    None => {}
                }
            }
        }
        Request::None
    }

    fn review(&self) -> Request {
        self.result().map_or(Request::None, |card| Request::Review(card.review.clone()))
    }

    fn handle_match(&mut self, event: &UiEvent, peer: &Peer) -> Request {
        match (event, peer.current_match()) {
            (UiEvent::Pause(_), Some(game)) => {
                return Request::Open(Transition::push(match_menu(game.match_data(), peer)));
            }
            (UiEvent::Key(GRAPH_KEY, _), _) => self.shows_graphs ^= true,
            _ => {}
        }
        Request::None
    }

    /// `is_covered` says whether a menu or a dialog is open over the screen.
    pub(super) fn snapshot(
        &self,
        peer: &Peer,
        is_covered: bool,
        context: &Context,
    ) -> PeerSnapshot {
        let view = match &self.view {
            View::Lobby(lobby) => ViewSnapshot::Lobby(Box::new(lobby.snapshot(peer, context))),
            View::Match => {
                ViewSnapshot::Match(NetOverlay::of(peer, self.shows_graphs && !is_covered))
            }
            View::Results(_) => ViewSnapshot::Results(Box::new(RematchSnapshot::of(peer))),
        };
        PeerSnapshot { countdown: peer.countdown(), view }
    }

    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        shown: &PeerSnapshot,
        is_covered: bool,
        context: &Context,
    ) {
        let age = context.ui.time - self.view_since;
        match (&mut self.view, &shown.view) {
            (View::Lobby(lobby), ViewSnapshot::Lobby(snapshot)) => {
                lobby.draw(canvas, snapshot, context);
                draw_wait_for_opponent(canvas, shown.countdown);
                backdrop::wipe(canvas, age);
            }
            (_, ViewSnapshot::Match(overlay)) if is_covered => {
                self.follower.draw_match_beside_menu(canvas, overlay, context);
            }
            (_, ViewSnapshot::Match(overlay)) => {
                let hints = [
                    context.pause_hint("Menu"),
                    context.key_hint(GRAPH_KEY, "Graphs"),
                    context.key_hint(LOG_KEY, "Write a log"),
                ];
                self.follower.draw_match(canvas, &hints, overlay, context);
                backdrop::wipe(canvas, age);
            }
            (View::Results(menu), ViewSnapshot::Results(rematch)) => {
                // The card slides in from when this view appeared, not from when the screen did.
                let ui = Ui { time: context.ui.time, age, ..Ui::default() };
                self.follower.draw_result(canvas, &ui, context);
                rematch.draw(canvas, menu, &ui);
                backdrop::wipe(canvas, age);
                draw_wait_for_opponent(canvas, shown.countdown);
            }
            // A snapshot is always of the view that is on show.
            _ => {}
        }
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        match &self.view {
            View::Lobby(lobby) => lobby.hints(context),
            View::Match => Vec::new(),
            View::Results(..) => [context.menu_hints(), vec![ReviewSource::hint(context)]].concat(),
        }
    }

    pub(super) fn input_mode(&self) -> InputMode {
        if matches!(self.view, View::Match) { InputMode::Play } else { InputMode::Menu }
    }
}

/// The menu over a match, with the fighters as they stand on this player's screen.
fn match_menu(data: &MatchData, peer: &Peer) -> PauseScreen {
    let mut data = data.clone();
    data.fighters = peer.left_to_right(data.fighters);
    data.move_tables = peer.left_to_right(data.move_tables);
    data.input_styles = peer.left_to_right(data.input_styles);
    let place = peer.left_to_right(Side::BOTH)[peer.side()];
    let has_chosen_right = peer.screen_side() == Some(ScreenSide::Right);
    let facing = if has_chosen_right { Facing::Left } else { Facing::Right };
    let menu = PauseScreen::online(data, place.index()).with_moves_facing(facing);
    if peer.is_in_party() { menu.in_party() } else { menu }
}
