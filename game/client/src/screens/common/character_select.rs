//! Character select, for one player or two.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_sim::Side;

use super::fighter_panel::FighterPanel;
use super::roster::RosterGrid;
use crate::context::Context;
use crate::input::{Device, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::ButtonCheckScreen;
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, PAGE, backdrop, wrap};

const GRID: Rect = Rect::new(448.0, 270.0, 384.0, 372.0);
/// The chosen fighters play their win animations for this long before the screen moves on.
const READY_POSE_SECONDS: f32 = 0.7;

/// Who is choosing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SelectMode {
    /// Two players, each for themselves.
    TwoPlayers([Device; 2]),
    /// One player for both sides in turn, which have these labels.
    BothSides([&'static str; 2]),
    /// One player, whose opponents are not their choice.
    OneSide,
}

/// One side's cursor.
#[derive(Clone, Copy)]
struct Selection {
    /// An index into the roster. One past its end is the random choice.
    cell: usize,
    is_ready: bool,
    /// The time at which the cursor last moved, or the choice was confirmed.
    changed_at: f32,
}

/// What happens once the fighters, named by id, are chosen.
type OnChosen = Box<dyn Fn([String; 2], &mut Context) -> Transition>;

pub(crate) struct CharacterSelectScreen {
    title: &'static str,
    select_mode: SelectMode,
    selections: [Selection; 2],
    /// The side whose cursor the grid keeps in view.
    followed: usize,
    on_chosen: OnChosen,
}

impl CharacterSelectScreen {
    /// `on_chosen` should push its screen: this one waits below, for [`Answer::ChangeFighters`].
    pub(crate) fn new(
        title: &'static str,
        select_mode: SelectMode,
        context: &Context,
        on_chosen: impl Fn([String; 2], &mut Context) -> Transition + 'static,
    ) -> CharacterSelectScreen {
        let roster = context.assets.roster();
        let favourite = context.assets.roster_index(context.favourite()).unwrap_or(0);
        let selections = [favourite, wrap(favourite, 1, roster.len())].map(|cell| Selection {
            cell,
            is_ready: false,
            changed_at: context.ui.time,
        });
        CharacterSelectScreen {
            title,
            select_mode,
            selections,
            followed: 0,
            on_chosen: Box::new(on_chosen),
        }
    }

    /// How many fighters are being chosen.
    fn sides(&self) -> usize {
        if matches!(self.select_mode, SelectMode::OneSide) { 1 } else { 2 }
    }

    fn grid(&self, context: &Context) -> RosterGrid {
        RosterGrid::new(GRID, cell_count(context), self.selections[self.followed].cell)
    }

    fn first_unready(&self) -> Option<usize> {
        self.selections[..self.sides()].iter().position(|selection| !selection.is_ready)
    }

    /// The side whose cursor `device` moves with the step `nav`, if any.
    fn side_of(&self, device: Device, nav: Nav) -> Option<usize> {
        let SelectMode::TwoPlayers(devices) = self.select_mode else { return self.first_unready() };
        let own = devices.iter().position(|&other| other == device);
        // Enter belongs to both halves of a shared keyboard.
        let share_keyboard = devices.iter().all(|device| matches!(device, Device::Keys(_)));
        let is_shared = nav == Nav::Confirm && share_keyboard;
        match own {
            Some(side) if !self.selections[side].is_ready => Some(side),
            Some(_) if !is_shared => None,
            _ => self.first_unready(),
        }
    }

    fn move_cursor(&mut self, side: usize, cell: usize, context: &mut Context) {
        if cell != self.selections[side].cell {
            self.selections[side] =
                Selection { cell, is_ready: false, changed_at: context.ui.time };
            self.followed = side;
            context.ui.play(MenuSound::Move);
        }
    }

    fn choose(&mut self, side: usize, context: &mut Context) {
        let count = context.assets.roster().len();
        let mut cell = self.selections[side].cell;
        if cell >= count {
            cell = fastrand::usize(..count);
        }
        self.selections[side] = Selection { cell, is_ready: true, changed_at: context.ui.time };
        self.followed = self.first_unready().unwrap_or(side);
        context.ui.play(MenuSound::Accept);
    }

    /// Takes back the player's own choice, or else the latest; with none made, leaves.
    fn back(&mut self, device: Device, context: &mut Context) -> Transition {
        context.ui.play(MenuSound::Back);
        let is_own = |side: usize| match self.select_mode {
            SelectMode::TwoPlayers(devices) => devices[side] == device,
            _ => false,
        };
        let ready = (0..2).filter(|&side| self.selections[side].is_ready);
        let Some(side) = ready.max_by_key(|&side| is_own(side)) else { return Transition::POP };
        self.selections[side].is_ready = false;
        Transition::Stay
    }

    fn labels(&self) -> [&'static str; 2] {
        if let SelectMode::BothSides(labels) = self.select_mode { labels } else { ["P1", "P2"] }
    }
}

/// A cell for each fighter, and a last one for the random choice.
fn cell_count(context: &Context) -> usize {
    context.assets.roster().len() + 1
}

impl Screen for CharacterSelectScreen {
    fn name(&self) -> String {
        "Character select".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let grid = self.grid(context);
        let count = cell_count(context);
        match *event {
            UiEvent::Nav(Nav::Back, device) => return self.back(device, context),
            UiEvent::Nav(Nav::Extra, device) => {
                let devices = if let SelectMode::TwoPlayers(devices) = self.select_mode {
                    devices.into()
                } else {
                    vec![device]
                };
                return Transition::push(ButtonCheckScreen::new(devices));
            }
            UiEvent::Nav(nav, device) => {
                let Some(side) = self.side_of(device, nav) else { return Transition::Stay };
                let cell = self.selections[side].cell;
                let target = match nav {
                    Nav::Left => wrap(cell, -1, count),
                    Nav::Right => wrap(cell, 1, count),
                    Nav::Up => cell.checked_sub(grid.columns).unwrap_or(cell),
                    Nav::Down => (cell + grid.columns).min(count - 1),
                    _ => {
                        self.choose(side, context);
                        return Transition::Stay;
                    }
                };
                self.move_cursor(side, target, context);
            }
            UiEvent::Wheel(turn) => {
                if let Some(side) = self.first_unready() {
                    let target = wrap(self.selections[side].cell, -turn.signum() as i32, count);
                    self.move_cursor(side, target, context);
                }
            }
            UiEvent::Hover(at) | UiEvent::Click(at) => {
                if let (Some(side), Some(cell)) = (self.first_unready(), grid.cell_at(at)) {
                    self.move_cursor(side, cell, context);
                    if matches!(event, UiEvent::Click(_)) {
                        self.choose(side, context);
                    }
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        let is_settled = self
            .selections
            .iter()
            .all(|selection| context.ui.time - selection.changed_at > READY_POSE_SECONDS);
        if self.first_unready().is_some() || !is_settled {
            return Transition::Stay;
        }
        let roster = context.assets.roster();
        let fighters =
            self.selections.map(|selection| roster[selection.cell % roster.len()].id.clone());
        context.settings.play.fighter = Some(fighters[0].clone());
        for selection in &mut self.selections {
            selection.is_ready = false;
        }
        (self.on_chosen)(fighters, context)
    }

    fn resume(&mut self, answer: Answer, _context: &mut Context) -> Transition {
        if answer == Answer::Leave { Transition::PopToTitle } else { Transition::Stay }
    }

    fn reload(&mut self, context: &mut Context) {
        for selection in &mut self.selections {
            selection.cell = selection.cell.min(context.assets.roster().len());
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        let labels = self.labels();
        let is_shown = |side: usize| match self.select_mode {
            SelectMode::TwoPlayers(_) => true,
            SelectMode::BothSides(_) => side == 0 || self.selections[0].is_ready,
            SelectMode::OneSide => side == 0,
        };
        backdrop::sky(canvas, ui);
        for side in Side::BOTH.into_iter().take(self.sides()) {
            let index = side.index();
            let selection = self.selections[index];
            let player = match self.select_mode {
                SelectMode::TwoPlayers(devices) => {
                    format!("{}  {}", labels[index], context.devices.name(devices[index]))
                }
                _ => labels[index].into(),
            };
            let fighter_panel = FighterPanel {
                side,
                player: &player,
                fighter: context.assets.roster().get(selection.cell).map(AsRef::as_ref),
                is_mirror: self.selections[0].cell == self.selections[1].cell,
                age: ui.time - selection.changed_at,
                badge: selection.is_ready.then_some("READY"),
            };
            fighter_panel.draw(canvas, context);
        }
        let is_second_pick =
            matches!(self.select_mode, SelectMode::BothSides(_)) && self.selections[0].is_ready;
        let task = if is_second_pick { "Choose your opponent" } else { "Choose your fighter" };
        backdrop::heading(canvas, ui, self.title, task);
        ui::page(canvas, |canvas| {
            let size = 104.0 + 4.0 * ui.pulse() + 120.0 * (1.0 - ui.entrance(2));
            canvas.text("VS", vec2(PAGE.w / 2.0, 196.0), DISPLAY.size(size).align(Align::Center));
            let cursors = [0, 1]
                .map(|side| is_shown(side).then_some((self.selections[side].cell, labels[side])));
            self.grid(context).draw(canvas, cursors, context);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.pair_hint([Nav::Left, Nav::Right], "Move"),
            context.hint(Nav::Confirm, "Choose"),
            context.hint(Nav::Extra, "Button check"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}
