//! What a member of a party sees: the scene that the party has for them, and what they have opened.

use hindsight_online::{MemberId, Party, PartySet, PartyState};

use super::super::challenge::{Challenge, Challenger};
use super::super::chat::{ChatBand, ChatBox};
use super::super::follower::{MatchFollower, MatchSnapshot};
use super::super::hosting::HostingView;
use super::super::invite_panel::InvitePanel;
use super::super::peer_views::PeerViews;
use super::commands::Question;
use super::menu::{Id, LastMatches, PartyMenu};
use super::status::name_of;
use crate::context::Context;
use crate::input::InputMode;
use crate::screens::{MatchPresenter, ResultCard};
use crate::ui::Row;

/// A match that has stood still for this long is said to be waiting.
const STALL_SECONDS: f32 = 1.0;

/// What the party has for this member.
pub(super) enum Scene {
    /// There is no match to show.
    Idle,
    /// Their own lobby, match or result.
    Turn,
    /// The watched match with this number.
    Watching(u32),
    /// The result of a watched match, or of the last match of their own set.
    Result(Box<ResultCard>),
}

/// What is on show: the scene, unless something has been opened over it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum View {
    Wait(&'static str),
    Challenge,
    WaysIn,
    Overview,
    Turn,
    Watching,
    Result,
}

pub(super) struct PartyViews {
    /// The party as it was last known, which its end does not take away.
    pub(super) state: Option<PartyState>,
    pub(super) me: MemberId,
    /// What is being waited for while there is no party to show.
    pub(super) wait: Option<&'static str>,
    pub(super) scene: Scene,
    /// The [`Ui::time`](crate::ui::Ui::time) at which the scene began.
    pub(super) scene_since: f32,

    /// The pairing that `turn` shows, and the opponent in it.
    pub(super) pairing: Option<u32>,
    pub(super) opponent: Option<MemberId>,
    pub(super) turn: PeerViews,
    pub(super) challenge: Option<Challenge>,

    pub(super) watched: MatchFollower,
    pub(super) watched_names: [String; 2],
    /// The frame that the latest match has reached, and the time at which it did.
    pub(super) progress: (Option<u32>, f32),

    pub(super) menu: PartyMenu,
    /// Whether the overview is open over the scene.
    pub(super) is_menu_open: bool,
    pub(super) ways_in: Option<HostingView>,
    /// Only the host has one.
    pub(super) invite: Option<InvitePanel>,
    pub(super) chat: ChatBox,
    pub(super) chat_band: ChatBand,
    /// What the dialog over this screen asks.
    pub(super) question: Option<Question>,
    /// Whether the member has asked to sit out. The host may sit them out unasked.
    pub(super) wants_to_sit_out: bool,
    /// Whether any screen is open over this one.
    pub(super) is_covered: bool,
    /// Whether the member is training, fighting the CPU or reviewing a match, over this screen.
    pub(super) is_away: bool,
    /// Whether they are away in a review.
    pub(super) is_reviewing: bool,
    pub(super) last_matches: LastMatches,
}

impl PartyViews {
    pub(super) fn new(party: &Party) -> PartyViews {
        PartyViews {
            state: None,
            me: MemberId::HOST,
            wait: Some("Connecting"),
            scene: Scene::Idle,
            scene_since: 0.0,
            pairing: None,
            opponent: None,
            turn: PeerViews::new(),
            challenge: None,
            watched: MatchFollower::default(),
            watched_names: Default::default(),
            progress: (None, 0.0),
            menu: PartyMenu::new(),
            is_menu_open: false,
            ways_in: None,
            invite: party.is_host().then(|| InvitePanel::new(party)),
            chat: ChatBox::new(),
            chat_band: ChatBand::default(),
            question: None,
            wants_to_sit_out: party.preferences().sits_out,
            is_covered: false,
            is_away: false,
            is_reviewing: false,
            last_matches: LastMatches::default(),
        }
    }

    pub(super) fn view(&self) -> View {
        if let Some(doing) = self.wait {
            return View::Wait(doing);
        }
        match self.scene {
            _ if self.challenge.is_some() => View::Challenge,
            _ if self.ways_in.is_some() => View::WaysIn,
            _ if self.is_menu_open => View::Overview,
            Scene::Idle => View::Overview,
            Scene::Turn => View::Turn,
            Scene::Watching(_) => View::Watching,
            Scene::Result(_) => View::Result,
        }
    }

    /// Whether the member's own match is under way.
    pub(super) fn is_fighting(&self) -> bool {
        matches!(self.scene, Scene::Turn) && self.turn.input_mode() == InputMode::Play
    }

    /// The match that is under way, whoever plays it.
    pub(super) fn live_match(&self) -> Option<&MatchPresenter> {
        match self.scene {
            Scene::Watching(_) => self.watched.presenter.as_ref(),
            _ => self.turn.follower.presenter.as_ref().filter(|_| self.is_fighting()),
        }
    }

    pub(super) fn has_stalled(&self, context: &Context) -> bool {
        matches!(self.scene, Scene::Watching(_))
            && context.ui.time - self.progress.1 > STALL_SECONDS
    }

    /// The label of the row that closes the overview, if there is anything behind it.
    pub(super) fn way_back(&self) -> Option<&'static str> {
        match self.scene {
            Scene::Idle => None,
            Scene::Turn if self.is_fighting() => Some("BACK TO THE FIGHT"),
            Scene::Turn => Some("BACK TO MY TURN"),
            Scene::Watching(_) => Some("WATCH THE MATCH"),
            Scene::Result(_) => Some("SEE THE RESULT"),
        }
    }

    pub(super) fn menu_rows(&self, party: &Party, context: &Context) -> Vec<Row<Id>> {
        self.menu.rows(party, self.way_back(), &self.last_matches, context)
    }

    pub(super) fn set(&self) -> Option<&PartySet> {
        self.state.as_ref()?.set.as_ref()
    }

    pub(super) fn member_count(&self) -> usize {
        self.state.as_ref().map_or(0, |state| state.members.len())
    }

    pub(super) fn result_headline(&self) -> String {
        if let Scene::Result(card) = &self.scene { card.headline() } else { String::new() }
    }

    pub(super) fn challenger(&self, party: &Party) -> Challenger {
        let opponent = self.state.as_ref().zip(self.opponent);
        Challenger {
            headline: "YOUR NEXT OPPONENT",
            name: opponent.map_or("", |(state, id)| name_of(id, state)).into(),
            ping_ms: party.peer().map(|peer| peer.link().rtt_ms).filter(|&ping| ping > 0.0),
        }
    }

    /// Shows and plays one frame of the match. Training, or a fight with the CPU, has its own sound.
    pub(super) fn present(&mut self, snapshot: MatchSnapshot, context: &mut Context) {
        match self.scene {
            _ if self.is_away => {}
            Scene::Turn => {
                let is_shown = self.turn.shows_match();
                self.turn.follower.update(snapshot, is_shown, context);
            }
            Scene::Watching(_) => self.watched.update(snapshot, true, context),
            // The stage's music plays on under a result.
            Scene::Result(_) => {}
            Scene::Idle => context.play_menu_music(),
        }
    }
}

pub(super) fn is_sitting_out(state: &PartyState, member: MemberId) -> bool {
    state.member(member).is_some_and(|member| member.is_sitting_out)
}
