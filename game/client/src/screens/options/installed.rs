//! The list of installed fighters, from which each can be removed.

use hindsight_art::{Canvas, MenuAnimation, Rect, vec2};
use hindsight_data::{InstalledFighter, InstalledStatus};
use hindsight_sim::Side;

use crate::assets::MenuFighter;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::Dialog;
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, Row, backdrop};

const LIST: Rect = Rect::new(70.0, 124.0, 640.0, 522.0);
const ABOUT: Rect = Rect::new(760.0, 124.0, 456.0, 216.0);
/// A broken fighter has no picture, and its error needs the room.
const TROUBLE: Rect = Rect { h: 420.0, ..ABOUT };
const HOW_TO_INSTALL: &str = "A fighter is one file, whose name ends in .hsfighter. To install one, \
    open its file with Hindsight, or drop it on this window.";

pub(crate) struct InstalledScreen {
    menu: Menu,
    /// The fighter whom the player is being asked about.
    to_remove: Option<InstalledFighter>,
}

impl InstalledScreen {
    pub(crate) fn new() -> InstalledScreen {
        InstalledScreen { menu: Menu::new(LIST, 58.0), to_remove: None }
    }

    /// With the cursor on the fighter `id`.
    pub(crate) fn showing(id: &str, context: &Context) -> InstalledScreen {
        let mut screen = InstalledScreen::new();
        let index = context.assets.installed().iter().position(|fighter| fighter.id == id);
        screen.menu.select(index.unwrap_or(0));
        screen
    }

    fn draw_chosen(&self, canvas: &mut Canvas, context: &Context) {
        let installed = context.assets.installed();
        let Some(chosen) = installed.get(self.menu.cursor()).or(installed.last()) else {
            return draw_panel(
                canvas,
                Rect { x: 412.0, y: 230.0, ..ABOUT },
                "None yet",
                HOW_TO_INSTALL,
            );
        };
        if let Some(trouble) = chosen.trouble() {
            let text = format!("It is not on character select: {trouble}.");
            return draw_panel(canvas, TROUBLE, &chosen.name, &text);
        }
        // While a connection is open, a new fighter waits to join the roster.
        let fighter = context.assets.library().fighter(&chosen.id).ok();
        if let Some(fighter) = fighter {
            let menu_fighter = MenuFighter {
                fighter,
                side: Side::P2,
                palette: 0,
                animation: MenuAnimation::Idle,
                seconds: context.ui.time,
            };
            context.assets.draw_fighter(
                canvas,
                &menu_fighter,
                vec2(ABOUT.center().x, 650.0),
                280.0,
            );
        }
        draw_panel(canvas, ABOUT, &chosen.name, fighter.map_or("", |fighter| &fighter.about));
    }
}

fn draw_panel(canvas: &mut Canvas, area: Rect, title: &str, text: &str) {
    panel(canvas, area, GOLD);
    let heading = HEADING.size(28.0).fit(area.w - 56.0);
    canvas.text(&title.to_uppercase(), area.min() + vec2(28.0, 42.0), heading);
    let below = Rect::between(area.min() + vec2(28.0, 72.0), area.max() - vec2(28.0, 10.0));
    paragraph(canvas, text, below, BODY, 27.0);
}

fn rows(context: &Context) -> Vec<Row<usize>> {
    let row = |(index, fighter): (usize, &InstalledFighter)| {
        let remark = match fighter.status {
            InstalledStatus::Ready => &fighter.id,
            InstalledStatus::Hidden => "hidden",
            _ => "broken",
        };
        Row::remark(index, fighter.name.to_uppercase(), remark)
    };
    context.assets.installed().iter().enumerate().map(row).collect()
}

impl Screen for InstalledScreen {
    fn name(&self) -> String {
        "Installed fighters".into()
    }

    fn is_idle(&self) -> bool {
        true
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &rows(context), &mut context.ui) {
            Some(MenuAction::Press(index)) => {
                let fighter = self.to_remove.insert(context.assets.installed()[index].clone());
                let question = format!(
                    "Remove {}? Its file is deleted. Your replays of it will still play.",
                    fighter.name
                );
                Transition::push(Dialog::question("Remove fighter", question, "Keep", "Remove"))
            }
            Some(MenuAction::Back) => Transition::POP,
            _ => Transition::Stay,
        }
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        if let Some(fighter) = self.to_remove.take()
            && answer == Answer::Yes
        {
            context.remove_fighter(&fighter);
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        backdrop::heading(canvas, ui, "Installed fighters", "Open or drop a pack to add one");
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &rows(context), ui);
            ui::slide(canvas, ui.entrance(3), 120.0, |canvas| self.draw_chosen(canvas, context));
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let back = context.hint(Nav::Back, "Back");
        if context.assets.installed().is_empty() {
            return vec![back];
        }
        vec![context.move_hint(), context.hint(Nav::Confirm, "Remove"), back]
    }
}
