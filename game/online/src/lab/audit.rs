//! The lab's checks on both peers: no hang, the same frames as an offline run, and one cue for each event.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::time::Duration;

use hindsight_sim::{Event, Frame, Input, Side, State, step};

use crate::{Activity, Peer};
use hindsight_play::TOTAL_DRIFT;
use hindsight_play::{Cue, CueId, Urgency};

/// Longer than any timeout, so a peer that has neither moved nor given up by then is hung.
const HANG: Duration = Duration::from_secs(60);
/// An event's cue has started, or been cancelled, by the time that this many more frames are confirmed.
const SETTLED_FRAMES: Frame = 60;

#[derive(Default)]
pub(super) struct Audit {
    sides: [Follower; 2],
    pub(super) has_hung: bool,
}

impl Audit {
    /// Called once for each displayed frame, with the cues just taken from each peer.
    pub(super) fn check(
        &mut self,
        now: Duration,
        peers: &mut [Peer; 2],
        cues: &[Vec<Cue>; 2],
        deferral: bool,
    ) -> Result<(), String> {
        for reader in Side::BOTH {
            let number = peers[reader].match_number();
            for input in peers[reader].take_inputs_read() {
                self.sides
                    .iter_mut()
                    .for_each(|follower| follower.inputs[reader].push_back((number, input)));
            }
        }
        for side in Side::BOTH {
            let (follower, peer) = (&mut self.sides[side], &peers[side]);
            let progress = (peer.activity(), peer.match_number(), peer.session_stats().confirmed);
            if follower.progress.replace(progress) != Some(progress)
                || progress.0 == Activity::Ended
            {
                follower.progress_at = now;
            }
            self.has_hung |= now - follower.progress_at > HANG;
            let hang = || format!("hung in the {:?} stage, on frame {}", progress.0, progress.2);
            let checked = if self.has_hung {
                Err(hang())
            } else {
                follower.follow(peer, &cues[side], deferral)
            };
            checked.map_err(|fault| {
                format!("In match {}, player {} {fault}.", progress.1, side.index() + 1)
            })?;
        }
        Ok(())
    }
}

/// Runs one peer's matches again offline, from the inputs as each player made them.
#[derive(Default)]
struct Follower {
    number: u32,
    offline: Option<State>,
    /// Each player's inputs that have not been run yet, with the number of their match.
    inputs: [VecDeque<(u32, Input)>; 2],
    cues: CueCheck,
    progress: Option<(Activity, u32, Frame)>,
    progress_at: Duration,
}

impl Follower {
    fn follow(&mut self, peer: &Peer, cues: &[Cue], deferral: bool) -> Result<(), String> {
        let Some(duel) = peer.duel() else { return Ok(()) };
        let (data, confirmed) = (duel.game().data(), duel.session.confirmed_state());
        if self.number != peer.match_number() {
            self.number = peer.match_number();
            (self.offline, self.cues) = (Some(State::new(data, duel.seed)), CueCheck::default());
            self.inputs
                .iter_mut()
                .for_each(|inputs| inputs.retain(|&(number, _)| number == self.number));
        }
        // A state that was damaged on purpose is for the netcode to notice.
        let Some(offline) = self.offline.as_mut().filter(|_| !duel.is_damaged()) else {
            return Ok(());
        };
        while offline.frame() < confirmed.frame() {
            let [Some((_, p1)), Some((_, p2))] = self.inputs.each_mut().map(VecDeque::pop_front)
            else {
                return Err(format!(
                    "confirmed frame {}, for which no input was made",
                    confirmed.frame()
                ));
            };
            self.cues.expected.extend(step(data, offline, [p1, p2]));
        }
        if offline != confirmed {
            return Err(format!(
                "differs from an offline run of the same inputs by frame {}",
                confirmed.frame()
            ));
        }
        cues.iter().try_for_each(|&cue| self.cues.hear(cue, deferral))?;
        self.cues.settle(if offline.outcome().is_some() { Frame::MAX } else { offline.frame() })
    }
}

/// Pairs each event that really happened with one cue that was never cancelled.
#[derive(Default)]
pub(super) struct CueCheck {
    pub(super) expected: VecDeque<Event>,
    /// Each with whether it may be cancelled.
    started: Vec<(CueId, Event, bool)>,
}

impl CueCheck {
    pub(super) fn hear(&mut self, cue: Cue, deferral: bool) -> Result<(), String> {
        match cue {
            Cue::Start { id, event, .. } => {
                self.started.push((
                    id,
                    event,
                    !deferral || Urgency::of(event.kind) != Urgency::Confirmed,
                ));
            }
            Cue::Cancel(id) => {
                let place = self.started.iter().position(|&(started, ..)| started == id);
                let (_, event, may_cancel) =
                    self.started.remove(place.ok_or("cancelled a cue that was not in doubt")?);
                if !may_cancel {
                    return Err(format!("announced {} and took it back", describe(&event)));
                }
            }
        }
        Ok(())
    }

    pub(super) fn settle(&mut self, confirmed: Frame) -> Result<(), String> {
        while let Some(event) =
            self.expected.pop_front_if(|event| event.frame + SETTLED_FRAMES <= confirmed)
        {
            let alike = self.started.iter().enumerate().filter(|(_, (_, cue, _))| {
                (discriminant(&cue.kind), cue.by, cue.action, cue.hit)
                    == (discriminant(&event.kind), event.by, event.action, event.hit)
                    && cue.began.abs_diff(event.began) <= TOTAL_DRIFT
            });
            // The earliest, so that none is taken from a later event that needs it.
            let cue = alike.min_by_key(|(_, (_, cue, _))| cue.began).map(|(place, _)| place);
            self.started.remove(cue.ok_or_else(|| format!("had no cue for {}", describe(&event)))?);
        }
        match self.started.iter().find(|(_, cue, _)| cue.frame + 2 * SETTLED_FRAMES <= confirmed) {
            Some((_, cue, _)) => Err(format!("had one cue too many for {}", describe(cue))),
            None => Ok(()),
        }
    }
}

fn describe(event: &Event) -> String {
    format!("the `{}` of frame {}", event.kind.name(), event.frame)
}
