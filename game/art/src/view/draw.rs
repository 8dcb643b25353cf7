//! Draws a match, from back to front.

use glam::{Affine2, Vec2};
use hindsight_sim::data::Immunity;
use hindsight_sim::{Action, Side};

use super::camera::close_up;
use super::placement::Placement;
use super::{
    MatchView, PoseSelector, Quality, Shown, ViewOptions, cinematics, find_move, projectiles,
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
/// A close-up is of this height on a standard figure.
const FOCUS_HEIGHT: f32 = 100.0;
/// How much a super's close-up darkens the other fighter.
const OPPONENT_DIM: f32 = 0.55;
const GHOST_OPACITY: f32 = 0.45;

impl MatchView {
    /// Covers the canvas, or the viewport, with the frame of the last update.
    pub fn draw(&self, canvas: &mut Canvas, options: &ViewOptions) {
        let Some(shown) = &self.shown else {
            canvas.tile(canvas.bounds(), theme::INK);
            return;
        };
        let projection = self.camera.projection(canvas.width());
        let world_to_canvas = projection.world_to_canvas();
        let focus = world_to_canvas.transform_point2(self.close_up_focus(shown));
        let zoom = 1.0 + SUPER_ZOOM * self.super_close_up.amount + KO_ZOOM * self.ko_close_up();
        let shake = if options.shake { self.camera.shake(self.time) } else { Affine2::IDENTITY };
        // This moves everything but the HUD.
        let shake_and_zoom = shake * close_up(canvas.width(), focus, zoom);

        canvas.clipped(canvas.bounds(), |canvas| {
            canvas.transformed(shake_and_zoom, |canvas| {
                shown.scenery.draw(canvas, &projection, self.time, &self.mood, options.quality);
                self.draw_backdrop(canvas, shown, focus);
                if let Some(rewind) = self.rewinds.iter().flatten().next() {
                    rewind.draw_backdrop(canvas, options.flashes);
                }
            });
            if options.hud {
                let shadings = Side::BOTH.map(|side| Shading {
                    quality: options.quality,
                    ..Shading::neutral(shown.palette(side))
                });
                self.hud.draw_behind_fighters(
                    canvas,
                    &shown.data,
                    &shown.figures,
                    shadings,
                    options,
                    self.time,
                );
            }
            canvas.transformed(shake_and_zoom * world_to_canvas, |canvas| {
                self.draw_world(canvas, shown, options)
            });
            // A close-up dims the stage, so its foreground goes too.
            canvas.faded(1.0 - self.super_close_up.amount.max(self.ko_close_up()), |canvas| {
                canvas.transformed(shake_and_zoom, |canvas| {
                    let Self { time, mood, .. } = self;
                    shown.scenery.draw_foreground(canvas, &projection, *time, mood, options.quality)
                });
            });
            if options.flashes
                && let Some(since_ko) = self.since_ko
            {
                cinematics::draw_ko_flash(canvas, since_ko);
            }
            if options.hud {
                self.hud.draw_in_front(canvas, options, self.time);
                draw_cut_in(canvas, shown);
            }
            cinematics::draw_round_fade(canvas, &shown.data, &shown.frame.scene);
        });
    }

    fn ko_close_up(&self) -> f32 {
        self.since_ko.map_or(0.0, cinematics::ko_close_up)
    }

    /// The point in the world that a close-up enlarges: whoever started the super, or else between
    /// the two.
    fn close_up_focus(&self, shown: &Shown) -> Vec2 {
        let [p1, p2] = Side::BOTH.map(|side| {
            self.fighters[side].placement.position
                + Vec2::Y * FOCUS_HEIGHT * shown.figures[side].proportions.size
        });
        match (self.since_ko, self.super_close_up.by) {
            (None, [true, false]) => p1,
            (None, [false, true]) => p2,
            _ => p1.midpoint(p2),
        }
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, shown: &Shown, focus: Vec2) {
        let for_super = self.super_close_up.amount;
        let for_ko = self.ko_close_up();
        let by = if self.super_close_up.by[Side::P1] { Side::P1 } else { Side::P2 };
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
        Shading {
            palette: shown.palette(side),
            light: shown.scenery.light(&self.mood).mix(theme::SLATE, dim),
            rim: shown.scenery.rim(&self.mood),
            tint: rewinding.filter(|tint| tint.amount > flash.amount).unwrap_or(flash),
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
        let front = self.front.unwrap_or(Side::P1);
        for side in [front.other(), front] {
            self.fighters[side].draw(
                canvas,
                &shown.figures[side],
                self.shading(shown, side, options),
            );
        }
        projectiles::draw(canvas, shown, self.time);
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

    /// Draws the fighters of the confirmed frame as silhouettes.
    fn draw_ghosts(&self, canvas: &mut Canvas, shown: &Shown) {
        let scene = &shown.frame.confirmed;
        let selector = PoseSelector {
            data: &shown.data,
            figures: &shown.figures,
            scene,
            positions: scene.fighters.each_ref().map(|fighter| vector(fighter.position)),
            sub_frames: [0.0; 2],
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

fn draw_cut_in(canvas: &mut Canvas, shown: &Shown) {
    let scene = &shown.frame.scene;
    let freeze = scene.freeze;
    let side = match cinematics::freezing_supers(&shown.data, scene) {
        [true, false] => Side::P1,
        [false, true] => Side::P2,
        // When both start a super on one frame, neither has a cut-in.
        _ => return,
    };
    let fighter = &scene.fighters[side];
    let Action::Move(id) = fighter.action else { return };
    let name = find_move(&shown.data, side, id).map_or("", |action| &action.name);
    let frames_left = f32::from(freeze.left) - shown.frame.blend;
    let progress = 1.0 - frames_left / f32::from(freeze.length.max(1));
    cinematics::draw_cut_in(
        canvas,
        &shown.figures[side],
        shown.palette(side),
        name,
        sign(fighter.facing),
        progress,
    );
}
