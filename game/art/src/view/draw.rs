//! Paints a match, from back to front.

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::data::Immunity;
use hindsight_sim::{Action, RoundPhase, Side};

use super::actor::Stand;
use super::camera::close_up;
use super::direction::{Direction, find_move};
use super::{KO_FRAMES, MatchView, Quality, Shown, ViewOptions, drama};
use crate::curve::{ease_out, ramp, smooth};
use crate::figure::Finish;
use crate::hud::Cast;
use crate::units::{rect, sign, vector};
use crate::{Canvas, Color, effects, theme};

/// How much larger the picture gets for a super, and for a K.O.
const SUPER_ZOOM: f32 = 0.5;
const KO_ZOOM: f32 = 0.2;
/// How long the K.O.'s flash lasts, in frames.
const KO_FLASH: f32 = 8.0;
/// How long the screen takes to go dark between rounds, and to come back, in frames.
const CURTAIN: f32 = 12.0;

impl MatchView {
    /// Covers the canvas, or the viewport, with the moment of the last update.
    pub fn draw(&self, canvas: &mut Canvas, options: &ViewOptions) {
        let Some(shown) = &self.shown else { return canvas.tile(canvas.bounds(), theme::INK) };
        let lens = self.camera.lens(canvas.width());
        let world = lens.layer(1.0);
        let (spotlight, knockout) = (self.spotlight.0, self.knockout());
        let focus = world.transform_point2(self.focus(shown));
        let shake = if options.shake { self.camera.shaken(self.time) } else { Affine2::IDENTITY };
        let picture = shake
            * close_up(canvas.width(), focus, 1.0 + SUPER_ZOOM * spotlight + KO_ZOOM * knockout);
        let finishes = Side::BOTH.map(|side| self.finish(shown, side, options));

        canvas.clipped(canvas.bounds(), |canvas| {
            canvas.transformed(picture, |canvas| {
                shown.scenery.draw(canvas, &lens, self.time, options.quality == Quality::High);
                let by = if self.spotlight.1[Side::P1] { Side::P1 } else { Side::P2 };
                let color = if knockout > spotlight {
                    theme::RED
                } else {
                    shown.figures[by].energy[shown.palette(by)].outer
                };
                drama::backdrop(canvas, focus, color, spotlight.max(knockout * 0.7), self.time);
            });
            if options.hud {
                let finishes = finishes
                    .map(|finish| Finish { plain: finish.plain, ..Finish::studio(finish.palette) });
                self.hud.draw_bars(
                    canvas,
                    &Cast { data: &shown.data, figures: &shown.figures, finishes },
                    options,
                    self.time,
                );
            }
            canvas.transformed(picture * world, |canvas| {
                self.draw_world(canvas, shown, finishes, options)
            });
            if let Some(since) = self.since_ko.filter(|&since| options.flashes && since < KO_FLASH)
            {
                canvas.tile(
                    canvas.bounds(),
                    Color::WHITE.fade(0.55 * ramp(since, KO_FLASH, 0.0)).additive(),
                );
            }
            if options.hud {
                self.hud.draw_front(canvas, options, self.time);
                self.draw_cut_in(canvas, shown);
            }
            draw_curtain(canvas, shown);
        });
    }

    /// How far the K.O.'s close-up has come, from 0 to 1 and back.
    fn knockout(&self) -> f32 {
        self.since_ko.map_or(0.0, |since| {
            ease_out(ramp(since, 0.0, 8.0)) * smooth(ramp(since, KO_FRAMES, KO_FRAMES * 0.4))
        })
    }

    /// What a close-up is of, in the world.
    fn focus(&self, shown: &Shown) -> Vec2 {
        let [p1, p2] = Side::BOTH.map(|side| {
            self.actors[side].stand.position + Vec2::Y * 100.0 * shown.figures[side].build.size
        });
        match self.spotlight.1 {
            [true, false] if self.since_ko.is_none() => p1,
            [false, true] if self.since_ko.is_none() => p2,
            _ => p1.midpoint(p2),
        }
    }

    fn finish(&self, shown: &Shown, side: Side, options: &ViewOptions) -> Finish {
        let (color, amount) = self.actors[side].flash;
        let dimmed = if self.spotlight.1[side] { 0.0 } else { self.spotlight.0 * 0.55 };
        Finish {
            palette: shown.palette(side),
            light: shown.scenery.light.mix(theme::SLATE, dimmed),
            rim: shown.scenery.rim,
            // Armour is a rule that the opponent must see, so it stays when flashes are off.
            wash: (
                color,
                if options.flashes {
                    amount
                } else {
                    0.34 * f32::from(shown.moment.scene.fighters[side].armor)
                },
            ),
            plain: options.quality == Quality::Low,
        }
    }

