//! One fighter on screen: blends between poses, and remembers enough motion for cloth and trails.

use std::collections::VecDeque;
use std::f32::consts::PI;

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::{Action, Facing, Side};

use super::direction::{Direction, find_move};
use crate::curve::{approach, ramp, smooth};
use crate::figure::{Acting, Air, Figure, Finish, Painter, Pose, Skeleton, Sway, perform};
use crate::units::sign;
use crate::{Canvas, Color, theme};

/// After-images are this many frames apart, and there are this many.
const ECHO_FRAMES: f32 = 3.0;
const ECHOES: usize = 3;
/// How far a fighter who was hit shakes in hitstop.
const TREMBLE: f32 = 3.4;

/// A pose at a place on the stage.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stand {
    pub(super) position: Vec2,
    pub(super) forward: f32,
    pub(super) pose: Pose,
}

impl Stand {
    /// From the fighter's space to the world.
    pub(super) fn place(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(vec2(self.forward, 1.0), 0.0, self.position)
    }

    pub(super) fn silhouette(&self, canvas: &mut Canvas, figure: &Figure, color: Color) {
        let air = Air { time: 0.0, facing: self.forward, floor: -self.position.y };
        let finish = Finish { plain: true, ..Finish::studio(0) };
        let painter = Painter::new(
            figure,
            &Skeleton::new(&figure.build, &self.pose),
            (&[], air),
            finish,
            1.0,
        );
        canvas.transformed(self.place(), |canvas| painter.shadow(canvas, color));
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Actor {
    pub(super) stand: Stand,
    /// For how many frames it has been shown doing what it does.
    pub(super) age: f32,
    acting: Option<Acting>,
    doing: Option<(Action, Facing, u16)>,
    /// The pose that is fading out, and over how many frames.
    fade: Option<(Pose, f32)>,
    sways: Vec<Sway>,
    echoes: VecDeque<(Stand, f32)>,
    /// How the striking limb has been moving, in the world.
    swing: Vec2,
    tip: Option<Vec2>,
    tremble: f32,
    /// How much it is lit by a hit or by armour, and in which colour.
    pub(super) flash: (Color, f32),
    time: f32,
}

impl Actor {
    pub(super) fn age_in(&self, action: Action) -> f32 {
        if self.doing.is_some_and(|(doing, ..)| doing == action) { self.age } else { 0.0 }
    }

    /// `frames` is how much time has passed for bodies: less in slow motion, and none in a freeze.
    pub(super) fn update(&mut self, direction: &Direction, side: Side, frames: f32) {
        let (fighter, figure) = (&direction.scene.fighters[side], &*direction.figures[side]);
        let frames = if fighter.hitstop > 0 { 0.0 } else { frames };
        self.notice_change(direction, side);
        self.age += frames;

        let acting = direction.acting(side);
        let mut pose = acting.pose;
        if let Some((old, length)) = self.fade {
            // A move's own frames count too, so that its blend is over before it can hit.
            let played =
                if matches!(fighter.action, Action::Move(_)) { direction.frame(side) } else { 0.0 };
            let progress = ramp(self.age.max(played), 0.0, length);
            pose = Pose { face: pose.face, ..old.wound_like(&pose).mix(&pose, smooth(progress)) };
            self.fade = self.fade.filter(|_| progress < 1.0);
        }
        self.stand =
            Stand { position: direction.positions[side], forward: sign(fighter.facing), pose };
        self.acting = Some(acting);
        let shaken = fighter.hitstop > 0 && fighter.action.is_stunned();
        self.tremble = if shaken { TREMBLE * ramp(fighter.hitstop.into(), -2.0, 8.0) } else { 0.0 };
        self.flash.1 *= 1.0 - approach(direction.time - self.time, 1.6);
        if fighter.armor {
            self.flash =
                (theme::GOLD, self.flash.1.max(0.34 + 0.08 * (direction.time * 0.7).sin()));
        }
        self.time = direction.time;
        self.remember(figure, frames);
    }

    fn notice_change(&mut self, direction: &Direction, side: Side) {
        let fighter = &direction.scene.fighters[side];
        let Some((action, facing, frame)) =
            self.doing.replace((fighter.action, fighter.facing, fighter.frame))
        else {
            self.age = f32::from(fighter.frame);
            return;
        };
        if (action, facing) == (fighter.action, fighter.facing) && fighter.frame >= frame {
            return;
        }
        let length = match (action, fighter.action) {
            (Action::Thrown, Action::AirHit { .. }) => 14.0,
            // A blow lands at once.
            (
                _,
                Action::Hitstun(_)
                | Action::AirHit { .. }
                | Action::Blockstun { .. }
                | Action::ThrowBreak
                | Action::Intro,
            ) => 0.0,
            (_, Action::Move(id)) => find_move(direction.data, side, id)
                .map_or(0.0, |action| f32::from(action.startup).min(4.0)),
            (
                _,
                Action::Knockdown
                | Action::Defeated
                | Action::Land { .. }
                | Action::JumpSquat
                | Action::Jump,
            ) => 3.0,
            (_, Action::Fall) => 10.0,
            _ => 6.0,
        };
        let released = if action == Action::Thrown { direction.released(side) } else { None };
        let mut old = released.unwrap_or(self.stand.pose);
        if facing != fighter.facing && action == Action::Thrown {
            (old.spin, old.hip.x) = (-old.spin, -old.hip.x);
        } else if facing != fighter.facing {
            old.turn += PI;
        }
        self.fade = (length > 0.0).then_some((old, length));
        self.age = 0.0;
    }

    fn remember(&mut self, figure: &Figure, frames: f32) {
        let (skeleton, place) =
            (Skeleton::new(&figure.build, &self.stand.pose), self.stand.place());
        self.sways.resize(figure.strands.len(), Sway::default());
        for (sway, strand) in self.sways.iter_mut().zip(&figure.strands) {
            sway.follow(place.transform_point2(strand.root(&skeleton)), frames);
        }
        let tip = self
            .stand
            .pose
            .strike
            .map(|strike| place.transform_point2(skeleton.striker(strike)[1]));
        if frames > 0.0 {
            let speed = tip.zip(self.tip).map_or(Vec2::ZERO, |(tip, last)| (tip - last) / frames);
            (self.swing, self.tip) = (self.swing.lerp(speed, approach(frames, 3.0)), tip);
        }
        self.echoes.retain_mut(|(_, age)| {
            *age += frames;
            *age < ECHO_FRAMES * ECHOES as f32
        });
        if self.stand.pose.blur > 0.05
            && self.echoes.back().is_none_or(|&(_, age)| age >= ECHO_FRAMES)
        {
            self.echoes.push_back((self.stand, 0.0));
        }
    }

    /// The top of the head, in the world.
    pub(super) fn top(&self, figure: &Figure) -> f32 {
        self.stand.position.y + 175.0 * figure.build.size
    }

    /// Draws in the world.
    pub(super) fn draw_shadow(&self, canvas: &mut Canvas, figure: &Figure) {
        let (skeleton, place) =
            (Skeleton::new(&figure.build, &self.stand.pose), self.stand.place());
        let xs = [skeleton.skull, skeleton.legs[0].end, skeleton.legs[1].end]
            .map(|at| (place * skeleton.body).transform_point2(at).x);
        let [left, right] = [f32::min, f32::max].map(|pick| xs.into_iter().fold(xs[0], pick));
        let near = 1.0 - 0.55 * ramp(self.stand.position.y, 0.0, 180.0);
        let (center, half_width) = (
            vec2((left + right) / 2.0 + self.stand.forward * 5.0, 0.0),
            (right - left) / 2.0 + 26.0,
        );
        for scale in [1.0, 0.78] {
            canvas.ellipse(
                center,
                vec2(half_width, 8.5) * near * scale,
                theme::INK.fade(0.24 * near),
            );
        }
    }

    /// Draws in the world.
    pub(super) fn draw(&self, canvas: &mut Canvas, figure: &Figure, finish: Finish) {
        let energy = figure.energy[finish.palette];
        for (echo, age) in self.echoes.iter().filter(|(_, age)| *age > 0.0).take(if finish.plain {
            1
        } else {
            ECHOES
        }) {
            let strength = echo.pose.blur * 0.4 * ramp(*age, ECHO_FRAMES * ECHOES as f32, 0.0);
            echo.silhouette(canvas, figure, energy.outer.fade(strength));
        }
        let Some(acting) = self.acting else { return };
        let tremble = Vec2::X * self.tremble * (self.time * 2.4).cos();
        let air =
            Air { time: self.time, facing: self.stand.forward, floor: -self.stand.position.y };
        canvas.transformed(Affine2::from_translation(tremble) * self.stand.place(), |canvas| {
            let acting = Acting { pose: self.stand.pose, ..acting };
            perform(
                canvas,
                figure,
                &acting,
                (&self.sways, air),
                finish,
                self.swing * vec2(self.stand.forward, 1.0),
            );
        });
    }
}
