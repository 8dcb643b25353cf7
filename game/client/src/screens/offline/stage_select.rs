//! Stage select, with the match's options beside it.

use hindsight_art::{Canvas, Quality, Rect, vec2};
use hindsight_play::Level;
use hindsight_sim::Side;

use super::{Fight, LocalSetup, Player, level_name};
use crate::assets::{Mood, Posed};
use crate::input::{Event, Nav};
use crate::screen::{Go, Screen};
use crate::screens::match_options::{self, Rule};
use crate::shell::Shell;
use crate::ui::theme::*;
use crate::ui::{self, Did, Hint, Menu, Row, Sound, backdrop, cycle, ease_out};

const PREVIEW: Rect = Rect::new(520.0, 116.0, 712.0, 400.0);
const THUMBNAILS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Stage,
    Level,
    Side,
    Rule(Rule),
    Fight,
}

pub(crate) struct StageSelect {
    setup: LocalSetup,
    menu: Menu,
    changed_at: f32,
}

impl StageSelect {
    pub(crate) fn new(setup: LocalSetup) -> StageSelect {
        StageSelect {
            setup,
            menu: Menu::new(Rect::new(54.0, 116.0, 430.0, 420.0), 56.0),
            changed_at: 0.0,
        }
    }

    fn rows(&self, shell: &Shell) -> Vec<Row<Id>> {
        let stage = shell.assets.stage_name(&self.setup.chosen.stage);
        let mut rows = vec![
            Row::choice(Id::Stage, "Stage", stage)
                .help("Stages differ only in how they look and sound."),
        ];
        if let Some((side, level)) = self.setup.cpu() {
            let about = "Hard blocks, punishes and combos. Masher presses anything.";
            rows.push(Row::choice(Id::Level, "CPU level", level_name(level)).help(about));
            let yours = ["Right", "Left"][side.index()];
            rows.push(
                Row::choice(Id::Side, "Your side", yours).help("Where you start each round."),
            );
        }
        rows.extend(match_options::rows(self.setup.chosen.options, Id::Rule));
        rows.push(Row::button(Id::Fight, "FIGHT!"));
        rows
    }

    /// The stages in sight, which include the chosen one, and where each is drawn.
    fn thumbnails(&self, shell: &Shell) -> impl Iterator<Item = (String, Rect)> + use<> {
        let stages = shell.assets.stages();
        let chosen = stages.iter().position(|id| *id == self.setup.chosen.stage).unwrap_or(0);
        let pitch = (PREVIEW.w + 12.0) / THUMBNAILS as f32;
        let area = move |place: usize| {
            Rect::new(PREVIEW.x + place as f32 * pitch, PREVIEW.bottom() + 14.0, pitch - 12.0, 92.0)
        };
        let in_sight =
            stages.into_iter().skip((chosen + 1).saturating_sub(THUMBNAILS)).take(THUMBNAILS);
        in_sight.enumerate().map(move |(place, id)| (id, area(place)))
    }

    fn set_stage(&mut self, stage: String, shell: &Shell) {
        (self.setup.chosen.stage, self.changed_at) = (stage, shell.ui.time);
    }

    fn draw_preview(&self, canvas: &mut Canvas, shell: &Shell) {
        canvas.viewport(PREVIEW, |canvas| {
            shell.assets.draw_stage(
                canvas,
                &self.setup.chosen.stage,
                shell.ui.time,
                shell.quality(),
            );
            for side in Side::BOTH {
                let fighter =
                    shell.assets.fighter_or_first(&self.setup.chosen.fighters[side.index()]);
                let is_mirror = self.setup.chosen.fighters[0] == self.setup.chosen.fighters[1];
                let posed =
                    Posed { fighter, side, is_mirror, mood: Mood::Idle, seconds: shell.ui.time };
                let feet = vec2(canvas.width() / 2.0 + [-260.0, 260.0][side.index()], 650.0);
                shell.assets.draw_fighter(canvas, &posed, feet, 360.0);
            }
        });
        let shown = ease_out((shell.ui.time - self.changed_at) / 0.3);
        canvas.tile(PREVIEW, INK.fade(1.0 - shown));
        canvas.frame(PREVIEW.inset(-3.0), 0.0, 3.0, PAPER);
        let name = shell.assets.stage_name(&self.setup.chosen.stage).to_uppercase();
        ui::slide(canvas, shown, 80.0, |canvas| {
            canvas.text(
                &name,
                PREVIEW.min() + vec2(26.0, 44.0),
                DISPLAY.size(44.0).fit(PREVIEW.w - 52.0),
            );
        });
        for (id, area) in self.thumbnails(shell) {
            canvas.viewport(area, |canvas| shell.assets.draw_stage(canvas, &id, 0.0, Quality::Low));
            let color = if id == self.setup.chosen.stage {
                GOLD.mix(PAPER, 0.6 * shell.ui.pulse())
            } else {
                INK
            };
            canvas.frame(area.inset(-3.0), 0.0, 4.0, color);
        }
    }
}

impl Screen for StageSelect {
    fn name(&self) -> String {
        "Stage select".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        if let Event::Click(at) = *event
            && let Some((id, _)) = self.thumbnails(shell).find(|(_, area)| area.contains(at))
        {
            shell.ui.play(Sound::Move);
            self.set_stage(id, shell);
        }
        let did = match event {
            Event::Nav(Nav::Confirm, _) => Some(Did::Press(Id::Fight)),
            _ => self.menu.handle(event, &self.rows(shell), &mut shell.ui),
        };
        match (did, self.setup.cpu()) {
            (Some(Did::Back), _) => return Go::BACK,
            (Some(Did::Press(_)), _) => return Go::replace(Fight::new(self.setup.clone(), shell)),
            (Some(Did::Step(Id::Stage, step)), _) => {
                self.set_stage(cycle(&shell.assets.stages(), &self.setup.chosen.stage, step), shell)
            }
            (Some(Did::Step(Id::Level, step)), Some((side, level))) => {
                shell.cpu_level = cycle(&Level::ALL, &level, step);
                self.setup.players[side.index()] = Player::Cpu(shell.cpu_level);
            }
            (Some(Did::Step(Id::Side, _)), _) => {
                self.setup.players.reverse();
                self.setup.chosen.fighters.reverse();
            }
            (Some(Did::Step(Id::Rule(rule), step)), _) => {
                self.setup.chosen.options = match_options::step(
                    self.setup.chosen.options,
                    rule,
                    step,
                    &mut shell.settings.play,
                );
            }
            _ => {}
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let rows = self.rows(shell);
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(canvas, &shell.ui, "Stage", "Choose where, and by what rules");
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &rows, &shell.ui);
            self.menu.draw_help(canvas, &rows, vec2(54.0, 652.0), 1170.0);
            canvas.placed(vec2(120.0 * (1.0 - shell.ui.entrance(1)), 0.0), 1.0, |canvas| {
                self.draw_preview(canvas, shell)
            });
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        vec![
            shell.pair_hint([Nav::Up, Nav::Down], "Move"),
            shell.pair_hint([Nav::Left, Nav::Right], "Change"),
            shell.hint(Nav::Confirm, "Fight"),
            shell.hint(Nav::Back, "Back"),
        ]
    }
}
