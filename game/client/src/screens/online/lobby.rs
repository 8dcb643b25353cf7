//! The lobby: both players with their fighters, the quality of the link, and the match's options.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_online::{Delay, MAX_SPECTATORS, Peer};
use hindsight_sim::Side;

use super::net_line::{ping_color, route_name};
use crate::input::{Event, Nav};
use crate::screens::match_options::{self, Rule};
use crate::screens::roster::{Grid, Showcase};
use crate::screens::{delay_row, step_delay};
use crate::shell::Shell;
use crate::ui::shapes::{figure, panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Did, Menu, PAGE, Row, Sound, backdrop, cycle, wrap};

const LINK: Rect = Rect::new(420.0, 108.0, 440.0, 84.0);
const FACES: Rect = Rect::new(440.0, 216.0, 400.0, 96.0);
const OBSTACLE: Rect = Rect::new(250.0, 196.0, 780.0, 120.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Fighter,
    Stage,
    Rule(Rule),
    Delay,
    Spectators,
    Ready,
}

pub(super) struct Lobby {
    menu: Menu,
    /// Each player's fighter and readiness when last seen, and when that changed.
    seen: [((String, bool), f32); 2],
}

fn own_delay(peer: &Peer) -> Option<u8> {
    match peer.delay() {
        Delay::Auto => None,
        Delay::Frames(frames) => Some(frames as u8),
    }
}

pub(super) fn is_ready(peer: &Peer, side: Side) -> bool {
    peer.player(side).is_some_and(|player| player.ready)
}

fn place(peer: &Peer, side: Side, shell: &Shell) -> Option<usize> {
    shell.assets.place_of(peer.player(side)?.fighter)
}

fn rows(peer: &Peer, shell: &Shell) -> Vec<Row<Id>> {
    let is_ready = is_ready(peer, peer.side());
    let sets_rules = peer.side() == Side::P1 && !is_ready;
    let fighter =
        place(peer, peer.side(), shell).map_or("", |place| &shell.assets.roster()[place].name);
    let mut rows = vec![
        Row::choice(Id::Fighter, "Fighter", fighter).enabled(!is_ready),
        Row::choice(Id::Stage, "Stage", shell.assets.stage_name(peer.stage())).enabled(sets_rules),
    ];
    rows.extend(match_options::rows(peer.options(), Id::Rule).map(|row| row.enabled(sets_rules)));
    rows.push(delay_row(Id::Delay, own_delay(peer)).enabled(!is_ready));
    rows.extend((peer.side() == Side::P1).then(|| spectators_row(Id::Spectators, peer)));
    rows.push(Row::button(Id::Ready, if is_ready { "NOT READY AFTER ALL" } else { "READY!" }));
    rows
}

pub(super) fn spectators_row<Id>(id: Id, peer: &Peer) -> Row<Id> {
    Row::choice(id, "Spectators", if peer.allows_spectators() { "Allowed" } else { "Refused" }).help(format!(
        "Up to {MAX_SPECTATORS} people can watch, with the same address or code and password as your opponent. They cannot disturb the match."
    ))
}

pub(super) fn toggle_spectators(peer: &mut Peer, shell: &mut Shell) {
    peer.set_allows_spectators(!peer.allows_spectators());
    shell.settings.online.spectators = peer.allows_spectators();
}

/// Who else is there, in a few words each.
pub(super) fn company(peer: &Peer) -> Vec<String> {
    let (room, spectators) = (peer.room(), peer.spectators());
    let parts = [
        room.map(|room| format!("Room {}", room.code)),
        room.filter(|room| room.has_referee).map(|_| "Refereed".into()),
        (spectators > 0).then(|| format!("{spectators} watching")),
    ];
    parts.into_iter().flatten().collect()
}

fn choose_fighter(peer: &mut Peer, place: usize, shell: &mut Shell) {
    let id = &shell.assets.roster()[place].id;
    peer.set_fighter(id);
    shell.settings.play.fighter = Some(id.clone());
}

impl Lobby {
    pub(super) fn new() -> Lobby {
        Lobby {
            menu: Menu::new(Rect::new(444.0, 338.0, 392.0, 330.0), 41.0),
            seen: Default::default(),
        }
    }

    fn grid(peer: &Peer, shell: &Shell) -> Grid {
        Grid::new(FACES, shell.assets.roster().len(), place(peer, peer.side(), shell).unwrap_or(0))
    }

