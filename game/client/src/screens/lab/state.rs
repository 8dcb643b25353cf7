//! The lab's run, with who plays each side and the picture of what each side sees.

use std::time::Duration;

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::Participant;
use hindsight_online::lab::{Change, Lab};
use hindsight_online::{DisconnectReason, Peer};
use hindsight_sim::{FRAMES_PER_SECOND, Input, Side};

use super::timeline;
use crate::context::Context;
use crate::input::{Devices, InputSource};
use crate::screens::online::net_overlay;
use crate::screens::{MatchPresenter, PlayerKind, likely_devices};
use crate::ui::shapes::{paragraph, spinner};
use crate::ui::theme::*;

/// Where player 1's picture goes. Player 2's is beside it.
const VIEW: Rect = Rect::new(6.0, 38.0, 631.0, 355.0);
const VIEW_GAP: f32 = 6.0;
/// The strip under each picture, which says whose it is, or what is going wrong.
const CAPTION_HEIGHT: f32 = 18.0;
const GRAPH_COLUMNS: usize = 3;

/// What the controls act on.
pub(super) struct LabState {
    pub(super) lab: Lab,
    pub(super) shows_ghost: bool,
    /// The devices that play each side while it has no bot.
    sources: [InputSource; 2],
    views: [Option<SideView>; 2],
    /// Frames stepped by hand since the pictures last moved.
    stepped: u32,
}

/// One side's picture of one match.
struct SideView {
    match_number: u32,
    presenter: MatchPresenter,
}

impl LabState {
    pub(super) fn new(lab: Lab, context: &Context) -> LabState {
        let has_two_humans = Side::BOTH.map(|side| lab.settings().bot_of(side)) == [None; 2];
        let sources = if has_two_humans {
            likely_devices(context).map(InputSource::Only)
        } else {
            [InputSource::Any; 2]
        };
        LabState { lab, shows_ghost: false, sources, views: [None, None], stepped: 0 }
    }

    pub(super) fn player(&self, side: Side) -> PlayerKind {
        match self.lab.settings().bot_of(side) {
            Some(level) => PlayerKind::Cpu(level),
            None => PlayerKind::Human(self.sources[side]),
        }
    }

    pub(super) fn set_player(&mut self, side: Side, player: PlayerKind) {
        if let PlayerKind::Human(source) = player {
            self.sources[side] = source;
        }
        self.lab.apply(Change::BotSkill(side, player.level()));
    }

