//! What a stage knows of the match: how excited its crowd is, whether this is the last round, and
//! where the action is.
//!
//! The crowd follows cues and the last round follows the confirmed frame, so a rollback makes
//! neither flicker. A cancelled cue is ignored: a cheer that dies away looks better than one cut off.

use hindsight_data::stage::When;
use hindsight_play::{Cue, RenderFrame};
use hindsight_sim::data::{MatchData, Weight};
use hindsight_sim::{CounterState, Event, EventDetail, EventKind, RoundPhase, Scene, Side};

use crate::convert::rect;
use crate::math::{approach, ramp, smoothstep};

/// How excited the crowd gets, from 0 to 1, and for how many frames it stays so.
#[derive(Clone, Copy, Debug, Default)]
struct Cheer {
    level: f32,
    frames: f32,
}

const HIT_CHEER: Cheer = Cheer { level: 0.45, frames: 36.0 };
const SUPER_CHEER: Cheer = Cheer { level: 0.8, frames: 150.0 };
const KO_CHEER: Cheer = Cheer { level: 1.0, frames: 420.0 };
/// Excitement rises and falls by this much a frame.
const RISE_RATE: f32 = 0.04;
const FALL_RATE: f32 = 0.01;
/// One spectator goes from calm to cheering over this much excitement.
const CHEER_RANGE: f32 = 0.18;
/// The frames that the change into the last round takes.
const CHANGE_FRAMES: f32 = 110.0;
/// A one-round match reaches its climax when a fighter is down to one part in this many of their
/// health, or the clock to this many seconds.
const CLIMAX_HEALTH_PARTS: i32 = 3;
const CLIMAX_SECONDS: u32 = 10;
/// How far a body or a weapon may be drawn from its fighter's origin, in world units.
const BODY_REACH: f32 = 110.0;
/// The action's span widens quickly, so that nothing is hidden, and narrows slowly. In frames.
const WIDEN_HALF_LIFE: f32 = 1.5;
const NARROW_HALF_LIFE: f32 = 12.0;

/// The default is a calm stage with nobody on it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mood {
    /// What `excitement` is moving toward, with the frames that are left of it.
    cheer: Cheer,
    excitement: f32,
    is_last_round: bool,
    /// How far the change into the last round has got, from 0 to 1.
    change: f32,
    /// The least and the greatest world x of the fighters and their attacks. It is `None` until the
    /// first update.
    action: Option<[f32; 2]>,
}

impl Mood {
    /// Everyone is cheering or nobody is.
    pub(super) fn settled(is_cheering: bool, is_last_round: bool) -> Self {
        Self {
            excitement: f32::from(is_cheering),
            is_last_round,
            change: f32::from(is_last_round),
            ..Self::default()
        }
    }

    /// With the action on the other half of the stage.
    pub(crate) fn mirrored(self) -> Self {
        Self { action: self.action.map(|[left, right]| [-right, -left]), ..self }
    }

    /// Moves on by `frames`, to `frame`.
    pub(crate) fn update(
        &mut self,
        data: &MatchData,
        frame: &RenderFrame,
        cues: &[Cue],
        frames: f32,
    ) {
        self.update_last_round(data, &frame.confirmed, frames);
        self.update_excitement(cues, frames);
        self.follow_action(frame, frames);
    }

    /// How much one spectator is cheering, from 0 to 1. With a `reluctance` of 0 they cheer any
    /// heavy hit, and with 1 only a super or a K.O.
    pub(super) fn cheering(&self, reluctance: f32) -> f32 {
        let from = reluctance * (SUPER_CHEER.level - CHEER_RANGE);
        smoothstep(ramp(self.excitement, from, from + CHEER_RANGE))
    }

    /// The opacity of something that shows only `when`.
    pub(super) fn opacity(&self, when: When, reluctance: f32) -> f32 {
        match when {
            When::Calm => 1.0 - self.cheering(reluctance),
            When::Cheer => self.cheering(reluctance),
            When::Super => ramp(self.excitement, HIT_CHEER.level, SUPER_CHEER.level),
            When::Ko => ramp(self.excitement, SUPER_CHEER.level, KO_CHEER.level),
            When::EarlyRounds => 1.0 - self.last_round(),
            When::LastRound => self.last_round(),
            _ => 1.0,
        }
    }

