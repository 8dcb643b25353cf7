//! Arcade: the ladder between matches, and the champion's screen once it is cleared.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_play::{Ladder, MatchSetup, Skill};
use hindsight_sim::Side;

use super::{LocalMatchScreen, LocalSetup, PlayerKind, level_name};
use crate::context::Context;
use crate::input::{InputSource, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::Dialog;
use crate::screens::fighter_panel::FighterPanel;
use crate::screens::roster::draw_cell;
use crate::ui::shapes::{diamond, highlight, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, PAGE, Row, backdrop, cycle};

const DIFFICULTIES: [Skill; 4] = [Skill::Beginner, Skill::Easy, Skill::Normal, Skill::Hard];
/// The distance between two fights on the ladder.
const FIGHT_PITCH: f32 = 82.0;
const CONFETTI_PIECES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Fight,
    Difficulty,
    Leave,
}

pub(super) struct ArcadeScreen {
    fighter: String,
    palette: u8,
    difficulty: Skill,
    seed: u64,
    ladder: Ladder,
    menu: Menu,
}

impl ArcadeScreen {
    pub(super) fn new(fighter: String, palette: u8, context: &Context) -> ArcadeScreen {
        let last_level = context.cpu_level;
        let difficulty =
            if DIFFICULTIES.contains(&last_level) { last_level } else { DIFFICULTIES[0] };
        let seed = fastrand::u64(..);
        let ladder = Ladder::with_skill(context.assets.library(), &fighter, difficulty, seed);
        let menu = Menu::new(Rect::new(440.0, 534.0, 340.0, 138.0), 46.0).leaning();
        ArcadeScreen { fighter, palette, difficulty, seed, ladder, menu }
    }

    fn is_cleared(&self) -> bool {
        self.ladder.current().is_none()
    }

    fn rows(&self) -> Vec<Row<Id>> {
        if self.is_cleared() {
            return vec![Row::button(Id::Leave, "BACK TO THE TITLE")];
        }
        vec![
            Row::button(Id::Fight, "FIGHT!"),
            Row::choice(Id::Difficulty, "Difficulty", level_name(self.difficulty))
                .enabled(self.ladder.wins() == 0),
            Row::button(Id::Leave, "GIVE UP"),
        ]
    }

    fn fight(&self, context: &mut Context) -> Transition {
        let Some(fight) = self.ladder.current() else { return Transition::Stay };
        let skill = self.ladder.skills()[self.ladder.wins()];
        let players = [PlayerKind::Human(InputSource::Any), PlayerKind::Cpu(skill)];
        let setup =
            LocalSetup::new([self.fighter.clone(), fight.opponent.clone()], players, context)
                .with_palettes([self.palette, 0]);
        Transition::push(LocalMatchScreen::new(setup, context).on_ladder())
    }

    /// Asks first, if there are wins to lose.
    fn leave(&self) -> Transition {
        if self.is_cleared() {
            Transition::PopToTitle
        } else if self.ladder.wins() == 0 {
            Transition::POP
        } else {
            let warning = "You will start from the bottom next time.";
            Transition::push(Dialog::question("Give up?", warning, "Stay", "Give up"))
        }
    }

    /// Draws one fight of the ladder. The first is at the bottom.
    fn draw_fight(&self, canvas: &mut Canvas, index: usize, context: &Context) {
        let fight = &self.ladder.fights()[index];
        let y = 436.0 - index as f32 * FIGHT_PITCH;
        let area = Rect::new(490.0 + (PAGE.h / 2.0 - y - 36.0) * LEAN, y, 300.0, 72.0);
        let is_next = index == self.ladder.wins();
        let is_beaten = index < self.ladder.wins();
        let fighter = context.assets.fighter_or_first(&fight.opponent);
        if is_next {
            highlight(canvas, area)
        } else {
            slanted_rect(canvas, area, if is_beaten { INK } else { SURFACE })
        };
        draw_cell(
            canvas,
            Rect::new(area.x + 18.0, y + 4.0, 64.0, 64.0),
            Some((fighter, 0)),
            is_next.then_some(1),
            context,
        );
        let [strong, weak] = if is_next { [INK; 2] } else { [PAPER, MUTED] };
        let name = if index + 1 == self.ladder.fights().len() {
            "FINAL".into()
        } else {
            format!("STAGE {}", index + 1)
        };
        canvas.text(&name, vec2(area.x + 100.0, y + 25.0), LABEL.size(24.0).color(strong));
        let note =
            if is_beaten { "Beaten".into() } else { level_name(self.ladder.skills()[index]) };
        canvas.text(
            &note,
            vec2(area.x + 96.0, y + 52.0),
            SMALL.color(if is_beaten { GREEN } else { weak }),
        );
        diamond(
            canvas,
            vec2(area.right() - 34.0, y + 36.0),
            12.0,
            if is_beaten { GOLD } else { INK.fade(0.5) },
        );
    }

