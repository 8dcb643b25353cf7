//! Chooses the animation for what a fighter is doing in a scene, and the time in it.

use std::sync::Arc;

use glam::{Vec2, vec2};
use hindsight_data::look::{AnimationState, Face, HitReaction};
use hindsight_play::MAX_EVENT_DRIFT;
use hindsight_sim::data::{Bounce, Class, MatchData};
use hindsight_sim::{Action, Frame, Freeze, FullScene, Fx, Reaction, Side};

use super::find_move;
use super::winner;
use crate::convert::{float, rect, sign, vector};
use crate::figure::{Figure, Hold, Pose, PoseSample, Shot, ShownMove, THROW_RELEASE, throw_time};
use crate::math::ramp;

/// Player 2's looping animations are this many frames ahead, so that the two do not breathe in step.
const P2_LOOP_OFFSET: f32 = 17.0;
/// A blow that has landed stops this far in front of the opponent's origin.
const CONTACT_DEPTH: f32 = 4.0;
/// A fighter starts to give way to an opponent who is within this distance, and this height.
const CROWDING_DISTANCE: f32 = 180.0;
const CROWDING_HEIGHT: f32 = 100.0;
/// A super's victim is lowered for a blow that is due within this many frames, to this far over it.
const SAG_FRAMES: u16 = 18;
const SAG_ALLOWANCE: f32 = 10.0;

/// Everything that decides both fighters' poses on one displayed frame.
pub(super) struct PoseSelector<'a> {
    pub(super) data: &'a MatchData,
    pub(super) figures: &'a [Arc<Figure>; 2],
    pub(super) scene: &'a FullScene,
    /// Where each is shown.
    pub(super) positions: [Vec2; 2],
    /// How far each is past its frame in the scene, from 0 to 1.
    pub(super) sub_frames: [f32; 2],
    /// How far the picture is toward the next frame, even while both stand still.
    pub(super) blend: f32,
    /// For how many frames each one's action has been on screen.
    pub(super) ages: [f32; 2],
    /// Each one's latest bounce, and the frame on which it happened.
    pub(super) bounces: [Option<(Bounce, Frame)>; 2],
    /// Frames since the view began, for loops.
    pub(super) time: f32,
}

