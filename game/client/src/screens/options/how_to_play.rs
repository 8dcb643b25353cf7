//! The game on one screen, in the buttons of the device that the player is holding.

use hindsight_art::{Canvas, Rect, vec2};

use crate::context::Context;
use crate::input::{Action, Device, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, backdrop, cycle, icons};

/// A command, what it is called, and what to know about it.
type Lesson = (&'static str, &'static str, &'static str);

const DEFENCE: [Lesson; 5] = [
    ("[4]", "Block", "Hold away from your opponent. This stops jump-ins and overheads."),
    ("[1]", "Block low", "Hold down and away. This stops sweeps and low kicks."),
    ("7 8 9", "Jump", "Over a fireball, or in for an attack. You cannot block in the air."),
    ("66 / 44", "Dash", "Tap twice to close in, or to get away."),
    ("LM", "Break a throw", "Press it just as you are grabbed."),
];

const OFFENCE: [Lesson; 5] = [
    ("L M H", "Strike", "Light is quick, Heavy hurts. Each differs crouching and in the air."),
    ("LM", "Throw", "Up close, it beats a block."),
    ("236M", "Special", "Roll the stick and press. Do it as a strike lands, for a combo."),
    ("S / 6S / 2S", "Easy special", "One button and a direction, for a little less damage."),
    ("236236H", "Super", "Needs a full meter. Pause a match to see every move."),
];

pub(crate) struct HowToPlayScreen {
    device: Device,
}

impl HowToPlayScreen {
    pub(crate) fn new(device: Device) -> HowToPlayScreen {
        HowToPlayScreen { device }
    }

    fn draw_buttons(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        panel(canvas, area, GOLD);
        let name = context.devices.name(self.device).to_uppercase();
        canvas.text(&name, area.min() + vec2(24.0, 34.0), CAPTION.fit(area.w - 48.0));
        for (index, action) in Action::ALL.into_iter().enumerate() {
            let y = area.y + 82.0 + index as f32 * 47.0;
            icons::action(canvas, action, vec2(area.x + 38.0, y), true);
            canvas.text(action.label(), vec2(area.x + 62.0, y), LABEL.size(20.0));
            let glyphs =
                context.devices.action_glyphs(self.device, action, &context.settings.controls);
            icons::glyphs(
                canvas,
                &glyphs,
                vec2(area.right() - 20.0 - icons::glyphs_width(&glyphs), y),
            );
        }
    }
}

fn draw_lessons(canvas: &mut Canvas, area: Rect, title: &str, lessons: &[Lesson], side: usize) {
    panel(canvas, area, SIDES[side]);
    canvas.text(title, area.min() + vec2(24.0, 34.0), CAPTION);
    for (index, (command, name, advice)) in lessons.iter().enumerate() {
        let at = area.min() + vec2(24.0, 82.0 + index as f32 * 94.0);
        canvas.text(name, at, LABEL);
        icons::notation(canvas, command, at + vec2(170.0, 0.0));
        paragraph(
            canvas,
            advice,
            Rect::new(at.x, at.y + 19.0, area.w - 48.0, 48.0),
            BODY.size(17.0),
            23.0,
        );
    }
}

impl Screen for HowToPlayScreen {
    fn name(&self) -> String {
        "How to play".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match *event {
            UiEvent::Nav(Nav::Back | Nav::Confirm, _) => {
                context.ui.play(MenuSound::Back);
                return Transition::POP;
            }
            UiEvent::Nav(Nav::Extra, _) => {
                self.device = cycle(&context.devices.all(), &self.device, 1)
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        backdrop::heading(
            canvas,
            ui,
            "How to play",
            "Empty their health bar. Arrows are as when facing right.",
        );
        ui::page(canvas, |canvas| {
            let column = |x, width| Rect::new(x, 112.0, width, 546.0);
            ui::slide(canvas, ui.entrance(1), 90.0, |canvas| {
                self.draw_buttons(canvas, column(48.0, 300.0), context)
            });
            ui::slide(canvas, ui.entrance(3), 90.0, |canvas| {
                draw_lessons(canvas, column(368.0, 422.0), "MOVE AND DEFEND", &DEFENCE, 1);
            });
            ui::slide(canvas, ui.entrance(5), 90.0, |canvas| {
                draw_lessons(canvas, column(810.0, 422.0), "ATTACK", &OFFENCE, 0);
            });
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![context.hint(Nav::Extra, "Next device"), context.hint(Nav::Back, "Back")]
    }
}
