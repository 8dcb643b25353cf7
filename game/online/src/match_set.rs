//! The matches that two players play in a row, with their results. Players and spectators each keep one.

use hindsight_sim::Outcome;

use crate::MatchResult;

/// `M` is one match, as a player or a spectator holds it.
pub(crate) struct MatchSet<M> {
    state: SetState<M>,
    pub(crate) results: Vec<MatchResult>,
    /// Each side's wins.
    pub(crate) score: [u32; 2],
}

enum SetState<M> {
    NotStarted,
    Playing(M),
    /// The last match is kept, to be drawn behind its result.
    BetweenMatches(M),
}

impl<M> MatchSet<M> {
    pub(crate) fn new() -> Self {
        Self { state: SetState::NotStarted, results: Vec::new(), score: [0; 2] }
    }

    pub(crate) fn start_match(&mut self, next: M) {
        assert!(!self.is_playing(), "a match must have its result before the next starts");
        self.state = SetState::Playing(next);
    }

    /// Enters the result of the match under way, if there is one, however far it got.
    pub(crate) fn finish_match(&mut self, result_of: impl FnOnce(&mut M) -> MatchResult) {
        let Some(playing) = self.playing_mut() else { return };
        let result = result_of(playing);
        if let Some(Outcome::Win(side)) = result.winner {
            self.score[side] += 1;
        }
        self.results.push(result);
        if let SetState::Playing(finished) = self.take_state() {
            self.state = SetState::BetweenMatches(finished);
        }
    }

    /// Replaces the newest match by what `change` makes of it.
    pub(crate) fn map_latest(&mut self, change: impl FnOnce(M) -> M) {
        self.state = match self.take_state() {
            SetState::NotStarted => SetState::NotStarted,
            SetState::Playing(latest) => SetState::Playing(change(latest)),
            SetState::BetweenMatches(latest) => SetState::BetweenMatches(change(latest)),
        };
    }

    fn take_state(&mut self) -> SetState<M> {
        std::mem::replace(&mut self.state, SetState::NotStarted)
    }

    /// Whether `wanted` matches have been decided. With `None`, a set never ends.
    pub(crate) fn is_complete(&self, wanted: Option<u32>) -> bool {
        wanted.is_some_and(|wanted| self.decided() >= wanted)
    }

    /// How many matches have a winner, or were drawn.
    pub(crate) fn decided(&self) -> u32 {
        self.results.iter().filter(|result| result.winner.is_some()).count() as u32
    }

    /// Takes away the newest match. The results stay as they are.
    pub(crate) fn take_latest(&mut self) -> Option<M> {
        match self.take_state() {
            SetState::Playing(last) | SetState::BetweenMatches(last) => Some(last),
            SetState::NotStarted => None,
        }
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playing().is_some()
    }

    /// The match under way.
    pub(crate) fn playing(&self) -> Option<&M> {
        match &self.state {
            SetState::Playing(playing) => Some(playing),
            SetState::NotStarted | SetState::BetweenMatches(_) => None,
        }
    }

    pub(crate) fn playing_mut(&mut self) -> Option<&mut M> {
        match &mut self.state {
            SetState::Playing(playing) => Some(playing),
            SetState::NotStarted | SetState::BetweenMatches(_) => None,
        }
    }

    /// The match under way, or else the last one.
    pub(crate) fn latest(&self) -> Option<&M> {
        match &self.state {
            SetState::Playing(latest) | SetState::BetweenMatches(latest) => Some(latest),
            SetState::NotStarted => None,
        }
    }

    pub(crate) fn latest_mut(&mut self) -> Option<&mut M> {
        match &mut self.state {
            SetState::Playing(latest) | SetState::BetweenMatches(latest) => Some(latest),
            SetState::NotStarted => None,
        }
    }
}
