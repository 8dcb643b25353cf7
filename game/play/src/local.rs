//! A match on one machine: every frame is confirmed as it is run.

use std::time::Duration;

use hindsight_sim::data::MatchData;
use hindsight_sim::{Input, Side, State};

use crate::{Cpu, Cue, Match, RenderFrame, Ticker};

/// A [`Match`] on a clock, with a player or the CPU on each side.
#[derive(Debug)]
pub struct LocalMatch {
    game: Match,
    ticker: Ticker,
    cpus: [Option<Cpu>; 2],
}

impl LocalMatch {
    /// Runs `game`. A side with no CPU is a player's.
    pub fn new(game: Match, cpus: [Option<Cpu>; 2]) -> LocalMatch {
        LocalMatch { game, ticker: Ticker::default(), cpus }
    }

    /// The match that it runs.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// The match, for a caller that runs the frames itself, as [`due`](Self::due) says.
    pub fn game_mut(&mut self) -> &mut Match {
        &mut self.game
    }

    /// A sentence for the player, once, if the recording has failed.
    pub fn take_notice(&mut self) -> Option<String> {
        self.game.take_notice()
    }

    /// Runs the ticks that are due after `elapsed`, asking `read` for each player's input on each.
    pub fn update(&mut self, elapsed: Duration, mut read: impl FnMut(Side) -> Input) {
        self.update_timed(elapsed, |side, _| read(side));
    }

    /// As [`update`](Self::update), but `read` is also told how long before the end of `elapsed` the
    /// tick fell, so that it can give what was held then.
    pub fn update_timed(
        &mut self,
        elapsed: Duration,
        mut read: impl FnMut(Side, Duration) -> Input,
    ) {
        for ago in self.due_timed(elapsed) {
            self.tick(|side| read(side, ago));
        }
    }

    /// Lets `elapsed` pass, and returns how many ticks the caller should now run.
    pub fn due(&mut self, elapsed: Duration) -> u32 {
        self.ticker.advance(elapsed)
    }

    /// As [`due`](Self::due), but gives for each tick how long before the end of `elapsed` it fell.
    pub fn due_timed(&mut self, elapsed: Duration) -> impl Iterator<Item = Duration> + use<> {
        self.ticker.advance_timed(elapsed)
    }

    /// How much more time must pass before a tick is due.
    pub fn until_next_tick(&self) -> Duration {
        self.ticker.until_next_tick()
    }

    /// Runs one tick now, unless the match is over.
    pub fn tick(&mut self, mut read: impl FnMut(Side) -> Input) {
        if self.game.outcome().is_some() {
            return;
        }
        let mut state = self.game.state().clone();
        let inputs = Side::BOTH.map(|side| match &mut self.cpus[side] {
            Some(cpu) => cpu.next_input(self.game.match_data(), &state),
            None => read(side),
        });
        self.game.simulate(&mut state, inputs);
        self.game.confirm(inputs, &state);
    }

    /// What to draw now.
    pub fn render_frame(&mut self) -> RenderFrame {
        self.game.render_frame(self.ticker.blend())
    }

    /// What to start playing now.
    pub fn cues(&mut self) -> Vec<Cue> {
        self.game.cues()
    }

    /// Goes on from `state`, as after a rewind. Any recording ends here.
    pub fn jump(&mut self, state: State) {
        self.restart(self.game.match_data().clone(), state);
    }

    /// Goes on with edited data, with the state adapted to it. Any recording ends here.
    pub fn reload_data(&mut self, data: MatchData) {
        let mut state = self.game.state().clone();
        data.adapt(&mut state, self.game.match_data());
        self.restart(data, state);
    }

    fn restart(&mut self, data: MatchData, state: State) {
        for cpu in self.cpus.iter_mut().flatten() {
            cpu.forget();
        }
        self.game.jump(data, state);
    }
}

impl Drop for LocalMatch {
    /// A match that is left during its last win pose keeps its result in the replay.
    fn drop(&mut self) {
        self.game.play_out(|_| {});
    }
}
