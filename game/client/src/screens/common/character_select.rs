//! Character select, for one player or two: each picks a fighter, and then its colours.

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};
use hindsight_sim::Side;

use super::fighter_panel::{ColorChoice, FighterPanel, Unseen, swatches};
use super::picks::{Picks, step_palette};
use super::roster::RosterGrid;
use crate::context::Context;
use crate::input::{Device, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::ButtonCheckScreen;
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, PAGE, backdrop, wrap};

const GRID: Rect = Rect::new(436.0, 250.0, 408.0, 408.0);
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

/// How far a side has got.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Fighter,
    Colors,
    Ready,
}

/// One side's cursor.
#[derive(Clone, Copy)]
struct Selection {
    /// An index into the roster. One past its end is the random choice.
    cell: usize,
    palette: u8,
    step: Step,
    /// The time at which the cursor last moved, or the choice was completed.
    changed_at: f32,
}

/// What happens once the fighters and their colours are chosen.
type OnChosen = Box<dyn Fn(Picks, &mut Context) -> Transition>;

pub(crate) struct CharacterSelectScreen {
    title: &'static str,
    select_mode: SelectMode,
    offers_colors: bool,
    selections: [Selection; 2],
    /// The side whose cursor the grid keeps in view.
    followed: usize,
    /// The side that last became ready.
    last_readied: usize,
    on_chosen: OnChosen,
}

impl CharacterSelectScreen {
    /// `on_chosen` should push its screen: this one waits below, for [`Answer::ChangeFighters`].
    pub(crate) fn new(
        title: &'static str,
        select_mode: SelectMode,
        context: &Context,
        on_chosen: impl Fn(Picks, &mut Context) -> Transition + 'static,
    ) -> CharacterSelectScreen {
        let roster = context.assets.roster();
        let favourite = context.assets.roster_index(context.favourite()).unwrap_or(0);
        let selection = |cell, palette| Selection {
            cell,
            palette,
            step: Step::Fighter,
            changed_at: context.ui.time,
        };
        CharacterSelectScreen {
            title,
            select_mode,
            offers_colors: true,
            selections: [
                selection(favourite, context.favourite_palette),
                selection(wrap(favourite, 1, roster.len()), 0),
            ],
            followed: 0,
            last_readied: 0,
            on_chosen: Box::new(on_chosen),
        }
    }

    /// Starts the second cursor on the fighter at `index` in the roster, if one is given.
    pub(crate) fn with_opponent(mut self, index: Option<usize>) -> CharacterSelectScreen {
        self.selections[1].cell = index.unwrap_or(self.selections[1].cell);
        self
    }

    /// Leaves out the choice of colours.
    pub(crate) fn without_colors(mut self) -> CharacterSelectScreen {
        self.offers_colors = false;
        self.selections[0].palette = 0;
        self
    }

    /// How many fighters are being chosen.
    fn sides(&self) -> usize {
        if matches!(self.select_mode, SelectMode::OneSide) { 1 } else { 2 }
    }

    fn grid(&self, context: &Context) -> RosterGrid {
        RosterGrid::new(GRID, cell_count(context), self.selections[self.followed].cell)
    }

    fn is_ready(&self, side: usize) -> bool {
        self.selections[side].step == Step::Ready
    }

    fn first_unready(&self) -> Option<usize> {
        (0..self.sides()).find(|&side| !self.is_ready(side))
    }

    /// The side whose cursor `device` moves with the step `nav`, if any.
    fn side_of(&self, device: Device, nav: Nav) -> Option<usize> {
        let SelectMode::TwoPlayers(devices) = self.select_mode else { return self.first_unready() };
        let own = devices.iter().position(|&other| other == device);
        // Enter belongs to both halves of a shared keyboard.
        let share_keyboard = devices.iter().all(|device| matches!(device, Device::Keys(_)));
        let is_shared = nav == Nav::Confirm && share_keyboard;
        match own {
            Some(side) if !self.is_ready(side) => Some(side),
            Some(_) if !is_shared => None,
            _ => self.first_unready(),
        }
    }

    /// The palette that `side` cannot have, because the opponent chose the same fighter in it.
    fn taken_palette(&self, side: usize) -> Option<u8> {
        let other = self.selections[1 - side];
        let has_same_fighter =
            other.step != Step::Fighter && other.cell == self.selections[side].cell;
        has_same_fighter.then_some(other.palette)
    }

    /// The palette that `side` wears: the one that it has asked for, unless that is taken.
    fn palette(&self, side: usize) -> u8 {
        let [own, other] = [side, 1 - side].map(|side| self.selections[side]);
        // Until one of them has chosen the fighter, player 2 gives way.
        let gives_way = other.step != Step::Fighter || (side == 1 && own.step == Step::Fighter);
        let clashes = own.cell == other.cell && own.palette == other.palette;
        if clashes && gives_way { step_palette(own.palette, 1, None) } else { own.palette }
    }

    fn move_cursor(&mut self, side: usize, cell: usize, context: &mut Context) {
        if cell != self.selections[side].cell {
            self.selections[side] =
                Selection { cell, palette: 0, step: Step::Fighter, changed_at: context.ui.time };
            self.followed = side;
            context.ui.play(MenuSound::Move);
        }
    }

    fn set_palette(&mut self, side: usize, palette: u8, context: &mut Context) {
        if palette != self.selections[side].palette {
            self.selections[side].palette = palette;
            context.ui.play(MenuSound::Move);
        }
    }