    pub(super) fn has_human(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.lab.settings().bot_of(side).is_none())
    }

    /// Runs the lab for one drawn frame. Unless `has_controls`, the humans press nothing.
    pub(super) fn update(&mut self, has_controls: bool, context: &mut Context) {
        let players = Side::BOTH.map(|side| self.player(side));
        self.lab.update_timed(context.elapsed, |side, ago| {
            if has_controls {
                read_input(&mut context.devices, players, side, ago)
            } else {
                Input::NEUTRAL
            }
        });
        while let Some(notice) = self.lab.take_notice() {
            context.ui.notices.info(notice);
        }
        self.update_views(context);
    }

    /// Runs exactly one frame.
    pub(super) fn step(&mut self, context: &mut Context) {
        let players = Side::BOTH.map(|side| self.player(side));
        self.lab.step(|side| read_input(&mut context.devices, players, side, Duration::ZERO));
        self.stepped += 1;
    }

    /// Begins a new run, on the data as it is now.
    pub(super) fn restart(&mut self, context: &mut Context) {
        match self.lab.restart_with(context.assets.library().clone()) {
            Ok(()) => self.views = [None, None],
            Err(error) => context.ui.notices.warn(error.to_string()),
        }
    }

    fn update_views(&mut self, context: &mut Context) {
        let stepped = std::mem::take(&mut self.stepped) as f32 / FRAMES_PER_SECOND as f32;
        let seconds = if self.lab.is_paused() { stepped } else { context.seconds() };
        // Both ends of one match would sound like an echo, so only the first human's plays, or else
        // P1's.
        let first_human = Side::BOTH.into_iter().find(|&side| self.player(side).level().is_none());
        let audible_side = first_human.unwrap_or(Side::P1);
        for side in Side::BOTH {
            let peer = self.lab.peer(side);
            let Some((game, setup)) = peer.latest_match() else { continue };
            let match_number = peer.match_number();
            self.views[side].take_if(|view| view.match_number != match_number);
            let view = self.views[side].get_or_insert_with(|| {
                let names = ["P1", "P2"].map(String::from);
                let palettes = setup.worn_palettes();
                let presenter =
                    MatchPresenter::new(game.match_data(), &setup.stage, names, palettes, context);
                SideView { match_number, presenter }
            });
            view.presenter.is_audible = side == audible_side;
            view.presenter.shows_ghost = self.shows_ghost;
            if let Some(frame) = self.lab.render_frame(side) {
                view.presenter.update_by(seconds, &frame, &self.lab.cues(side), context);
            }
        }
    }

    /// Draws what one side sees, with its timeline and graphs below.
    pub(super) fn draw_side(&self, canvas: &mut Canvas, side: Side, context: &Context) {
        let area = Rect { x: VIEW.x + side.index() as f32 * (VIEW.w + VIEW_GAP), ..VIEW };
        let caption = Rect { y: area.bottom() - CAPTION_HEIGHT, h: CAPTION_HEIGHT, ..area };
        let picture = Rect { h: area.h - CAPTION_HEIGHT, ..area };
        let peer = self.lab.peer(side);
        match &self.views[side] {
            Some(view) => canvas.viewport(picture, |canvas| view.presenter.draw(canvas, context)),
            None => spinner(canvas, area.center(), context.ui.time),
        }
        if let Some(reason) = peer.disconnect_reason() {
            draw_disconnection(canvas, reason, area);
        }
        canvas.border(area.inset(-2.0), 0.0, 2.0, SIDES[side]);
        let (label, color) = match net_overlay::warning(peer) {
            Some(warning) => (warning, SUN),
            None => (format!("WHAT P{} SEES", side.index() + 1), SIDES[side].mix(PAPER, 0.3)),
        };
        canvas.tile(caption, color);
        canvas.text(&label, caption.center(), CENTERED.size(14.0).color(INK).fit(caption.w - 12.0));
        timeline::draw(canvas, peer, Rect::new(area.x, area.bottom() + 4.0, area.w, 44.0));
        draw_graphs(canvas, peer, area);
    }
}

/// The input of `side` for a tick that fell `ago` before this frame. Here "any device" means any
/// that the other side does not have. A side has its own player's settings, whoever the other is.
fn read_input(devices: &mut Devices, players: [PlayerKind; 2], side: Side, ago: Duration) -> Input {
    match (players[side], players[side.other()]) {
        (PlayerKind::Human(InputSource::Any), PlayerKind::Human(InputSource::Only(taken))) => {
            devices.sample_for(side, InputSource::AllBut(taken), ago)
        }
        (PlayerKind::Human(source), _) => devices.sample_for(side, source, ago),
        (PlayerKind::Cpu(_), _) => Input::NEUTRAL,
    }
}

fn draw_disconnection(canvas: &mut Canvas, reason: &DisconnectReason, view: Rect) {
    canvas.tile(view, INK.fade(0.8));
    let log = match &reason.log {
        Some(path) => format!("Its log is {}\n", path.display()),
        None => String::new(),
    };
    let text = format!("{}\n{log}Restart begins a new run.", reason.sentence);
    paragraph(canvas, &text, view.inset(60.0), STRONG, 26.0);
}

/// Draws the graphs below `view` and its timeline.
fn draw_graphs(canvas: &mut Canvas, peer: &Peer, view: Rect) {
    let origin = vec2(view.x, view.bottom() + 52.0);
    let size = vec2((view.w + 4.0) / GRAPH_COLUMNS as f32, 57.0);
    for (index, graph) in net_overlay::graphs(peer).iter().enumerate() {
        let (row, column) = (index / GRAPH_COLUMNS, index % GRAPH_COLUMNS);
        let corner = origin + size * vec2(column as f32, row as f32);
        graph.draw(canvas, Rect::between(corner, corner + size - 4.0));
    }
}
