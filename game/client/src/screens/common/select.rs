//! Character select, for one player or two.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_sim::Side;

use super::roster::{Grid, Showcase};
use crate::input::{Device, Event, Nav};
use crate::screen::{Answer, Go, Screen};
use crate::screens::ButtonCheck;
use crate::shell::Shell;
use crate::ui::theme::*;
use crate::ui::{self, Hint, PAGE, Sound, backdrop, wrap};

const GRID: Rect = Rect::new(448.0, 270.0, 384.0, 372.0);
/// The fighters strike their poses for this long before the screen moves on.
const FLOURISH_SECONDS: f32 = 0.7;

/// Who is choosing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pickers {
    /// Two players, each for themselves.
    Two([Device; 2]),
    /// One player for both sides in turn, which have these labels.
    Both([&'static str; 2]),
    /// One player, whose opponents are not their choice.
    Alone,
}

#[derive(Clone, Copy)]
struct Pick {
    cell: usize,
    is_ready: bool,
    changed_at: f32,
}

/// What happens once the fighters, named by id, are chosen.
type Then = Box<dyn Fn([String; 2], &mut Shell) -> Go>;

pub(crate) struct Select {
    title: &'static str,
    pickers: Pickers,
    picks: [Pick; 2],
    /// The side whose cursor the grid scrolls after.
    followed: usize,
    then: Then,
}

impl Select {
    /// `then` should push its screen: this one waits below, for [`Answer::ChangeFighters`].
    pub(crate) fn new(
        title: &'static str,
        pickers: Pickers,
        shell: &Shell,
        then: impl Fn([String; 2], &mut Shell) -> Go + 'static,
    ) -> Select {
        let roster = shell.assets.roster();
        let favourite = shell
            .assets
            .place_of(shell.settings.play.fighter.as_deref().unwrap_or(""))
            .unwrap_or(0);
        let picks = [favourite, wrap(favourite, 1, roster.len())].map(|cell| Pick {
            cell,
            is_ready: false,
            changed_at: shell.ui.time,
        });
        Select { title, pickers, picks, followed: 0, then: Box::new(then) }
    }

    fn sides(&self) -> usize {
        if matches!(self.pickers, Pickers::Alone) { 1 } else { 2 }
    }

    fn grid(&self, shell: &Shell) -> Grid {
        Grid::new(GRID, shell.assets.roster().len() + 1, self.picks[self.followed].cell)
    }

    fn first_unready(&self) -> Option<usize> {
        self.picks[..self.sides()].iter().position(|pick| !pick.is_ready)
    }

    /// The side that `device` speaks for, when it takes the step `nav`.
    fn side_of(&self, device: Device, nav: Nav) -> Option<usize> {
        let Pickers::Two(devices) = self.pickers else { return self.first_unready() };
        let own = devices.iter().position(|&seated| seated == device);
        // Enter belongs to both halves of a shared keyboard.
        let is_shared = nav == Nav::Confirm && devices.iter().all(|d| matches!(d, Device::Keys(_)));
        match own {
            Some(side) if !self.picks[side].is_ready => Some(side),
            Some(_) if !is_shared => None,
            _ => self.first_unready(),
        }
    }

    fn point(&mut self, side: usize, cell: usize, shell: &mut Shell) {
        if cell != self.picks[side].cell {
            self.picks[side] = Pick { cell, is_ready: false, changed_at: shell.ui.time };
            self.followed = side;
            shell.ui.play(Sound::Move);
        }
    }

    fn choose(&mut self, side: usize, shell: &mut Shell) {
        let count = shell.assets.roster().len();
        let cell = Some(self.picks[side].cell).filter(|&cell| cell < count);
        let cell = cell.unwrap_or_else(|| fastrand::usize(..count));
        self.picks[side] = Pick { cell, is_ready: true, changed_at: shell.ui.time };
        self.followed = self.first_unready().unwrap_or(side);
        shell.ui.play(Sound::Accept);
    }

    /// Takes back the player's own choice, or else the latest; with none made, leaves.
    fn back(&mut self, device: Device, shell: &mut Shell) -> Go {
        shell.ui.play(Sound::Back);
        let is_own =
            |side: usize| matches!(self.pickers, Pickers::Two(seated) if seated[side] == device);
        let ready = (0..2).filter(|&side| self.picks[side].is_ready);
        let Some(side) = ready.max_by_key(|&side| is_own(side)) else { return Go::BACK };
        self.picks[side].is_ready = false;
        Go::Stay
    }

    fn labels(&self) -> [&'static str; 2] {
        if let Pickers::Both(labels) = self.pickers { labels } else { ["P1", "P2"] }
    }
}

impl Screen for Select {
    fn name(&self) -> String {
        "Character select".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let (grid, count) = (self.grid(shell), shell.assets.roster().len() + 1);
        match *event {
            Event::Nav(Nav::Back, device) => return self.back(device, shell),
            Event::Nav(Nav::Extra, device) => {
                let devices = if let Pickers::Two(seated) = self.pickers {
                    seated.into()
                } else {
                    vec![device]
                };
                return Go::push(ButtonCheck::new(devices));
            }
            Event::Nav(nav, device) => {
                let Some(side) = self.side_of(device, nav) else { return Go::Stay };
                let cell = self.picks[side].cell;
                match nav {
                    Nav::Left => self.point(side, wrap(cell, -1, count), shell),
                    Nav::Right => self.point(side, wrap(cell, 1, count), shell),
                    Nav::Up => {
                        self.point(side, cell.checked_sub(grid.columns).unwrap_or(cell), shell)
                    }
                    Nav::Down => self.point(side, (cell + grid.columns).min(count - 1), shell),
                    _ => self.choose(side, shell),
                }
            }
            Event::Wheel(turn) => {
                if let Some(side) = self.first_unready() {
                    self.point(
                        side,
                        wrap(self.picks[side].cell, -turn.signum() as i32, count),
                        shell,
                    );
                }
            }
            Event::Hover(at) | Event::Click(at) => {
                if let (Some(side), Some(cell)) = (self.first_unready(), grid.cell_at(at)) {
                    self.point(side, cell, shell);
                    if matches!(event, Event::Click(_)) {
                        self.choose(side, shell);
                    }
                }
            }
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        shell.menu_music();
        let is_settled =
            self.picks.iter().all(|pick| shell.ui.time - pick.changed_at > FLOURISH_SECONDS);
        if self.first_unready().is_some() || !is_settled {
            return Go::Stay;
        }
        let roster = shell.assets.roster();
        let fighters = self.picks.map(|pick| roster[pick.cell % roster.len()].id.clone());
        shell.settings.play.fighter = Some(fighters[0].clone());
        self.picks.iter_mut().for_each(|pick| pick.is_ready = false);
        (self.then)(fighters, shell)
    }

    fn resume(&mut self, answer: Answer, _shell: &mut Shell) -> Go {
        if answer == Answer::Leave { Go::Title } else { Go::Stay }
    }

    fn reload(&mut self, shell: &mut Shell) {
        self.picks
            .iter_mut()
            .for_each(|pick| pick.cell = pick.cell.min(shell.assets.roster().len()));
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let (ui, labels) = (&shell.ui, self.labels());
        let is_shown = |side: usize| match self.pickers {
            Pickers::Two(_) => true,
            Pickers::Both(_) => side == 0 || self.picks[0].is_ready,
            Pickers::Alone => side == 0,
        };
        backdrop::sky(canvas, ui);
        for side in Side::BOTH.into_iter().take(self.sides()) {
            let (index, pick) = (side.index(), self.picks[side.index()]);
            let player = match self.pickers {
                Pickers::Two(devices) => {
                    format!("{}  {}", labels[index], shell.devices.name(devices[index]))
                }
                _ => labels[index].into(),
            };
            let showcase = Showcase {
                side,
                player: &player,
                fighter: shell.assets.roster().get(pick.cell).map(|fighter| &**fighter),
                is_mirror: self.picks[0].cell == self.picks[1].cell,
                age: ui.time - pick.changed_at,
                badge: pick.is_ready.then_some("READY"),
            };
            showcase.draw(canvas, shell);
        }
        let is_second_pick = matches!(self.pickers, Pickers::Both(_)) && self.picks[0].is_ready;
        let task = if is_second_pick { "Choose your opponent" } else { "Choose your fighter" };
        backdrop::heading(canvas, ui, self.title, task);
        ui::page(canvas, |canvas| {
            let size = 104.0 + 4.0 * ui.pulse() + 120.0 * (1.0 - ui.entrance(2));
            canvas.text("VS", vec2(PAGE.w / 2.0, 196.0), DISPLAY.size(size).align(Align::Center));
            let cursors =
                [0, 1].map(|side| is_shown(side).then_some((self.picks[side].cell, labels[side])));
            self.grid(shell).draw(canvas, cursors, shell);
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        vec![
            shell.pair_hint([Nav::Left, Nav::Right], "Move"),
            shell.hint(Nav::Confirm, "Choose"),
            shell.hint(Nav::Extra, "Button check"),
            shell.hint(Nav::Back, "Back"),
        ]
    }
}