    /// Takes `side` on to its next step.
    fn confirm(&mut self, side: usize, context: &mut Context) {
        let count = context.assets.roster().len();
        if self.selections[side].cell >= count {
            self.selections[side].cell = fastrand::usize(..count);
            self.selections[side].changed_at = context.ui.time;
        }
        self.selections[side].palette = self.palette(side);
        let selection = &mut self.selections[side];
        if selection.step == Step::Fighter && self.offers_colors {
            selection.step = Step::Colors;
        } else {
            selection.step = Step::Ready;
            selection.changed_at = context.ui.time;
            self.last_readied = side;
        }
        self.followed = self.first_unready().unwrap_or(side);
        context.ui.play(MenuSound::Accept);
    }

    /// Takes back the player's own last step, or else the latest; with none made, leaves.
    fn back(&mut self, device: Device, context: &mut Context) -> Transition {
        context.ui.play(MenuSound::Back);
        let is_own = |side: usize| match self.select_mode {
            SelectMode::TwoPlayers(devices) => devices[side] == device,
            _ => false,
        };
        let begun = (0..2).filter(|&side| self.selections[side].step != Step::Fighter);
        let Some(side) = begun.max_by_key(|&side| is_own(side)) else { return Transition::POP };
        self.undo(side);
        Transition::Stay
    }

    /// Takes `side` back by one step.
    fn undo(&mut self, side: usize) {
        let has_colors = self.is_ready(side) && self.offers_colors;
        self.selections[side].step = if has_colors { Step::Colors } else { Step::Fighter };
        self.followed = side;
    }

    /// Moves the cursor of `side` in the direction `nav`: among the fighters, or their colours.
    fn navigate(&mut self, side: usize, nav: Nav, context: &mut Context) {
        let Selection { cell, palette, step, .. } = self.selections[side];
        let way = if matches!(nav, Nav::Left | Nav::Up) { -1 } else { 1 };
        if step == Step::Colors {
            self.set_palette(side, step_palette(palette, way, self.taken_palette(side)), context);
        } else if matches!(nav, Nav::Left | Nav::Right) {
            self.move_cursor(side, wrap(cell, way, cell_count(context)), context);
        } else {
            self.move_cursor(side, self.grid(context).in_next_row(cell, way), context);
        }
    }

    /// Moves the cursor of `side` to what is under the mouse. Returns whether anything is.
    fn point_at(&mut self, side: usize, at: Vec2, is_click: bool, context: &mut Context) -> bool {
        let cell = self.grid(context).cell_at(at);
        let is_on_colors = self.selections[side].step == Step::Colors;
        let swatch = swatches(Side::BOTH[side]).find(|&(palette, area)| {
            area.contains(at) && Some(palette) != self.taken_palette(side)
        });
        match (swatch, cell) {
            (Some((palette, _)), _) if is_on_colors => self.set_palette(side, palette, context),
            // The mouse passes over other fighters on its way to the colours.
            (_, Some(cell)) if is_click || !is_on_colors => self.move_cursor(side, cell, context),
            _ => return false,
        }
        true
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
            UiEvent::Nav(nav, device) => match self.side_of(device, nav) {
                Some(side) if nav == Nav::Confirm => self.confirm(side, context),
                Some(side) => self.navigate(side, nav, context),
                None => {}
            },
            UiEvent::Wheel(turn) => {
                if let Some(side) = self.first_unready() {
                    self.navigate(side, if turn > 0.0 { Nav::Left } else { Nav::Right }, context);
                }
            }
            UiEvent::Hover(at) | UiEvent::Click(at) => {
                let is_click = matches!(event, UiEvent::Click(_));
                if let Some(side) = self.first_unready()
                    && self.point_at(side, at, is_click, context)
                    && is_click
                {
                    self.confirm(side, context);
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
        let palettes = [0, 1].map(|side| self.palette(side));
        context.choose_palette(palettes[0]);
        (self.on_chosen)(Picks { fighters, palettes }, context)
    }

    fn resume(&mut self, answer: Answer, _context: &mut Context) -> Transition {
        match answer {
            Answer::Leave => return Transition::PopToTitle,
            // The player has gone back from the next screen.
            Answer::None => self.undo(self.last_readied),
            _ => {
                for selection in &mut self.selections {
                    selection.step = Step::Fighter;
                }
            }
        }
        Transition::Stay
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
            SelectMode::BothSides(_) => side == 0 || self.is_ready(0),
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
                palette: self.palette(index),
                unseen: Unseen::Random,
                color_choice: (selection.step == Step::Colors)
                    .then(|| ColorChoice { taken: self.taken_palette(index) }),
                age: ui.time - selection.changed_at,
                badge: self.is_ready(index).then_some("READY"),
            };
            fighter_panel.draw(canvas, context);
        }
        let is_second_pick =
            matches!(self.select_mode, SelectMode::BothSides(_)) && self.is_ready(0);
        let task = if is_second_pick { "Choose your opponent" } else { "Choose your fighter" };
        backdrop::heading(canvas, ui, self.title, task);
        ui::page(canvas, |canvas| {
            let size = 104.0 + 4.0 * ui.pulse() + 120.0 * (1.0 - ui.entrance(2));
            canvas.text("VS", vec2(PAGE.w / 2.0, 170.0), DISPLAY.size(size).align(Align::Center));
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
