//! The lab's checks on both peers: no hang, the same frames as an offline run, and one cue for each event.

use std::collections::VecDeque;
use std::time::Duration;

use hindsight_play::Cue;
use hindsight_sim::{Frame, Input, Side, State};

use super::cue_check::CueCheck;
use crate::faults::FaultyGame;
use crate::{Activity, Peer};

/// Longer than any timeout, so a peer that has neither moved nor given up by then is hung.
const HANG_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct SelfCheck {
    sides: [PeerCheck; 2],
    pub(super) has_hung: bool,
}

impl SelfCheck {
    /// Takes an input as its player made it, before the netcode has touched it.
    pub(super) fn record_input(&mut self, player: Side, match_number: u32, input: Input) {
        for side in &mut self.sides {
            side.inputs[player].push_back(MatchInput { match_number, input });
        }
    }

    /// Called sixty times a second, with the cues of each peer that has just drawn a frame. The error
    /// is a sentence for the tester.
    pub(super) fn check(
        &mut self,
        now: Duration,
        peers: &[Peer; 2],
        cues: &[Option<Vec<Cue>>; 2],
        deferral: bool,
    ) -> Result<(), String> {
        for side in Side::BOTH {
            let check = &mut self.sides[side];
            let progress = Progress::of(&peers[side]);
            if check.progress != Some(progress) || progress.activity == Activity::Ended {
                check.progress = Some(progress);
                check.progress_at = now;
            }
            self.has_hung |= now - check.progress_at > HANG_TIMEOUT;
            let Progress { activity, match_number, confirmed } = progress;
            let result = if self.has_hung {
                Err(format!("hung in the {activity:?} stage, on frame {confirmed}"))
            } else if let Some(cues) = &cues[side] {
                check.compare_with_offline_run(&peers[side], cues, deferral)
            } else {
                Ok(())
            };
            if let Err(fault) = result {
                return Err(format!(
                    "In match {match_number}, player {} {fault}.",
                    side.index() + 1
                ));
            }
        }
        Ok(())
    }
}

/// A peer that is not hung keeps changing one of these.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    activity: Activity,
    match_number: u32,
    confirmed: Frame,
}

impl Progress {
    fn of(peer: &Peer) -> Self {
        Self {
            activity: peer.activity(),
            match_number: peer.match_number(),
            confirmed: peer.session_stats().confirmed,
        }
    }
}

struct MatchInput {
    match_number: u32,
    input: Input,
}

/// Runs one peer's matches again offline, from the inputs as each player made them.
#[derive(Default)]
struct PeerCheck {
    match_number: u32,
    offline: Option<State>,
    /// Each player's inputs that have not been run yet.
    inputs: [VecDeque<MatchInput>; 2],
    cues: CueCheck,
    progress: Option<Progress>,
    progress_at: Duration,
}

impl PeerCheck {
    fn compare_with_offline_run(
        &mut self,
        peer: &Peer,
        cues: &[Cue],
        deferral: bool,
    ) -> Result<(), String> {
        let Some(online) = peer.set.latest() else { return Ok(()) };
        let data = online.game().match_data();
        if self.match_number != online.number {
            self.match_number = online.number;
            self.offline = None;
            self.cues = CueCheck::default();
            for inputs in &mut self.inputs {
                inputs.retain(|input| input.match_number == online.number);
            }
        }
        // A state that was damaged on purpose is for the netcode to notice.
        if online.wrapper().is_some_and(FaultyGame::is_damaged) {
            return Ok(());
        }
        let offline = self.offline.get_or_insert_with(|| data.start(online.setup.seed));
        let confirmed = online.session.confirmed_state();
        let frame = confirmed.frame();
        while offline.frame() < frame {
            let [Some(p1), Some(p2)] = self.inputs.each_mut().map(VecDeque::pop_front) else {
                return Err(format!("confirmed frame {frame}, for which no input was made"));
            };
            self.cues.expected.extend(data.step(offline, [p1.input, p2.input]));
        }
        if offline != confirmed {
            return Err(format!("differs from an offline run of the same inputs by frame {frame}"));
        }
        for &cue in cues {
            self.cues.record(cue, deferral)?;
        }
        // Once the match is over, no cue has any more time to come.
        self.cues.check_up_to(if offline.outcome().is_some() { Frame::MAX } else { frame })
    }
}