    /// Returns whether the player wants to leave.
    pub(super) fn handle(&mut self, event: &Event, peer: &mut Peer, shell: &mut Shell) -> bool {
        let was_ready = is_ready(peer, peer.side());
        if let Event::Click(at) = *event
            && let Some(place) = Lobby::grid(peer, shell).cell_at(at).filter(|_| !was_ready)
        {
            shell.ui.play(Sound::Move);
            choose_fighter(peer, place, shell);
        }
        // Confirming on any other row only ever readies up, so mashing cannot undo it.
        let is_on_ready = self.menu.chosen(&rows(peer, shell)) == Some(Id::Ready);
        if matches!(event, Event::Nav(Nav::Confirm, _)) && !is_on_ready {
            shell.ui.play(Sound::Accept);
            peer.set_ready(true);
            return false;
        }
        match self.menu.handle(event, &rows(peer, shell), &mut shell.ui) {
            Some(Did::Back) if !was_ready => return true,
            Some(Did::Back | Did::Press(_)) => peer.set_ready(!was_ready),
            Some(Did::Step(Id::Fighter, step)) => {
                let place = place(peer, peer.side(), shell).unwrap_or(0);
                choose_fighter(peer, wrap(place, step, shell.assets.roster().len()), shell);
            }
            Some(Did::Step(Id::Stage, step)) => {
                peer.set_stage(&cycle(&shell.assets.stages(), &peer.stage().to_string(), step))
            }
            Some(Did::Step(Id::Rule(rule), step)) => {
                peer.set_options(match_options::step(
                    peer.options(),
                    rule,
                    step,
                    &mut shell.settings.play,
                ));
            }
            Some(Did::Step(Id::Spectators, _)) => toggle_spectators(peer, shell),
            Some(Did::Step(_, step)) => {
                shell.settings.online.input_delay = step_delay(own_delay(peer), step);
                peer.set_delay(shell.settings.online.delay());
            }
            Some(Did::Slide(..)) | None => {}
        }
        false
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, peer: &Peer, shell: &Shell) {
        let (ui, places) = (&shell.ui, Side::BOTH.map(|side| place(peer, side, shell)));
        backdrop::sky(canvas, ui);
        for side in Side::BOTH {
            let Some(player) = peer.player(side) else { continue };
            let (seen, now) =
                (&mut self.seen[side.index()], (player.fighter.to_string(), player.ready));
            if seen.0 != now {
                *seen = (now, ui.time);
            }
            let showcase = Showcase {
                side,
                player: player.name,
                fighter: places[side.index()].map(|place| &*shell.assets.roster()[place]),
                is_mirror: places[0] == places[1],
                age: ui.time - seen.1,
                badge: player.ready.then_some("READY"),
            };
            showcase.draw(canvas, shell);
        }
        let subtitle = match (peer.score(), peer.side()) {
            ([0, 0], Side::P1) => "You are the host, and set the stage and the rules".into(),
            ([0, 0], Side::P2) => "The host sets the stage and the rules".into(),
            ([left, right], _) => format!("The set stands at {left} - {right}"),
        };
        let subtitle = [vec![subtitle], company(peer)].concat().join("  ·  ");
        backdrop::heading(canvas, ui, "Lobby", &subtitle);
        ui::page(canvas, |canvas| {
            draw_link(canvas, peer);
            let label = |side| if side == peer.side() { "YOU" } else { "FOE" };
            let cursors =
                Side::BOTH.map(|side| places[side.index()].map(|place| (place, label(side))));
            Lobby::grid(peer, shell).draw(canvas, cursors, shell);
            self.menu.draw(canvas, &rows(peer, shell), ui);
            if let Some(obstacle) = peer.data_mismatch() {
                canvas.rect(OBSTACLE, INK);
                panel(canvas, OBSTACLE, RED);
                canvas.text(
                    "THIS MATCH CANNOT START",
                    vec2(PAGE.w / 2.0, OBSTACLE.y + 24.0),
                    CAPTION.color(RED).align(Align::Center),
                );
                paragraph(
                    canvas,
                    &obstacle,
                    Rect::between(
                        OBSTACLE.min() + vec2(24.0, 40.0),
                        OBSTACLE.max() - vec2(24.0, 4.0),
                    ),
                    STRONG,
                    25.0,
                );
            }
        });
    }
}

fn draw_link(canvas: &mut Canvas, peer: &Peer) {
    let link = peer.link();
    let route = peer.routes().map(|routes| ("ROUTE", route_name(routes.chosen).into(), PAPER));
    let figures = [
        ("PING", format!("{:.0} ms", link.rtt_ms), ping_color(link.rtt_ms)),
        ("JITTER", format!("{:.0} ms", link.jitter_ms), PAPER),
        ("BEST DELAY", peer.suggested_delay().to_string(), PAPER),
    ];
    let figures: Vec<_> = route.into_iter().chain(figures).collect();
    panel(canvas, LINK, ping_color(link.rtt_ms));
    for (column, (caption, value, color)) in figures.iter().enumerate() {
        figure(
            canvas,
            caption,
            value,
            LINK.min() + vec2(LINK.w * (column as f32 + 0.5) / figures.len() as f32, 26.0),
            *color,
        );
    }
}