    /// 0 in the early rounds, and 1 in the last.
    pub(super) fn last_round(&self) -> f32 {
        smoothstep(self.change)
    }

    pub(super) fn action(&self) -> Option<[f32; 2]> {
        self.action
    }

    fn update_last_round(&mut self, data: &MatchData, confirmed: &Scene, frames: f32) {
        let is_cut = self.action.is_none();
        let round = &confirmed.round;
        let rounds = data.options.rounds;
        self.is_last_round = match round.phase {
            _ if data.options.practice => false,
            // The only round would never show the stage that the players chose.
            _ if rounds <= 1 => {
                round.phase != RoundPhase::Intro
                    && (self.is_last_round || is_climax(data, confirmed))
            }
            RoundPhase::Intro | RoundPhase::Fight | RoundPhase::Settle(_) => {
                round.wins == [rounds - 1; 2]
            }
            // The score now includes this round, so it may be level before the last round has begun.
            _ if is_cut => {
                round.is_decided(rounds) && round.wins.iter().all(|&wins| wins >= rounds - 1)
            }
            _ => self.is_last_round,
        };
        let target = f32::from(self.is_last_round);
        if is_cut && round.phase != RoundPhase::Intro {
            self.change = target;
        }
        let step = frames / CHANGE_FRAMES;
        self.change += (target - self.change).clamp(-step, step);
    }

    fn update_excitement(&mut self, cues: &[Cue], frames: f32) {
        self.cheer.frames -= frames;
        if self.cheer.frames <= 0.0 {
            self.cheer = Cheer::default();
        }
        for cue in cues {
            if let Cue::Start { event, .. } = cue
                && let Some(cheer) = cheer_for(event)
            {
                self.cheer.level = self.cheer.level.max(cheer.level);
                self.cheer.frames = self.cheer.frames.max(cheer.frames);
            }
        }
        let gap = self.cheer.level - self.excitement;
        self.excitement += gap.clamp(-FALL_RATE * frames, RISE_RATE * frames);
    }

    fn follow_action(&mut self, frame: &RenderFrame, frames: f32) {
        let (mut left, mut right) = (f32::MAX, f32::MIN);
        for side in Side::BOTH {
            let [x, _] = frame.position(side);
            left = left.min(x - BODY_REACH);
            right = right.max(x + BODY_REACH);
            let projectiles = frame.scene.projectiles_of(side).map(|projectile| projectile.area);
            for area in projectiles.chain(frame.scene.fighters[side].boxes.hit).map(rect) {
                left = left.min(area.x);
                right = right.max(area.right());
            }
        }
        let [old_left, old_right] = self.action.unwrap_or([left, right]);
        let share =
            |is_wider| approach(frames, if is_wider { WIDEN_HALF_LIFE } else { NARROW_HALF_LIFE });
        self.action = Some([
            old_left + (left - old_left) * share(left < old_left),
            old_right + (right - old_right) * share(right > old_right),
        ]);
    }
}

fn is_climax(data: &MatchData, confirmed: &Scene) -> bool {
    let is_low = |side: Side| {
        confirmed.fighters[side].health <= data.fighters[side].health / CLIMAX_HEALTH_PARTS
    };
    Side::BOTH.into_iter().any(is_low) || confirmed.round.seconds_left() <= CLIMAX_SECONDS
}

fn cheer_for(event: &Event) -> Option<Cheer> {
    match event.kind {
        EventKind::Ko | EventKind::TimeUp => Some(KO_CHEER),
        EventKind::Super => Some(SUPER_CHEER),
        EventKind::Hit { .. } if event.weight == Weight::Heavy => Some(HIT_CHEER),
        EventKind::Hit { timing: CounterState::Counter, .. } | EventKind::Slam { .. } => {
            Some(HIT_CHEER)
        }
        _ if event.detail() == Some(EventDetail::Parried) => Some(HIT_CHEER),
        _ => None,
    }
}
