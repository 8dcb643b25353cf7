//! A match that others play, as a spectator or a party's member runs it from the feed.

use std::path::Path;

use hindsight_data::Library;
use hindsight_netcode::PlaybackStatus;
use hindsight_play::{Cue, Match, MatchSetup};
use hindsight_sim::State;

use crate::MatchResult;

pub(crate) struct WatchedMatch {
    pub(crate) setup: MatchSetup,
    pub(crate) game: Match,
    state: State,
    /// It is running through frames that are too old to show.
    pub(crate) is_catching_up: bool,
    /// This side is joining again, and does not know yet whether the match is still under way.
    pub(crate) is_interrupted: bool,
}

impl WatchedMatch {
    /// `setup` must have been checked against the digests of `library`.
    pub(crate) fn start(setup: MatchSetup, library: &Library, replays: Option<&Path>) -> Self {
        let game = setup.start(library, replays).expect("the digests are of this library");
        let state = game.state().clone();
        Self { setup, game, state, is_catching_up: false, is_interrupted: false }
    }

    /// Lets `play` run the frames that are due.
    pub(crate) fn advance(
        &mut self,
        play: impl FnOnce(&mut Match, &mut State) -> PlaybackStatus,
    ) -> PlaybackStatus {
        let status = play(&mut self.game, &mut self.state);
        self.is_catching_up = status == PlaybackStatus::CatchingUp;
        status
    }

    /// The cues of skipped frames are taken all the same, so that they are never played.
    pub(crate) fn cues(&mut self) -> Vec<Cue> {
        let cues = self.game.cues();
        if self.is_catching_up { Vec::new() } else { cues }
    }

    /// If it `counts`, a match that is decided is played out.
    pub(crate) fn close(&mut self, counts: bool) -> MatchResult {
        if counts {
            self.game.play_out(|_| {});
        }
        self.is_catching_up = false;
        MatchResult::close(&mut self.game, &self.setup, counts)
    }
}
