//! Stage select, with the match's options beside it.

use hindsight_art::{Canvas, MenuAnimation, Quality, Rect, vec2};
use hindsight_play::Skill;
use hindsight_sim::Side;

use super::{LocalMatchScreen, LocalSetup, PlayerKind, level_name};
use crate::assets::MenuFighter;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::match_options::{self, Rule};
use crate::ui::shapes::pointer;
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, MenuSound, Row, backdrop, cycle, ease_out};

const PREVIEW: Rect = Rect::new(520.0, 116.0, 712.0, 400.0);
/// The row of small pictures. It scrolls if there are more stages than this.
const THUMBNAILS: Rect = Rect::new(54.0, 536.0, 1178.0, 88.0);
const MAX_THUMBNAILS: usize = 7;
const THUMBNAIL_GAP: f32 = 12.0;
const NAME_HEIGHT: f32 = 20.0;
/// How long the preview takes to fade in after the stage changes.
const FADE_SECONDS: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Stage,
    Level,
    Side,
    Rule(Rule),
    Fight,
}

pub(crate) struct StageSelectScreen {
    setup: LocalSetup,
    menu: Menu,
    changed_at: f32,
}

impl StageSelectScreen {
    pub(crate) fn new(setup: LocalSetup) -> StageSelectScreen {
        StageSelectScreen {
            setup,
            menu: Menu::new(Rect::new(54.0, 116.0, 430.0, 408.0), 58.0),
            changed_at: 0.0,
        }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let stage = context.assets.stage_name(&self.setup.chosen.stage);
        let mut rows = vec![
            Row::choice(Id::Stage, "Stage", stage)
                .help("Stages differ only in how they look and sound."),
        ];
        if let Some((side, level)) = self.setup.cpu() {
            let about = "Beginner is for a first match. Hard blocks, punishes and combos. Masher presses anything.";
            rows.push(Row::choice(Id::Level, "CPU level", level_name(level)).help(about));
            // `side` is the CPU's, so the player has the other.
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
    fn thumbnails(&self, context: &Context) -> impl Iterator<Item = (String, Rect)> + use<> {
        let stages = context.assets.stages();
        let chosen = stages.iter().position(|id| *id == self.setup.chosen.stage).unwrap_or(0);
        let pitch = (THUMBNAILS.w + THUMBNAIL_GAP) / MAX_THUMBNAILS as f32;
        let area = move |index: usize| Rect {
            x: THUMBNAILS.x + index as f32 * pitch,
            w: pitch - THUMBNAIL_GAP,
            ..THUMBNAILS
        };
        let last_start = stages.len().saturating_sub(MAX_THUMBNAILS);
        let start = chosen.saturating_sub(MAX_THUMBNAILS / 2).min(last_start);
        let visible = stages.into_iter().skip(start).take(MAX_THUMBNAILS);
        visible.enumerate().map(move |(index, id)| (id, area(index)))
    }

    fn set_stage(&mut self, stage: String, context: &Context) {
        self.setup.chosen.stage = stage;
        self.changed_at = context.ui.time;
    }

    /// Moves the value of the row `id` by `step`.
    fn change(&mut self, id: Id, step: i32, context: &mut Context) {
        match id {
            Id::Stage => {
                let stage = cycle(&context.assets.stages(), &self.setup.chosen.stage, step);
                self.set_stage(stage, context);
            }
            Id::Level => {
                if let Some((side, level)) = self.setup.cpu() {
                    context.choose_cpu_level(cycle(Skill::ALL, &level, step));
                    self.setup.players[side] = PlayerKind::Cpu(context.cpu_level);
                }
            }
            Id::Side => {
                self.setup.players.reverse();
                self.setup.chosen.fighters.reverse();
                self.setup.chosen.palettes.reverse();
            }
            Id::Rule(rule) => {
                let options = &mut self.setup.chosen.options;
                *options = match_options::step(*options, rule, step, &mut context.settings.play);
            }
            Id::Fight => {}
        }
    }

    fn draw_preview(&self, canvas: &mut Canvas, context: &Context) {
        canvas.viewport(PREVIEW, |canvas| {
            context.assets.draw_stage(
                canvas,
                &self.setup.chosen.stage,
                context.ui.time,
                context.quality(),
            );
            for side in Side::BOTH {
                let fighter =
                    context.assets.fighter_or_first(&self.setup.chosen.fighters[side.index()]);
                let menu_fighter = MenuFighter {
                    fighter,
                    side,
                    palette: self.setup.chosen.worn_palettes()[side],
                    animation: MenuAnimation::Idle,
                    seconds: context.ui.time,
                };
                let feet = vec2(canvas.width() / 2.0 + [-260.0, 260.0][side.index()], 650.0);
                context.assets.draw_fighter(canvas, &menu_fighter, feet, 360.0);
            }
        });
        let shown = ease_out((context.ui.time - self.changed_at) / FADE_SECONDS);
        canvas.tile(PREVIEW, INK.fade(1.0 - shown));
        canvas.border(PREVIEW.inset(-3.0), 0.0, 3.0, PAPER);
        let name = context.assets.stage_name(&self.setup.chosen.stage).to_uppercase();
        ui::slide(canvas, shown, 80.0, |canvas| {
            canvas.text(
                &name,
                PREVIEW.min() + vec2(26.0, 44.0),
                DISPLAY.size(44.0).fit(PREVIEW.w - 52.0),
            );
        });
    }

    fn draw_thumbnails(&self, canvas: &mut Canvas, context: &Context) {
        let shown: Vec<(String, Rect)> = self.thumbnails(context).collect();
        for &(ref id, area) in &shown {
            canvas
                .viewport(area, |canvas| context.assets.draw_stage(canvas, id, 0.0, Quality::Low));
            let is_chosen = *id == self.setup.chosen.stage;
            let [plate_color, ink] = if is_chosen { [GOLD, INK] } else { [INK.fade(0.85), PAPER] };
            let plate = Rect { y: area.bottom() - NAME_HEIGHT, h: NAME_HEIGHT, ..area };
            canvas.tile(plate, plate_color);
            let style = CENTERED.size(14.0).color(ink).fit(plate.w - 8.0);
            canvas.text(&context.assets.stage_name(id), plate.center(), style);
            let border = if is_chosen { GOLD.mix(PAPER, 0.6 * context.ui.pulse()) } else { INK };
            canvas.border(area.inset(-3.0), 0.0, 4.0, border);
        }
        let all = context.assets.stages();
        for (way, end, last_shown) in
            [(-1.0, all.first(), shown.first()), (1.0, all.last(), shown.last())]
        {
            if end != last_shown.map(|(id, _)| id) {
                let at = THUMBNAILS.center() + vec2(way * (THUMBNAILS.w / 2.0 + 18.0), 0.0);
                pointer(canvas, at, vec2(way * 9.0, 0.0), GOLD);
            }
        }
    }
}

impl Screen for StageSelectScreen {
    fn name(&self) -> String {
        "Stage select".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if let UiEvent::Click(at) = *event
            && let Some((id, _)) = self.thumbnails(context).find(|(_, area)| area.contains(at))
        {
            context.ui.play(MenuSound::Move);
            self.set_stage(id, context);
        }
        // Confirming starts the match from any row.
        let action = match event {
            UiEvent::Nav(Nav::Confirm, _) => Some(MenuAction::Press(Id::Fight)),
            _ => self.menu.handle(event, &self.rows(context), &mut context.ui),
        };
        match action {
            Some(MenuAction::Back) => return Transition::POP,
            Some(MenuAction::Press(_)) => {
                return Transition::replace(LocalMatchScreen::new(self.setup.clone(), context));
            }
            Some(MenuAction::Step(id, step)) => self.change(id, step, context),
            Some(MenuAction::Slide(..)) | None => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = self.rows(context);
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "Stage", "Choose where, and by what rules");
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &rows, &context.ui);
            self.menu.draw_help(canvas, &rows, vec2(54.0, 652.0), 1170.0);
            canvas.placed(vec2(120.0 * (1.0 - context.ui.entrance(1)), 0.0), 1.0, |canvas| {
                self.draw_preview(canvas, context);
                self.draw_thumbnails(canvas, context);
            });
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.move_hint(),
            context.pair_hint([Nav::Left, Nav::Right], "Change"),
            context.hint(Nav::Confirm, "Fight"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}