impl PoseSelector<'_> {
    /// The frame of a fighter's action, counting from 1.
    pub(super) fn frame(&self, side: Side) -> f32 {
        f32::from(self.scene.fighters[side].frame) + self.sub_frames[side]
    }

    /// The move that a fighter is doing.
    pub(super) fn shown_move(&self, side: Side) -> Option<ShownMove<'_>> {
        let fighter = &self.scene.fighters[side];
        let Action::Move(id) = fighter.action else { return None };
        let shown =
            ShownMove::new(find_move(self.data, side, id)?, &self.data.move_tables[side], id);
        Some(shown.airborne(fighter.position.y > 0))
    }

    pub(super) fn sample(&self, side: Side) -> PoseSample {
        let sample = self.sample_action(side);
        let freeze = self.scene.freeze;
        let (Action::Move(id) | Action::Throwing(id)) = self.scene.fighters[side].action else {
            return sample;
        };
        match find_move(self.data, side, id) {
            Some(action) if freeze.left > 0 && freeze.by[side] => {
                let progress = freeze_progress(freeze, self.blend);
                self.figures[side].freeze_pose(action.into(), progress, &sample.pose).into()
            }
            _ => sample,
        }
    }

    /// The close-up that a fighter's move asks for, in the world. A move that has not hit gets none,
    /// because the opponent is then free to act and must see the whole picture.
    pub(super) fn shot(&self, side: Side) -> Option<Shot> {
        use Action::{AirHit, Defeated, Hitstun, Knockdown, Thrown};
        let opponent = self.scene.fighters[side.other()].action;
        if !matches!(opponent, Hitstun(_) | AirHit { .. } | Thrown | Knockdown | Defeated) {
            return None;
        }
        let figure = &self.figures[side];
        let shot = match self.throw_by(side) {
            Some((hold, time)) => figure.throw_shot(hold.action, time)?,
            None => figure.move_shot(self.shown_move(side)?, self.frame(side))?,
        };
        let forward = sign(self.scene.fighters[side].facing);
        let focus = self.positions[side] + shot.focus * vec2(forward, 1.0);
        Some(Shot { focus, tilt: shot.tilt * forward, ..shot })
    }

    /// How far to lower a fighter who is being juggled by a super, so that its next blow is seen to
    /// land. A hitbox needs only to touch the feet of a victim who was caught high.
    pub(super) fn sag(&self, side: Side) -> f32 {
        let attacker = side.other();
        let is_juggled = matches!(self.scene.fighters[side].action, Action::AirHit { .. });
        let Some(shown) = self.shown_move(attacker).filter(|_| is_juggled) else { return 0.0 };
        let frame = self.scene.fighters[attacker].frame;
        let mut hits = shown.action.hits.iter();
        let next_hit =
            hits.find(|hit| hit.window.last >= frame && hit.window.first <= frame + SAG_FRAMES);
        let Some(hit) = next_hit.filter(|_| shown.action.class == Class::Super) else { return 0.0 };
        let blow = self.positions[attacker].y + rect(hit.area).center().y;
        let waist = self.positions[side].y + float(self.data.fighters[side].body.height()) / 2.0;
        (waist - blow - SAG_ALLOWANCE).max(0.0)
    }

    /// Where the opponent's origin is, in a fighter's space.
    fn opponent_at(&self, side: Side) -> Vec2 {
        let forward = sign(self.scene.fighters[side].facing);
        (self.positions[side.other()] - self.positions[side]) * vec2(forward, 1.0)
    }

    /// The x at which a blow meets an opponent who is being hit or is blocking.
    fn contact(&self, side: Side) -> Option<f32> {
        let opponent = self.scene.fighters[side.other()].action;
        let x = self.opponent_at(side).x;
        (opponent.is_stunned() && x > 0.0).then_some(x - CONTACT_DEPTH)
    }

    fn sample_action(&self, side: Side) -> PoseSample {
        let fighter = &self.scene.fighters[side];
        let figure = &*self.figures[side];
        let round = &self.scene.round;
        let elapsed = self.frame(side) - 1.0;

        // Stretched to the length that the rules give the action.
        let progress = elapsed / f32::from(fighter.length.max(1));
        let timed = |state| figure.state_at(state, progress);
        // At the animation's own pace, from the start of the action.
        let played = |state| figure.state_after(state, elapsed);
        // The same, but it goes on when the match is over and the scene has stopped.
        let held = |state| figure.state_after(state, elapsed.max(self.ages[side]));
        // By the view's clock, whenever the action began.
        let looped =
            |state| figure.state_after(state, self.time + side.index() as f32 * P2_LOOP_OFFSET);
        let walked = |state| figure.walk_pose(state, self.positions[side].x * sign(fighter.facing));

        let pose = match fighter.action {
            Action::Intro if round.number == 1 => {
                let length = f32::from(self.data.rules.round.intro.max(1));
                figure.state_at(AnimationState::Intro, round.phase_frame as f32 / length)
            }
            Action::Intro | Action::Stand => looped(AnimationState::Idle),
            Action::Crouch => looped(AnimationState::Crouch),
            Action::WalkForward => walked(AnimationState::WalkForward),
            Action::WalkBack => walked(AnimationState::WalkBack),
            Action::DashForward => timed(AnimationState::DashForward),
            Action::DashBack => timed(AnimationState::DashBack),
            Action::JumpSquat => timed(AnimationState::JumpSquat),
            Action::Jump => self.jump_pose(side),
            Action::Fall => played(AnimationState::Fall),
            Action::Land { .. } => timed(AnimationState::Land),
            Action::Move(_) => match self.shown_move(side) {
                Some(shown) => {
                    return figure.sample_blow(shown, self.frame(side), self.contact(side));
                }
                None => looped(AnimationState::Idle),
            },
            Action::Hitstun(_) if self.scene.is_crumpling[side] => {
                figure.reaction_at(HitReaction::Crumple, progress)
            }
            Action::Hitstun(Reaction::High) => timed(AnimationState::HitHigh),
            Action::Hitstun(Reaction::Low) => timed(AnimationState::HitLow),
            Action::Hitstun(Reaction::Crouch) => timed(AnimationState::HitCrouch),
            Action::Blockstun { crouching: true } => timed(AnimationState::BlockLow),
            Action::Blockstun { crouching: false } => timed(AnimationState::BlockHigh),
            Action::AirHit { knockdown } => {
                // The animation spans the flight, however long that will be.
                let progress = elapsed / (elapsed + self.frames_until_landing(side)).max(1.0);
                let state = if knockdown { AnimationState::HitAir } else { AnimationState::Flip };
                let flight = figure.state_at(state, progress);
                match self.bounce(side) {
                    Some(reaction) => figure.bounce_pose(reaction, elapsed, &flight),
                    None => flight,
                }
            }
            Action::Knockdown => played(AnimationState::Knockdown),
            Action::Defeated => Pose { face: Face::Out, ..played(AnimationState::Knockdown) },
            Action::WakeUp => timed(AnimationState::WakeUp),
            Action::Throwing(_) => match self.throw_by(side) {
                Some((hold, time)) => hold.thrower_pose(time),
                None => looped(AnimationState::Idle),
            },
            Action::Thrown => match self.throw_by(side.other()) {
                Some((hold, time)) => hold.victim_pose(time),
                None => timed(AnimationState::Thrown),
            },
            Action::ThrowBreak => timed(AnimationState::ThrowBreak),
            Action::Win => {
                let has_won_match = round.wins[side] >= self.data.options.rounds;
                let state =
                    if has_won_match { AnimationState::Victory } else { AnimationState::Win };
                winner::pose(self, side, state, elapsed.max(self.ages[side]))
            }
            Action::Lose => held(AnimationState::Lose),
        };
        self.giving_way(side, pose).into()
    }

    /// The pose of a fighter who is standing about, pulled back from an opponent who is close.
    fn giving_way(&self, side: Side, pose: Pose) -> Pose {
        use Action::{Blockstun, Crouch, Land, Stand, WalkBack, WalkForward};
        let [action, opponent] = [side, side.other()].map(|side| self.scene.fighters[side].action);
        let at = self.opponent_at(side);
        let is_at_ease = matches!(
            action,
            Stand | Crouch | WalkForward | WalkBack | Land { .. } | Blockstun { .. }
        );
        let is_down = matches!(opponent, Action::Knockdown | Action::Defeated);
        if !is_at_ease || is_down || !(0.0..CROWDING_DISTANCE).contains(&at.x) {
            return pose;
        }
        // The line between the two is nearer to the narrower one.
        let [own, other] =
            [side, side.other()].map(|side| float(self.data.fighters[side].body.half_width()));
        let line = at.x * own / (own + other).max(1.0);
        let closeness = ramp(at.x, CROWDING_DISTANCE, CROWDING_DISTANCE / 2.0);
        let weight = closeness * ramp(at.y.abs(), CROWDING_HEIGHT, 0.0);
        pose.mix(&self.figures[side].make_room(pose, line), weight)
    }

    /// The pose in which the opponent's throw releases `side`. No frame of the hold shows it, because
    /// the victim is already in its next action by then.
    pub(super) fn release_pose(&self, side: Side) -> Option<Pose> {
        let (hold, _) = self.throw_by(side.other())?;
        Some(hold.victim_pose(THROW_RELEASE))
    }

    /// The bounce that began a fighter's present flight. One that a rollback has taken back began
    /// no flight, so it needs no cancelling.
    fn bounce(&self, side: Side) -> Option<HitReaction> {
        let (bounce, frame) = self.bounces[side]?;
        let flight_began = self.scene.frame.saturating_sub(self.scene.fighters[side].frame.into());
        match bounce {
            _ if flight_began.abs_diff(frame) > MAX_EVENT_DRIFT => None,
            Bounce::Wall => Some(HitReaction::WallBounce),
            _ => Some(HitReaction::GroundBounce),
        }
    }

    /// A jump's animation follows its upward speed, from take-off to the same speed downward.
    fn jump_pose(&self, side: Side) -> Pose {
        let fighter = &self.scene.fighters[side];
        let jump = &self.data.fighters[side].jump;
        let forward_speed = vector(fighter.velocity).x * sign(fighter.facing);
        let state = if forward_speed > 0.0 {
            AnimationState::JumpForward
        } else if forward_speed < 0.0 {
            AnimationState::JumpBack
        } else {
            AnimationState::JumpUp
        };
        let take_off = float(jump.speed);
        self.figures[side]
            .state_at(state, ramp(self.upward_speed(side, jump.gravity), take_off, -take_off))
    }

    fn upward_speed(&self, side: Side, gravity: Fx) -> f32 {
        float(self.scene.fighters[side].velocity.y) - float(gravity) * self.sub_frames[side]
    }

    /// For a fighter who was hit into the air, this solves `height + speed t - gravity t² / 2 = 0`.
    fn frames_until_landing(&self, side: Side) -> f32 {
        let speed = self.upward_speed(side, self.data.rules.stun.gravity);
        let gravity = float(self.data.rules.stun.gravity).max(0.01);
        let height = self.positions[side].y;
        (speed + (speed * speed + 2.0 * gravity * height).max(0.0).sqrt()) / gravity
    }

    /// The throw that `thrower` has caught with, and the time in its animation.
    fn throw_by(&self, thrower: Side) -> Option<(Hold<'_>, f32)> {
        let Action::Throwing(id) = self.scene.fighters[thrower].action else { return None };
        let action = find_move(self.data, thrower, id)?;
        let break_window = self.data.rules.throw.break_window;
        let time = throw_time(action.throw.as_ref()?, break_window, self.frame(thrower));
        let hold = Hold {
            thrower: &self.figures[thrower],
            victim: &self.figures[thrower.other()],
            action,
            victim_at: self.opponent_at(thrower),
            height: self.positions[thrower].y,
        };
        Some((hold, time))
    }
}

/// How much of a freeze is over, from 0 to 1. `blend` is how far the picture is toward the next frame.
pub(super) fn freeze_progress(freeze: Freeze, blend: f32) -> f32 {
    1.0 - (f32::from(freeze.left) - blend) / f32::from(freeze.length.max(1))
}
