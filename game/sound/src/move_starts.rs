//! Hears moves start. The sim has no event for that, so starts are found in the newest scene.
//!
//! They follow the rules of a swing's cue: a start is heard at once, is not heard again when a
//! rollback shifts it by a few frames, and is cancelled when a rollback erases it.
//!
//! A scene does not say when a move began, only which of its frames is on show. On frame 107, a move
//! that shows its third frame began on 105. Hitstop and super freezes stop that count, so it is
//! trusted only for a move that was not already on show.

use hindsight_play::{MAX_EVENT_DRIFT, RenderFrame};
use hindsight_sim::data::{FighterData, MatchData, MoveId, Weight};
use hindsight_sim::{Action, Frame, Scene, Side};

use crate::command::{Cause, Command, Moment, Occasion, PlayEffect, Playback, Speak};
use crate::confirmed::follows_on;
use crate::cues::pan_at;

/// A start that has been heard.
#[derive(Clone, Copy)]
struct Start {
    cause: Cause,
    action: MoveId,
    began: Frame,
}

/// A move as a scene shows it.
#[derive(Clone, Copy)]
struct Shown {
    action: MoveId,
    /// Which of the move's frames it is, from 1.
    frame: u16,
}

impl Shown {
    fn in_scene(scene: &Scene, side: Side) -> Option<Shown> {
        let fighter = &scene.fighters[side];
        let (Action::Move(action) | Action::Throwing(action)) = fighter.action else { return None };
        Some(Shown { action, frame: fighter.frame })
    }
}

/// What is known of one fighter's moves.
#[derive(Default)]
struct History {
    /// The move of the last drawn frame.
    shown: Option<Shown>,
    latest: Option<Start>,
    /// The starts that a rollback could still erase.
    unconfirmed: Vec<Start>,
}

#[derive(Default)]
pub(crate) struct MoveStarts {
    sides: [History; 2],
    /// The confirmed frame of the last call. Every move that began by then has had its turn.
    confirmed: Option<Frame>,
    starts_heard: u32,
}

impl MoveStarts {
    /// Forgets the match, when it jumps to another state.
    pub(crate) fn clear(&mut self) {
        self.sides = Default::default();
        self.confirmed = None;
    }

    /// What to start and cancel for one drawn frame.
    pub(crate) fn follow(
        &mut self,
        data: &MatchData,
        frame: &RenderFrame,
        camera_x: f32,
    ) -> Vec<Command> {
        let now = frame.confirmed.frame;
        if self.confirmed.is_some_and(|before| !follows_on(before, now)) {
            self.clear();
        }
        let settled = self.confirmed.replace(now).unwrap_or(now.saturating_sub(1));

        let mut commands = Vec::new();
        for side in Side::BOTH {
            let (history, fighter) = (&mut self.sides[side], &*data.fighters[side]);
            if let Some((action, began)) = history.new_move(fighter, &frame.scene, side, settled) {
                self.starts_heard = self.starts_heard.wrapping_add(1);
                let start = Start { cause: Cause::MoveStart(self.starts_heard), action, began };
                commands.extend(history.replaced_by(start, fighter).map(Command::Cancel));
                commands.extend(play(start, side, &frame.scene, camera_x));
                history.latest = Some(start);
                history.unconfirmed.push(start);
            }
            history.shown = Shown::in_scene(&frame.scene, side);
            commands.extend(history.take_erased(frame, side).into_iter().map(Command::Cancel));
        }
        commands
    }
}

impl History {
    /// The move on show and the frame on which it began, if its start has yet to be heard.
    fn new_move(
        &self,
        fighter: &FighterData,
        scene: &Scene,
        side: Side,
        settled: Frame,
    ) -> Option<(MoveId, Frame)> {
        let shown = Shown::in_scene(scene, side)?;
        if let Some(before) = self.shown.filter(|before| before.action == shown.action) {
            // A rollback that finds hitstop or a freeze also sets the count back.
            let is_stopped = scene.fighters[side].hitstop > 0 || scene.freeze.left > 0;
            let is_in_startup = shown.frame <= fighter.moves.get(index(shown.action))?.startup;
            let is_throwing = matches!(scene.fighters[side].action, Action::Throwing(_));
            if shown.frame >= before.frame || is_stopped || is_throwing || !is_in_startup {
                return None;
            }
        }
        let began = scene.frame.saturating_sub(Frame::from(shown.frame.saturating_sub(1)));
        let is_same = |start: &Start| {
            start.action == shown.action && start.began.abs_diff(began) <= MAX_EVENT_DRIFT
        };
        (began > settled && !self.unconfirmed.iter().any(is_same)).then_some((shown.action, began))
    }

    /// A chord's second button turns a special that has just begun into its enhanced version.
    fn replaced_by(&self, start: Start, fighter: &FighterData) -> Option<Cause> {
        let latest = self.latest?;
        let family = |start: Start| Some(&fighter.moves.get(index(start.action))?.family);
        let is_at_once = latest.began.abs_diff(start.began) <= MAX_EVENT_DRIFT;
        (is_at_once && family(latest) == family(start)).then_some(latest.cause)
    }

    /// Forgets the starts that are now confirmed, and returns those that never happened.
    fn take_erased(&mut self, frame: &RenderFrame, side: Side) -> Vec<Cause> {
        let confirmed = Shown::in_scene(&frame.confirmed, side).map(|shown| shown.action);
        self.unconfirmed
            .retain(|start| confirmed != Some(start.action) || frame.confirmed.frame < start.began);

        let newest = self.shown.map(|shown| shown.action);
        let latest = self.latest.map(|start| start.cause);
        // A move that has given way to another may have branched, which only its confirmed frames
        // can tell. Either way it may just have been shifted to a frame that is still to come.
        let known_until = if newest.is_some() { frame.confirmed.frame } else { frame.scene.frame };
        let is_erased = |start: &mut Start| {
            let is_on_show = latest == Some(start.cause) && newest == Some(start.action);
            !is_on_show && known_until >= start.began.saturating_add(MAX_EVENT_DRIFT)
        };
        self.unconfirmed.extract_if(.., is_erased).map(|start| start.cause).collect()
    }
}

/// A replay's scenes are read from a file, so a move's number is looked up with `get`.
pub(crate) fn index(action: MoveId) -> usize {
    usize::from(action.0)
}

fn play(start: Start, side: Side, scene: &Scene, camera_x: f32) -> [Command; 2] {
    let playback = Playback {
        cause: Some(start.cause),
        seed: u64::from(start.began),
        pan: pan_at(scene.fighters[side].position.x, camera_x),
        frames_late: scene.frame - start.began,
    };
    let sound = PlayEffect {
        effect: None,
        owner: Some(side),
        moment: Some((start.action, Moment::Start)),
        weight: Weight::Medium,
        playback,
    };
    let cry = Speak { side, occasion: Occasion::Start(start.action), frame: start.began, playback };
    [Command::Play(sound), Command::Speak(cry)]
}
