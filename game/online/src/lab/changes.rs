//! What a tester's [`Change`] does to a run that is under way.

use hindsight_play::Skill;

use super::settings::is_for_both_players;
use super::{Change, Lab};

impl Lab {
    /// Changes the run from now on. In a repeat, the tester takes over from here.
    pub fn apply(&mut self, change: Change) {
        if !matches!(change, Change::Smoothing(_) | Change::Deferral(_)) {
            self.script = None;
        }
        self.make_change(change);
    }

    pub(super) fn make_change(&mut self, change: Change) {
        self.recording.changes.push((self.recording.steps, change));
        self.settings.apply(change);
        let [p1, p2] = &mut self.peers;
        match change {
            Change::Link(link) => self.network.control().set_conditions(link),
            Change::Drift(percent) => p1.fault_injector().set_drift(percent),
            Change::Delay(side, delay) => self.peers[side].force_delay(delay),
            Change::Bot(side, bot) => self.peers[side].set_bot(bot.map(Skill::from)),
            Change::BotSkill(side, skill) => self.peers[side].set_bot(skill),
            Change::MaxRollback(frames) => {
                p1.force_max_rollback(frames);
                p2.force_max_rollback(frames);
            }
            Change::MaxRollbackOf(side, frames) => self.peers[side].force_max_rollback(frames),
            Change::FrameRate(..) => {}
            Change::Smoothing(on) => {
                p1.set_smoothing(on);
                p2.set_smoothing(on);
            }
            Change::Deferral(on) => {
                p1.set_deferral(on);
                p2.set_deferral(on);
            }
            Change::Fault(fault) => {
                p1.inject_fault(fault);
                if is_for_both_players(fault) {
                    p2.inject_fault(fault);
                }
            }
        }
    }
}