    fn draw_champion(&self, canvas: &mut Canvas, context: &Context) {
        draw_confetti(canvas, context.ui.age);
        let record = match self.ladder.continues() {
            0 => "without losing a match".into(),
            1 => "with one continue".into(),
            count => format!("with {count} continues"),
        };
        ui::page(canvas, |canvas| {
            let size = 130.0 + 120.0 * (1.0 - context.ui.entrance(6));
            canvas.text("CHAMPION", vec2(850.0, 270.0), DISPLAY.size(size).align(Align::Center));
            let line = format!("Cleared on {}, {record}", level_name(self.difficulty));
            canvas.text(&line, vec2(830.0, 370.0), HEADING.size(30.0).align(Align::Center));
        });
    }
}

fn draw_confetti(canvas: &mut Canvas, seconds: f32) {
    for index in 0..CONFETTI_PIECES {
        // The primes spread the pieces' columns, speeds and heights, with no random state to keep.
        let across = (index * 37 % CONFETTI_PIECES) as f32 / CONFETTI_PIECES as f32;
        let speed = 90.0 + (index * 53 % 70) as f32;
        let y = (seconds * speed + index as f32 * 97.0) % PAGE.h;
        let at = vec2(across * canvas.width() + 14.0 * (y / 40.0).sin(), y);
        diamond(canvas, at, 5.0, [SUN, CYAN, RED, PAPER][index % 4]);
    }
}

impl Screen for ArcadeScreen {
    fn name(&self) -> String {
        if self.is_cleared() {
            "Arcade champion".into()
        } else {
            format!("Arcade, stage {}", self.ladder.wins() + 1)
        }
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &self.rows(), &mut context.ui) {
            Some(MenuAction::Press(Id::Fight)) => self.fight(context),
            Some(MenuAction::Step(_, step)) => {
                self.difficulty = cycle(&DIFFICULTIES, &self.difficulty, step);
                self.ladder = Ladder::with_skill(
                    context.assets.library(),
                    &self.fighter,
                    self.difficulty,
                    self.seed,
                );
                context.choose_cpu_level(self.difficulty);
                Transition::Stay
            }
            Some(_) => self.leave(),
            None => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        match answer {
            Answer::NextMatch => self.ladder.record(true),
            Answer::PlayAgain => {
                self.ladder.record(false);
                return self.fight(context);
            }
            Answer::Yes | Answer::Leave => return Transition::PopToTitle,
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        let ids = [Some(&self.fighter), self.ladder.current().map(|fight| &fight.opponent)];
        for side in Side::BOTH {
            let Some(id) = ids[side] else { continue };
            let fighter_panel = FighterPanel {
                side,
                player: ["YOU", "NEXT OPPONENT"][side],
                fighter: Some(context.assets.fighter_or_first(id)),
                palette: MatchSetup::distinct_palettes([self.palette, 0], ids[0] == ids[1])[side],
                color_choice: None,
                age: ui.age,
                badge: self.is_cleared().then_some("WINNER"),
            };
            fighter_panel.draw(canvas, context);
        }
        backdrop::heading(canvas, ui, "Arcade", "");
        if self.is_cleared() {
            self.draw_champion(canvas, context);
        }
        ui::page(canvas, |canvas| {
            if !self.is_cleared() {
                for index in 0..self.ladder.fights().len() {
                    ui::slide(canvas, ui.entrance(2 * index), 80.0, |canvas| {
                        self.draw_fight(canvas, index, context)
                    });
                }
            }
            self.menu.draw(canvas, &self.rows(), ui);
        });
    }
}
