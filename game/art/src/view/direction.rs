//! Chooses a fighter's pose from a scene.

use std::sync::Arc;

use glam::{Vec2, vec2};
use hindsight_data::look::{Face, State};
use hindsight_sim::data::{GameData, Move, MoveId};
use hindsight_sim::{Action, Reaction, Scene, Side};

use crate::curve::ramp;
use crate::figure::{Acting, Figure, Pose, Skeleton};
use crate::units::{float, sign, vector};

/// Everything that decides how both fighters stand on one displayed frame.
pub(super) struct Direction<'a> {
    pub(super) data: &'a GameData,
    pub(super) figures: &'a [Arc<Figure>; 2],
    pub(super) scene: &'a Scene,
    /// Where each is shown.
    pub(super) positions: [Vec2; 2],
    /// How far each is past its frame in the scene, from 0 to 1.
    pub(super) leads: [f32; 2],
    /// For how many frames each has been shown doing what it does.
    pub(super) ages: [f32; 2],
    /// Frames since the view began, for loops.
    pub(super) time: f32,
}

/// A replay's scenes may outlive the move that they name.
pub(super) fn find_move(data: &GameData, side: Side, id: MoveId) -> Option<&Move> {
    data.fighters[side].moves.get(usize::from(id.0))
}

impl Direction<'_> {
    pub(super) fn frame(&self, side: Side) -> f32 {
        f32::from(self.scene.fighters[side].frame) + self.leads[side]
    }

    pub(super) fn acting(&self, side: Side) -> Acting {
        let (fighter, figure) = (&self.scene.fighters[side], &*self.figures[side]);
        let (frame, forward) = (self.frame(side), sign(fighter.facing));
        let timed =
            |state| figure.state_at(state, (frame - 1.0) / f32::from(fighter.length.max(1)));
        let played = |state| figure.state_after(state, frame - 1.0);
        // The second player breathes out of step with the first.
        let looped = |state| figure.state_after(state, self.time + side.index() as f32 * 17.0);
        // The scene stops when the match is over, and these go on breathing.
        let held = |state| figure.state_after(state, (frame - 1.0).max(self.ages[side]));
        let speed = vector(fighter.velocity) * vec2(forward, 1.0);
        let falling = |gravity| speed.y - float(gravity) * self.leads[side];
        let pose = match fighter.action {
            Action::Intro if self.scene.round.number == 1 => figure.state_at(
                State::Intro,
                self.scene.round.phase_frame as f32 / f32::from(self.data.rules.round.intro.max(1)),
            ),
            Action::Intro | Action::Stand => looped(State::Idle),
            Action::Crouch => looped(State::Crouch),
            Action::WalkForward => {
                figure.walking(State::WalkForward, self.positions[side].x * forward)
            }
            Action::WalkBack => figure.walking(State::WalkBack, self.positions[side].x * forward),
            Action::DashForward => timed(State::DashForward),
            Action::DashBack => timed(State::DashBack),
            Action::JumpSquat => timed(State::JumpSquat),
            Action::Jump => {
                let jump = &self.data.fighters[side].jump;
                let state = match speed.x {
                    0.0 => State::JumpUp,
                    0.0.. => State::JumpForward,
                    _ => State::JumpBack,
                };
                figure.state_at(
                    state,
                    ramp(falling(jump.gravity), float(jump.speed), -float(jump.speed)),
                )
            }
            Action::Fall => played(State::Fall),
            Action::Land { .. } => timed(State::Land),
            Action::Move(id) => match find_move(self.data, side, id) {
                Some(action) => return figure.performing(action, frame),
                None => looped(State::Idle),
            },
            Action::Hitstun(Reaction::High) => timed(State::HitHigh),
            Action::Hitstun(Reaction::Low) => timed(State::HitLow),
            Action::Hitstun(Reaction::Crouch) => timed(State::HitCrouch),
            Action::Blockstun { crouching } => {
                timed(if crouching { State::BlockLow } else { State::BlockHigh })
            }
            Action::AirHit { knockdown } => {
                // The animation spans the flight, however long that will be.
                let gravity = self.data.rules.stun.gravity;
                let (rise, pull) = (falling(gravity), float(gravity).max(0.01));
                let left = (rise
                    + (rise * rise + 2.0 * pull * self.positions[side].y).max(0.0).sqrt())
                    / pull;
                let progress = (frame - 1.0) / (frame - 1.0 + left).max(1.0);
                figure.state_at(if knockdown { State::HitAir } else { State::Flip }, progress)
            }
            Action::Knockdown => played(State::Knockdown),
            Action::Defeated => Pose { face: Face::Out, ..played(State::Knockdown) },
            Action::WakeUp => timed(State::WakeUp),
            Action::Throwing(_) => self.throw_clock(side).map_or_else(
                || looped(State::Idle),
                |(action, time)| figure.throwing(action, time, self.grip(side)),
            ),
            Action::Thrown => self.throw_clock(side.other()).map_or_else(
                || timed(State::Thrown),
                |(action, time)| figure.thrown(&self.figures[side.other()], action, time),
            ),
            Action::ThrowBreak => timed(State::ThrowBreak),
            Action::Win if self.scene.round.wins[side] >= self.data.options.rounds => {
                held(State::Victory)
            }
            Action::Win => held(State::Win),
            Action::Lose => held(State::Lose),
        };
        pose.into()
    }

    /// The pose in which the opponent's throw lets `side` go. It falls on the frame that ends the hold.
    pub(super) fn released(&self, side: Side) -> Option<Pose> {
        let (action, _) = self.throw_clock(side.other())?;
        Some(self.figures[side].thrown(&self.figures[side.other()], action, 2.0))
    }

    fn throw_clock(&self, thrower: Side) -> Option<(&Move, f32)> {
        let Action::Throwing(id) = self.scene.fighters[thrower].action else { return None };
        let action = find_move(self.data, thrower, id)?;
        Some((
            action,
            Figure::throw_clock(
                action.throw.as_ref()?,
                self.data.rules.throw.break_window,
                self.frame(thrower),
            ),
        ))
    }

    /// The victim's ribs, in the thrower's space.
    fn grip(&self, thrower: Side) -> Vec2 {
        let victim = thrower.other();
        let [own_way, their_way] =
            [thrower, victim].map(|side| vec2(sign(self.scene.fighters[side].facing), 1.0));
        let chest = if self.scene.fighters[victim].action == Action::Thrown {
            let skeleton = Skeleton::new(&self.figures[victim].build, &self.acting(victim).pose);
            skeleton.body.transform_point2(
                skeleton.on_spine(vec2(skeleton.build.chest * 0.4, skeleton.build.spine * 0.45)),
            )
        } else {
            Vec2::Y * 100.0
        };
        (self.positions[victim] + chest * their_way - self.positions[thrower]) * own_way
    }
}