    fn draw_world(
        &self,
        canvas: &mut Canvas,
        shown: &Shown,
        finishes: [Finish; 2],
        options: &ViewOptions,
    ) {
        let (scene, front) = (&shown.moment.scene, self.front.unwrap_or(Side::P1));
        Side::BOTH
            .into_iter()
            .for_each(|side| self.actors[side].draw_shadow(canvas, &shown.figures[side]));
        canvas.roughly(options.quality == Quality::Low, |canvas| self.effects.draw(canvas, true));
        // Behind the fighters, so that only what differs shows.
        if options.ghost {
            self.draw_ghosts(canvas, shown);
        }
        for side in [front.other(), front] {
            self.actors[side].draw(canvas, &shown.figures[side], finishes[side]);
        }
        Side::BOTH.into_iter().for_each(|side| self.draw_projectile(canvas, shown, side));
        self.effects.draw(canvas, false);
        if let Some(colors) = options.boxes {
            for fighter in &scene.fighters {
                colors.draw(canvas, &fighter.boxes, fighter.immunity.covers(Immunity::STRIKE));
            }
            scene
                .projectiles
                .iter()
                .flatten()
                .for_each(|shot| colors.draw_hit(canvas, rect(shot.area)));
        }
    }

    fn draw_projectile(&self, canvas: &mut Canvas, shown: &Shown, side: Side) {
        let Some((shot, at)) =
            shown.moment.scene.projectiles[side].zip(shown.moment.projectile_position(side))
        else {
            return;
        };
        let (at, area, forward) = (Vec2::from(at), rect(shot.area), vec2(sign(shot.facing), 1.0));
        let energy = shown.figures[side].energy[shown.palette(side)];
        canvas.glow(vec2(at.x, 0.0), vec2(area.w * 1.6, 12.0), energy.outer.fade(0.45).additive());
        let heading = (vector(shot.velocity) * forward).try_normalize().unwrap_or(Vec2::X);
        let place = Affine2::from_scale_angle_translation(forward, 0.0, at)
            * Affine2::from_angle(heading.to_angle());
        let age = f32::from(shot.age) + shown.moment.blend;
        canvas.transformed(place, |canvas| {
            effects::projectile(canvas, energy, vec2(area.w, area.h) / 2.0, age, self.time)
        });
    }

    fn draw_ghosts(&self, canvas: &mut Canvas, shown: &Shown) {
        let scene = &shown.moment.confirmed;
        let positions = scene.fighters.each_ref().map(|fighter| vector(fighter.position));
        let (data, figures) = (&shown.data, &shown.figures);
        let direction = Direction {
            data,
            figures,
            scene,
            positions,
            leads: [0.0; 2],
            ages: [0.0; 2],
            time: self.time,
        };
        for side in Side::BOTH {
            let stand = Stand {
                position: positions[side],
                forward: sign(scene.fighters[side].facing),
                pose: direction.acting(side).pose,
            };
            stand.silhouette(canvas, &figures[side], theme::CYAN.fade(0.45));
        }
    }

    fn draw_cut_in(&self, canvas: &mut Canvas, shown: &Shown) {
        let (scene, freeze) = (&shown.moment.scene, shown.moment.scene.freeze);
        // When both start a super on one frame, neither has the strip.
        let Some(side) = Side::BOTH
            .into_iter()
            .find(|&side| freeze.left > 0 && freeze.by[side] && !freeze.by[side.other()])
        else {
            return;
        };
        let Action::Move(id) = scene.fighters[side].action else { return };
        let name = find_move(&shown.data, side, id).map_or("", |action| &action.name);
        let progress =
            1.0 - (f32::from(freeze.left) - shown.moment.blend) / f32::from(freeze.length.max(1));
        drama::cut_in(
            canvas,
            &shown.figures[side],
            shown.palette(side),
            name,
            sign(scene.fighters[side].facing),
            progress,
        );
    }
}

/// The dark between rounds.
fn draw_curtain(canvas: &mut Canvas, shown: &Shown) {
    let round = &shown.moment.scene.round;
    let (frame, result) = (round.phase_frame as f32, f32::from(shown.data.rules.round.result));
    let goes_on = round.wins.iter().all(|&wins| wins < shown.data.options.rounds);
    let dark = match round.phase {
        RoundPhase::Result(_) if goes_on => ramp(frame, result - CURTAIN, result - 1.0),
        RoundPhase::Intro if round.number > 1 => ramp(frame, CURTAIN, 1.0),
        _ => 0.0,
    };
    if dark > 0.0 {
        canvas.tile(canvas.bounds(), theme::INK.fade(dark));
    }
}
