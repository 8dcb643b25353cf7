//! What only testers and the lab do to a peer: injecting faults, and changing a match under way.

use std::time::Duration;

use hindsight_netcode::MAX_ROLLBACK;
use hindsight_play::Skill;
use hindsight_sim::Input;

use super::Peer;
use crate::faults::{FaultInjector, FaultyGame};
use crate::measure::Tracer;
use crate::online_match::OnlineMatch;
use crate::{Delay, Fault, Trace};

impl Peer {
    /// Makes a fault happen now.
    pub fn inject_fault(&mut self, fault: Fault) {
        let now = self.clock.now();
        self.fault_injector().inject(now, fault);
    }

    /// The first fault that was asked for and has not happened yet.
    pub fn pending_fault(&self) -> Option<Fault> {
        self.faults.as_ref()?.pending()
    }

    pub(crate) fn longest_freeze(&self) -> Duration {
        self.faults.as_ref().map_or(Duration::ZERO, FaultInjector::longest_freeze)
    }

    /// Turns the smoothing of corrections off or on, to show what it hides.
    pub fn set_smoothing(&mut self, on: bool) {
        self.settings.smoothing = on;
        if let Some(latest) = self.set.latest_mut() {
            latest.game_mut().set_smoothing(on);
        }
    }

    /// Turns the deferral of sounds and sparks off or on, to show what it hides.
    pub fn set_deferral(&mut self, on: bool) {
        self.settings.deferral = on;
        if let Some(latest) = self.set.latest_mut() {
            latest.game_mut().set_deferral(on);
        }
    }

    /// The injector, which is made when it is first wanted.
    pub(crate) fn fault_injector(&mut self) -> &mut FaultInjector {
        self.faults.get_or_insert_with(|| {
            let link = self.connection.socket.link_control(self.clock.now());
            FaultInjector::new(link, &self.settings.trouble)
        })
    }

    pub(super) fn is_frozen(&self) -> bool {
        self.faults.as_ref().is_some_and(|faults| faults.is_frozen(self.clock.now()))
    }

    /// How fast this peer's clock runs, beside the caller's.
    pub(super) fn clock_rate(&self) -> f64 {
        self.faults.as_ref().map_or(1.0, FaultInjector::clock_rate)
    }

    pub(crate) fn is_mispredicting(&self) -> bool {
        self.faults.as_ref().is_some_and(FaultInjector::mispredicts)
    }

    /// [`Peer::update`] for the lab, whose self-check is shown each local input through `on_input`.
    pub(crate) fn update_in_lab(
        &mut self,
        now: Duration,
        read_input: impl FnMut(Duration) -> Input,
        on_input: impl FnMut(Input),
    ) {
        let elapsed = self.clock.elapsed_until(now);
        self.update_with_faults(elapsed, read_input, on_input);
    }

    /// Runs the peer on a clock that drifts and hitches, and with a game that can go wrong.
    pub(super) fn update_with_faults(
        &mut self,
        elapsed: Duration,
        read_input: impl FnMut(Duration) -> Input,
        on_input: impl FnMut(Input),
    ) {
        let Some(faults) = &mut self.faults else { return self.run(elapsed, read_input, on_input) };
        let elapsed = faults.drifted(elapsed);
        let now = self.clock.now() + elapsed;
        faults.inject_due(now, self.set.latest().is_some_and(OnlineMatch::is_running));
        if faults.is_frozen(now) {
            self.clock.advance(elapsed);
            return;
        }
        if self.set.latest().is_some_and(|latest| latest.wrapper::<FaultyGame>().is_none()) {
            self.set.map_latest(|latest| latest.wrapped(FaultyGame::new));
        }
        if let Some(latest) = self.set.latest_mut() {
            faults.apply_to(latest);
        }
        self.run(elapsed, read_input, on_input);
    }

    /// Changes the input delay at once, where a player's change waits for the round to end.
    pub(crate) fn force_delay(&mut self, delay: Delay) {
        self.settings.delay = delay;
        self.choose_input_delay();
    }

    /// Changes the rollback limit at once.
    pub(crate) fn force_max_rollback(&mut self, frames: u32) {
        self.settings.max_rollback = frames.min(MAX_ROLLBACK);
        self.reconsider_input_delay();
    }

    pub(crate) fn set_trace(&mut self, trace: Option<Trace>) {
        self.tracer = trace.clone().map(Tracer::new);
        self.settings.trace = trace;
    }

    pub(crate) fn set_bot(&mut self, bot: Option<Skill>) {
        self.settings.bot = None;
        self.settings.bot_skill = bot;
        self.lobby.choices.input_style = self.settings.style_in_force();
        if let Some(latest) = self.set.latest_mut() {
            latest.set_bot(bot, self.bot_seed);
        }
    }
}
