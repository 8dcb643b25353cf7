//! Draws a match, from back to front.

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::Side;
use hindsight_sim::data::Immunity;

use super::cut_in::CutIn;
use super::layering::{self, Layer};
use super::placement::Placement;
use super::{
    MatchView, PoseSelector, Quality, Shown, ViewOptions, cinematics, close_up, projectiles,
};
use crate::convert::{rect, sign, vector};
use crate::effects::Depth;
use crate::figure::Shading;
use crate::{Canvas, theme};

/// How much larger the picture gets for a super, and for a K.O.
const SUPER_ZOOM: f32 = 0.5;
const KO_ZOOM: f32 = 0.2;
/// The strength of a K.O.'s backdrop, where a super's is 1.
const KO_BACKDROP: f32 = 0.7;
/// Keeps the focus between the fighters while no close-up pulls on it.
const RESTING_PULL: f32 = 0.001;
/// A close-up is of this height on a standard figure.
const FOCUS_HEIGHT: f32 = 100.0;
/// How much a super's close-up darkens the other fighter.
const OPPONENT_DIM: f32 = 0.55;
/// From this zoom on, a move's own close-up is drawn under the HUD.
const HUD_ON_TOP_ZOOM: f32 = 1.03;
const GHOST_OPACITY: f32 = 0.45;

impl MatchView {
    /// Covers the canvas, or the viewport, with the frame of the last update.
    pub fn draw(&self, canvas: &mut Canvas, options: &ViewOptions) {
        let Some(shown) = &self.shown else {
            canvas.tile(canvas.bounds(), theme::INK);
            return;
        };
        let mut projection = self.camera.projection(canvas.width());
        projection.x += self.close_up.pan(projection.x);
        let rightward = self.rightward();
        projection.x *= rightward;
        let mood = if self.is_mirrored { self.mood.mirrored() } else { self.mood };
        let world_to_canvas =
            projection.world_to_canvas() * Affine2::from_scale(vec2(rightward, 1.0));
        let focus = world_to_canvas.transform_point2(self.close_up_focus(shown));
        let shot = self.close_up.shot;
        // A K.O. does not enlarge a picture that a move's own camera already has.
        let zoom = shot.zoom.max(1.0 + KO_ZOOM * self.ko_close_up())
            + SUPER_ZOOM * self.super_close_up.amount
            + self.finish.map_or(0.0, |finish| finish.zoom());
        let tilt = if options.shake { shot.tilt * rightward } else { 0.0 };
        let cut_in = CutIn::of(shown, rightward);
        let shake = if options.shake { self.camera.shake(self.time) } else { Affine2::IDENTITY };
        // This moves everything but the HUD.
        let shake_and_zoom = shake * close_up::transform(canvas.width(), focus, zoom, tilt);

        canvas.clipped(canvas.bounds(), |canvas| {
            canvas.transformed(shake_and_zoom, |canvas| {
                shown.scenery.draw(canvas, &projection, self.time, &mood, options.quality);
                self.draw_backdrop(canvas, shown, focus);
                if let Some(rewind) = self.rewinds.iter().flatten().next() {
                    rewind.draw_backdrop(canvas, options.flashes);
                }
                if let Some(finish) = self.finish {
                    let center = world_to_canvas.transform_point2(finish.at);
                    finish.draw(canvas, center, options.flashes);
                }
            });
            if let Some(cut_in) = &cut_in {
                cut_in.draw_portrait(canvas, focus.x, options.quality);
            }
            // A close-up's fighters and effects fill the screen, and would hide the health bars.
            let is_hud_on_top = shot.zoom > HUD_ON_TOP_ZOOM;
            if options.hud && !is_hud_on_top {
                self.draw_bars(canvas, shown, options);
            }
            canvas.transformed(shake_and_zoom * world_to_canvas, |canvas| {
                self.draw_world(canvas, shown, options)
            });
            // A close-up dims the stage, so its foreground goes too.
            canvas.faded(1.0 - self.stage_hidden(), |canvas| {
                canvas.transformed(shake_and_zoom, |canvas| {
                    let Shown { scenery, .. } = shown;
                    scenery.draw_foreground(canvas, &projection, self.time, &mood, options.quality)
                });
            });
            // A finishing frame is a flash already.
            if options.flashes
                && self.finish.is_none()
                && let Some(since_ko) = self.since_ko
            {
                cinematics::draw_ko_flash(canvas, since_ko);
            }
            if options.hud {
                if is_hud_on_top {
                    self.draw_bars(canvas, shown, options);
                }
                self.hud.draw_in_front(canvas, options, self.time);
                if let Some(cut_in) = &cut_in {
                    cut_in.draw_name(canvas);
                }
            }
            cinematics::draw_round_fade(canvas, &shown.data, &shown.frame.scene);
        });
    }

    /// The part of the HUD that is usually behind the fighters.
    fn draw_bars(&self, canvas: &mut Canvas, shown: &Shown, options: &ViewOptions) {
        let shadings = Side::BOTH.map(|side| Shading {
            quality: options.quality,
            ..Shading::neutral(shown.palette(side))
        });
        let Shown { data, figures, .. } = shown;
        self.hud.draw_behind_fighters(canvas, data, figures, shadings, options, self.time);
    }

    fn ko_close_up(&self) -> f32 {
        self.since_ko.map_or(0.0, cinematics::ko_close_up)
    }

    /// How far a close-up has replaced the stage, from 0 to 1.
    fn stage_hidden(&self) -> f32 {
        let for_finish = self.finish.map_or(0.0, |finish| finish.strength());
        self.super_close_up
            .amount
            .max(self.ko_close_up())
            .max(self.close_up.shot.dark)
            .max(for_finish)
    }

