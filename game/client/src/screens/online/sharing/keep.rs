//! Lists the fighters that a connection has brought, and installs those that the player wants to keep.

use hindsight_art::{Canvas, Paint, Rect, vec2};
use hindsight_sim::Facing;

use super::quiet_wait::QuietWait;
use crate::context::{Context, Received};
use crate::input::UiEvent;
use crate::screen::{Screen, Transition};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, Row, backdrop};

const AREA: Rect = Rect::new(210.0, 116.0, 860.0, 440.0);
const TEXT: Rect = Rect::new(250.0, 200.0, 780.0, 54.0);
const PITCH: f32 = 46.0;
const MENU: Rect = Rect::new(250.0, 280.0, 560.0, 4.0 * PITCH);
const PORTRAIT: Rect = Rect::new(850.0, 280.0, 180.0, 180.0);
const HELP: Rect = Rect::new(250.0, 486.0, 780.0, 50.0);

pub(crate) struct KeepScreen {
    /// Whether the connection has ended, so that what is not kept now is gone.
    is_last_chance: bool,
    menu: Menu,
    wait: QuietWait,
}

impl KeepScreen {
    pub(super) fn new(context: &Context) -> KeepScreen {
        let mut menu = Menu::new(MENU, PITCH);
        let newest = context.received.iter().rposition(|received| received.kept_as.is_none());
        menu.select(newest.unwrap_or(0));
        KeepScreen { is_last_chance: false, menu, wait: QuietWait::default() }
    }

    /// Call it once a connection's fighters are no longer needed. It asks about those that have not
    /// been kept, if there are any.
    pub(crate) fn last_chance(context: &mut Context) -> Option<KeepScreen> {
        context.received.retain(|received| received.kept_as.is_none());
        if context.received.is_empty() {
            return None;
        }
        // A press that was meant for the screen before must install nothing.
        let mut menu = Menu::new(MENU, PITCH);
        menu.select(context.received.len());
        Some(KeepScreen { is_last_chance: true, menu, wait: QuietWait::start(&context.ui) })
    }

    /// Each fighter's row has its index in [`Context::received`], and the last row has none.
    fn rows(&self, context: &Context) -> Vec<Row<Option<usize>>> {
        let fighters = context.received.iter().enumerate();
        let mut rows: Vec<_> = fighters.map(|(index, received)| row(index, received)).collect();
        rows.push(match context.unkept_fighters().count() {
            0 => Row::button(None, "DONE"),
            _ if self.is_last_chance => {
                let has_kept = context.received.iter().any(|received| received.kept_as.is_some());
                Row::button(None, if has_kept { "KEEP NO MORE" } else { "DO NOT KEEP" })
                    .help("What you do not keep is gone. Its owner can send it again.")
            }
            _ => Row::button(None, "NOT NOW").help("You are asked again when the connection ends."),
        });
        rows
    }
}

fn row(index: usize, received: &Received) -> Row<Option<usize>> {
    let Received { fighter, kept_as, .. } = received;
    let (name, from) = (&fighter.name, &fighter.from);
    let (verb, help) = match kept_as {
        Some(id) => (
            "Kept",
            format!("Installed as `{id}`. It is on character select once you have left this game."),
        ),
        None if fighter.is_another_version => (
            "Keep",
            format!("{from}'s version is installed under another name. Yours stays as it is."),
        ),
        None => {
            ("Keep", format!("Install {from}'s fighter for good, to play it offline and online."))
        }
    };
    Row::button(Some(index), format!("{verb} {name}, from {from}"))
        .ticked(kept_as.is_some())
        .help(help)
}

impl Screen for KeepScreen {
    fn name(&self) -> String {
        "Keep a fighter?".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if !self.wait.accepts(event, &context.ui) {
            return Transition::Stay;
        }
        match self.menu.handle(event, &self.rows(context), &mut context.ui) {
            Some(MenuAction::Press(Some(index))) => context.keep_received(index),
            Some(_) => {
                if self.is_last_chance {
                    context.received.clear();
                }
                return Transition::POP;
            }
            None => {}
        }
        Transition::Stay
    }

    fn freezes_data(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        let rows = self.rows(context);
        let text = if self.is_last_chance {
            "The connection has ended, so this is your last chance to keep what you were sent. \
             Keeping a fighter installs it, and replaces nothing of yours."
        } else {
            "What you were sent lasts only for this connection. Keeping a fighter installs it, and \
             replaces nothing of yours."
        };
        backdrop::dim(canvas, ui);
        ui::page(canvas, |canvas| {
            ui::slide(canvas, ui.entrance(0), 60.0, |canvas| {
                panel(canvas, AREA, RED);
                canvas.text("KEEP A FIGHTER?", vec2(TEXT.x, AREA.y + 48.0), DIALOG_TITLE);
                paragraph(canvas, text, TEXT, BODY.color(PAPER), TEXT.h / 2.0);
                if let Some(shown) =
                    context.received.get(self.menu.cursor()).or(context.received.last())
                {
                    canvas.rect(
                        PORTRAIT,
                        Paint::vertical(PORTRAIT.y, SURFACE, PORTRAIT.bottom(), DUSK),
                    );
                    shown.art.model(&shown.fighter.local_id, 0).portrait(
                        canvas,
                        PORTRAIT,
                        Facing::Left,
                    );
                    canvas.border(PORTRAIT, 0.0, 2.0, EDGE);
                }
                let help = rows.get(self.menu.cursor()).map_or("", Row::help_text);
                paragraph(canvas, help, HELP, BODY.size(17.0), HELP.h / 2.0);
            });
            self.menu.draw(canvas, &rows, ui);
        });
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
