//! A member's view of the others' matches, from the party's feed.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use hindsight_netcode::PlaybackStatus;
use hindsight_netcode::party::FeedPlayer;
use hindsight_play::replay::Mode;
use hindsight_sim::{FRAMES_PER_SECOND, RULES_VERSION};

use super::results::{OwnResult, Results};
use crate::DisconnectReason;
use crate::feed_header::FeedHeader;
use crate::match_set::MatchSet;
use crate::sharing::Catalog;
use crate::watched_match::WatchedMatch;

/// The feed is never more than a few matches behind this side's own play.
const REMEMBERED_SEEDS: usize = 8;

pub(super) struct Watching {
    /// The next match, while something that it needs is being fetched.
    awaited: Option<FeedHeader>,
    pub(super) player: FeedPlayer<u8>,
    pub(super) set: MatchSet<WatchedMatch>,
    /// Which match of the evening is on show, or was last.
    pub(super) number: u32,
    /// The newest matches that this side has played itself, and so does not watch.
    own_seeds: VecDeque<u64>,
    pub(super) notice: Option<String>,
}

impl Watching {
    pub(super) fn new() -> Self {
        Self {
            awaited: None,
            player: FeedPlayer::new(FRAMES_PER_SECOND),
            set: MatchSet::new(),
            number: 0,
            own_seeds: VecDeque::new(),
            notice: None,
        }
    }

    pub(super) fn add_own_seed(&mut self, seed: u64) {
        if self.own_seeds.len() == REMEMBERED_SEEDS {
            self.own_seeds.pop_front();
        }
        self.own_seeds.push_back(seed);
    }

    /// Plays the frames that are due. Once the feed `has_ended`, a match stops where that does.
    pub(super) fn update(&mut self, now: Duration, has_ended: bool, results: &mut Results) {
        let Some(watched) = self.set.playing_mut() else { return };
        match watched.advance(|game, state| self.player.advance(now, has_ended, game, state)) {
            PlaybackStatus::Live | PlaybackStatus::CatchingUp => {}
            PlaybackStatus::Over { finished } => self.finish_match(finished, results),
            PlaybackStatus::Desynced(frame) => {
                self.notice = Some(DisconnectReason::spectator_desync(frame).sentence);
                results.disagreements += 1;
                self.finish_match(false, results);
            }
        }
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.set.playing().and(self.player.next_tick())
    }

    /// Between matches, gives the next one that is not this side's own, until it is started or skipped.
    pub(super) fn awaited(&mut self) -> Option<&FeedHeader> {
        while let Some(header) = self.player.next_match() {
            let is_for_watching = |header: &FeedHeader| {
                header.rules_version == RULES_VERSION && !self.own_seeds.contains(&header.seed)
            };
            self.awaited = FeedHeader::decode(&header).filter(is_for_watching);
            if self.awaited.is_none() {
                self.player.skip_match();
            }
        }
        self.awaited.as_ref()
    }

    /// `catalog` must have all that the match needs.
    pub(super) fn start_awaited(&mut self, catalog: &Catalog, replays: Option<&Path>) {
        let Some(header) = self.awaited.take() else { return };
        let setup = header.setup(Mode::Online, &catalog.digests).expect("it has been fetched");
        self.number = header.start.number;
        self.set.score = header.score;
        self.set.start_match(WatchedMatch::start(setup, &catalog.library, replays));
    }

    pub(super) fn skip_awaited(&mut self) {
        if self.awaited.take().is_some() {
            self.player.skip_match();
        }
    }

    /// Ends the match on show, if one is under way, and hands its result over.
    pub(super) fn finish_match(&mut self, counts: bool, results: &mut Results) {
        self.set.finish_match(|watched| watched.close(counts));
        if let (Some(result), Some(watched)) = (self.set.results.pop(), self.set.latest()) {
            results.add_own(OwnResult { seed: watched.setup.seed, result, was_played: false });
        }
    }

    /// Makes ready for a new link, whose feed begins with the match that is under way by then.
    pub(super) fn restart(&mut self, results: &mut Results) {
        self.finish_match(false, results);
        self.set.take_latest();
        self.awaited = None;
        self.player = FeedPlayer::new(FRAMES_PER_SECOND);
    }
}