    /// The point in the world that is enlarged. Close-ups may overlap, so each pulls it toward its
    /// own subject as hard as it enlarges.
    fn close_up_focus(&self, shown: &Shown) -> Vec2 {
        let [p1, p2] = Side::BOTH.map(|side| {
            self.fighters[side].placement.position
                + Vec2::Y * FOCUS_HEIGHT * shown.figures[side].proportions.size
        });
        let between = p1.midpoint(p2);
        let starter = match self.super_close_up.by {
            [true, false] => p1,
            [false, true] => p2,
            _ => between,
        };
        let pulls = [
            (between, KO_ZOOM * self.ko_close_up() + RESTING_PULL),
            (starter, SUPER_ZOOM * self.super_close_up.amount),
            (self.close_up.shot.focus, self.close_up.shot.zoom - 1.0),
            self.finish.map_or((between, 0.0), |finish| (finish.at, finish.zoom())),
        ];
        let total: f32 = pulls.iter().map(|&(_, pull)| pull).sum();
        pulls.iter().map(|&(subject, pull)| subject * pull).sum::<Vec2>() / total
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, shown: &Shown, focus: Vec2) {
        let for_super = self.super_close_up.amount.max(self.close_up.shot.dark);
        let for_ko = self.ko_close_up();
        let by = match self.close_up.by {
            Some(by) if self.close_up.shot.dark > self.super_close_up.amount => by,
            _ if self.super_close_up.by[Side::P1] => Side::P1,
            _ => Side::P2,
        };
        let color = if for_ko > for_super { theme::RED } else { shown.energy(by).outer };
        cinematics::draw_backdrop(
            canvas,
            focus,
            color,
            for_super.max(for_ko * KO_BACKDROP),
            self.time,
        );
    }

    fn shading(&self, shown: &Shown, side: Side, options: &ViewOptions) -> Shading {
        let close_up = self.super_close_up;
        let dim = if close_up.by[side] { 0.0 } else { close_up.amount * OPPONENT_DIM };
        let flash = self.fighters[side].flash.tint(options.flashes);
        // A rewind leaves the fighter free at once, so it gives way to the tint of the next move.
        let rewinding = self.rewinds[side].as_ref().map(|rewind| rewind.tint());
        let finishing = self.finish.filter(|_| options.flashes).map(|finish| finish.tint());
        Shading {
            palette: shown.palette(side),
            light: shown.scenery.light(&self.mood).mix(theme::SLATE, dim),
            rim: shown.scenery.rim(&self.mood),
            tint: finishing
                .or(rewinding)
                .filter(|tint| tint.amount > flash.amount)
                .unwrap_or(flash),
            quality: options.quality,
        }
    }

    /// Draws everything that stands on the stage, in the world's coordinates.
    fn draw_world(&self, canvas: &mut Canvas, shown: &Shown, options: &ViewOptions) {
        for side in Side::BOTH {
            self.fighters[side].placement.draw_shadow(canvas, &shown.figures[side]);
        }
        canvas.antialiased(options.quality == Quality::High, |canvas| {
            self.effects.draw(canvas, Depth::BehindFighters);
        });
        // Ghosts go behind the fighters, so that only what differs shows.
        if options.ghost {
            self.draw_ghosts(canvas, shown);
        }
        for side in Side::BOTH {
            if let Some(rewind) = &self.rewinds[side] {
                rewind.draw(canvas, &shown.figures[side], options.quality);
            }
        }
        self.projectiles.draw(canvas, shown, Depth::BehindFighters, self.time);
        self.draw_fighters(canvas, shown, options);
        self.projectiles.draw(canvas, shown, Depth::InFront, self.time);
        self.effects.draw(canvas, Depth::InFront);
        if let Some(colors) = options.boxes {
            let scene = &shown.frame.scene;
            for fighter in &scene.fighters {
                colors.draw(canvas, &fighter.boxes, fighter.immunity.covers(Immunity::STRIKE));
            }
            for side in Side::BOTH {
                for projectile in scene.projectiles_of(side) {
                    if !projectiles::is_dormant(shown, side, projectile) {
                        colors.draw_hit(canvas, rect(projectile.area));
                    }
                }
            }
        }
    }

    fn draw_fighters(&self, canvas: &mut Canvas, shown: &Shown, options: &ViewOptions) {
        let fighters = Side::BOTH.map(|side| {
            let shading = self.shading(shown, side, options);
            self.fighters[side].layers(&shown.figures[side], shading, canvas.pixels_per_unit())
        });
        for fighter in &fighters {
            fighter.draw_backdrop(canvas);
        }
        let attacker = self.front.unwrap_or(Side::P1);
        for layer in layering::order(&shown.data, &shown.frame.scene, attacker) {
            match layer {
                Layer::Body(side) => fighters[side].draw_body(canvas),
                Layer::NearArm(side) => fighters[side].draw_front(canvas),
            }
        }
    }

    /// Draws the fighters of the confirmed frame as silhouettes.
    fn draw_ghosts(&self, canvas: &mut Canvas, shown: &Shown) {
        let scene = &shown.frame.confirmed;
        let selector = PoseSelector {
            data: &shown.data,
            figures: &shown.figures,
            scene,
            positions: scene.fighters.each_ref().map(|fighter| vector(fighter.position)),
            sub_frames: [0.0; 2],
            blend: 0.0,
            ages: [0.0; 2],
            bounces: self.bounces,
            time: self.time,
        };
        for side in Side::BOTH {
            let placement = Placement {
                position: selector.positions[side],
                forward: sign(scene.fighters[side].facing),
                pose: selector.sample(side).pose,
            };
            placement.draw_silhouette(
                canvas,
                &shown.figures[side],
                theme::CYAN.fade(GHOST_OPACITY),
            );
        }
    }
}
