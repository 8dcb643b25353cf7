//! Arcade: the ladder between matches, and the champion at its top.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_play::{Ladder, Level};
use hindsight_sim::Side;

use super::{Fight, LocalSetup, Player, level_name};
use crate::input::{Event, Seat};
use crate::screen::{Answer, Go, Screen};
use crate::screens::Dialog;
use crate::screens::roster::{Showcase, draw_cell};
use crate::shell::Shell;
use crate::ui::shapes::{diamond, highlight, slab};
use crate::ui::theme::*;
use crate::ui::{self, Did, Menu, PAGE, Row, backdrop, cycle};

const DIFFICULTIES: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];
const RUNG_PITCH: f32 = 82.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Fight,
    Difficulty,
    Leave,
}

pub(super) struct Arcade {
    fighter: String,
    difficulty: Level,
    seed: u64,
    ladder: Ladder,
    menu: Menu,
}

impl Arcade {
    pub(super) fn new(fighter: String, shell: &Shell) -> Arcade {
        let (difficulty, seed) = (cycle(&DIFFICULTIES, &shell.cpu_level, 0), fastrand::u64(..));
        let ladder = Ladder::new(shell.assets.library(), &fighter, difficulty, seed);
        let menu = Menu::new(Rect::new(440.0, 534.0, 340.0, 138.0), 46.0).leaning();
        Arcade { fighter, difficulty, seed, ladder, menu }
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
                .enabled(self.ladder.climbed() == 0),
            Row::button(Id::Leave, "GIVE UP"),
        ]
    }

    fn fight(&self, shell: &mut Shell) -> Go {
        let Some(rung) = self.ladder.current() else { return Go::Stay };
        let players = [Player::Human(Seat::Any), Player::Cpu(rung.level)];
        let setup = LocalSetup::new([self.fighter.clone(), rung.opponent.clone()], players, shell);
        Go::push(Fight::new(setup, shell).on_ladder())
    }

    fn draw_rung(&self, canvas: &mut Canvas, rung: usize, shell: &Shell) {
        let y = 436.0 - rung as f32 * RUNG_PITCH;
        let area = Rect::new(490.0 + (PAGE.h / 2.0 - y - 36.0) * LEAN, y, 300.0, 72.0);
        let (is_next, is_beaten) = (rung == self.ladder.climbed(), rung < self.ladder.climbed());
        let fighter = shell.assets.fighter_or_first(&self.ladder.rungs()[rung].opponent);
        if is_next {
            highlight(canvas, area)
        } else {
            slab(canvas, area, if is_beaten { INK } else { SLAB })
        };
        draw_cell(
            canvas,
            Rect::new(area.x + 18.0, y + 4.0, 64.0, 64.0),
            Some(fighter),
            is_next.then_some(1),
            shell,
        );
        let [strong, weak] = if is_next { [INK; 2] } else { [PAPER, MUTED] };
        let name = if rung + 1 == self.ladder.rungs().len() {
            "FINAL".into()
        } else {
            format!("STAGE {}", rung + 1)
        };
        canvas.text(&name, vec2(area.x + 100.0, y + 25.0), LABEL.size(24.0).color(strong));
        let note =
            if is_beaten { "Beaten".into() } else { level_name(self.ladder.rungs()[rung].level) };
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

    fn draw_champion(&self, canvas: &mut Canvas, shell: &Shell) {
        for index in 0..60 {
            let (lane, speed) = ((index * 37 % 60) as f32 / 60.0, 90.0 + (index * 53 % 70) as f32);
            let y = (shell.ui.age * speed + index as f32 * 97.0) % PAGE.h;
            let at = vec2(lane * canvas.width() + 14.0 * (y / 40.0).sin(), y);
            diamond(canvas, at, 5.0, [SUN, CYAN, RED, PAPER][index % 4]);
        }
        let record = match self.ladder.continues() {
            0 => "without losing a match".into(),
            1 => "with one continue".into(),
            count => format!("with {count} continues"),
        };
        ui::page(canvas, |canvas| {
            let size = 130.0 + 120.0 * (1.0 - shell.ui.entrance(6));
            canvas.text("CHAMPION", vec2(850.0, 270.0), DISPLAY.size(size).align(Align::Center));
            let line = format!("Cleared on {}, {record}", level_name(self.difficulty));
            canvas.text(&line, vec2(830.0, 370.0), HEADING.size(30.0).align(Align::Center));
        });
    }
}

impl Screen for Arcade {
    fn name(&self) -> String {
        if self.is_cleared() {
            "Arcade champion".into()
        } else {
            format!("Arcade, stage {}", self.ladder.climbed() + 1)
        }
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        match self.menu.handle(event, &self.rows(), &mut shell.ui) {
            Some(Did::Press(Id::Fight)) => self.fight(shell),
            Some(Did::Step(_, step)) => {
                self.difficulty = cycle(&DIFFICULTIES, &self.difficulty, step);
                self.ladder =
                    Ladder::new(shell.assets.library(), &self.fighter, self.difficulty, self.seed);
                shell.cpu_level = self.difficulty;
                Go::Stay
            }
            Some(_) if self.is_cleared() => Go::Title,
            Some(_) if self.ladder.climbed() == 0 => Go::BACK,
            Some(_) => Go::push(Dialog::question(
                "Give up?",
                "You will start from the bottom next time.",
                "Stay",
                "Give up",
            )),
            None => Go::Stay,
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        shell.menu_music();
        Go::Stay
    }

    fn resume(&mut self, answer: Answer, shell: &mut Shell) -> Go {
        match answer {
            Answer::Next => self.ladder.record(true),
            Answer::Again => {
                self.ladder.record(false);
                return self.fight(shell);
            }
            Answer::Yes | Answer::Leave => return Go::Title,
            _ => {}
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let (ladder, ui) = (&self.ladder, &shell.ui);
        backdrop::sky(canvas, ui);
        let ids = [Some(&self.fighter), ladder.current().map(|rung| &rung.opponent)];
        for side in Side::BOTH {
            let Some(id) = ids[side] else { continue };
            let showcase = Showcase {
                side,
                player: ["YOU", "NEXT OPPONENT"][side],
                fighter: Some(shell.assets.fighter_or_first(id)),
                is_mirror: ids[0] == ids[1],
                age: ui.age,
                badge: self.is_cleared().then_some("WINNER"),
            };
            showcase.draw(canvas, shell);
        }
        backdrop::heading(canvas, ui, "Arcade", "");
        if self.is_cleared() {
            self.draw_champion(canvas, shell);
        }
        ui::page(canvas, |canvas| {
            for rung in (0..ladder.rungs().len()).filter(|_| !self.is_cleared()) {
                ui::slide(canvas, ui.entrance(2 * rung), 80.0, |canvas| {
                    self.draw_rung(canvas, rung, shell)
                });
            }
            self.menu.draw(canvas, &self.rows(), ui);
        });
    }
}
