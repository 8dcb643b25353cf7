//! The game on two pages, in the buttons of the device that the player is holding.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_sim::Facing;

use crate::context::Context;
use crate::input::{Action, Device, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, backdrop, cycle, icons, notation};

/// A command, what it is called, and what to know about it.
type Lesson = (&'static str, &'static str, &'static str);

const DEFENCE: [Lesson; 5] = [
    ("[4]", "Block", "Hold away from your opponent. This stops jump-ins and overheads."),
    ("[1]", "Block low", "Hold down and away. This stops sweeps and low kicks."),
    ("7 8 9", "Jump", "Over a fireball, or in for an attack. You cannot block in the air."),
    ("66 / 44", "Dash", "Tap twice to close in, or to get away."),
    ("L+M", "Break a throw", "Press it just as you are grabbed."),
];

const OFFENCE: [Lesson; 5] = [
    ("L M H", "Strike", "Light is quick, Heavy hurts. Press the next as one lands, for a combo."),
    ("L+M", "Throw", "Up close, it beats a block."),
    ("236M", "Special", "Roll the stick and press. Do it as a strike lands, for a combo."),
    ("S / 6S / 4S", "Easy special", "One button and a direction, for a little less damage."),
    ("236236H", "Super", "Costs two stocks of meter. Pause a match to see every move."),
];

const ESCAPES: [Lesson; 5] = [
    ("M+H", "Parry", "Press it just before an attack lands, and you act first. A throw beats it."),
    ("M+H", "Push block", "While you block: shoves them away. Costs one stock."),
    ("L+M+H", "Burst", "While you are being hit: ends their combo. Once a match."),
    ("[4]", "Roll back", "Hold it as you are knocked down, to get up further away."),
    ("[2]", "Rise late", "Or hold this, to spoil their timing. A hard knockdown allows neither."),
];

const METER: [Lesson; 5] = [
    ("", "Three stocks", "The meter fills as you hit, block and get hit. These moves spend it."),
    ("236M+H", "Enhanced", "A special with any two of L, M and H is stronger. Costs one stock."),
    (
        "S+H",
        "Easy enhanced",
        "Or add Heavy to an easy special. With no stock you get the plain one.",
    ),
    ("L+M+H", "Rewind", "During your own move: takes it back, and you are free. Costs one stock."),
    ("", "When to rewind", "What it hit stays hit, so go on with the combo. Or undo a bad miss."),
];

/// A line for the heading, and two columns of lessons with their titles.
type Page = (&'static str, [(&'static str, [Lesson; 5]); 2]);

const PAGES: [Page; 2] = [
    (
        "Empty their health bar. Arrows are as when facing right.",
        [("MOVE AND DEFEND", DEFENCE), ("ATTACK", OFFENCE)],
    ),
    (
        "Throw, Parry and Rewind/Burst each have a button of their own.",
        [("GET OUT OF TROUBLE", ESCAPES), ("SPEND METER", METER)],
    ),
];

pub(crate) struct HowToPlayScreen {
    device: Device,
    page: usize,
}

impl HowToPlayScreen {
    pub(crate) fn new(device: Device) -> HowToPlayScreen {
        HowToPlayScreen { device, page: 0 }
    }

    fn turn_page(&mut self, step: i32, context: &mut Context) {
        self.page = ui::wrap(self.page, step, PAGES.len());
        context.ui.play(MenuSound::Move);
    }

    fn draw_buttons(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        panel(canvas, area, GOLD);
        let name = context.devices.name(self.device).to_uppercase();
        canvas.text(&name, area.min() + vec2(24.0, 34.0), CAPTION.fit(area.w - 48.0));
        for (index, action) in Action::ALL.into_iter().enumerate() {
            let y = area.y + 76.0 + index as f32 * 40.0;
            icons::action(canvas, action, vec2(area.x + 38.0, y), true);
            let glyphs =
                context.devices.action_glyphs(self.device, action, &context.settings.controls);
            let glyphs_left = area.right() - 16.0 - icons::glyphs_width(&glyphs);
            icons::glyphs(canvas, &glyphs, vec2(glyphs_left, y));
            let label_left = area.x + 60.0;
            let style = LABEL.size(19.0).fit(glyphs_left - label_left - 6.0);
            canvas.text(action.label(), vec2(label_left, y), style);
        }
    }
}

fn draw_lessons(canvas: &mut Canvas, area: Rect, title: &str, lessons: &[Lesson], side: usize) {
    panel(canvas, area, SIDES[side]);
    canvas.text(title, area.min() + vec2(24.0, 34.0), CAPTION);
    for (index, (command, name, advice)) in lessons.iter().enumerate() {
        let at = area.min() + vec2(24.0, 82.0 + index as f32 * 94.0);
        canvas.text(name, at, LABEL);
        notation::draw(canvas, command, Facing::Right, at + vec2(170.0, 0.0), area.w - 210.0);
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
            UiEvent::Nav(Nav::Confirm, _) if self.page + 1 < PAGES.len() => {
                self.turn_page(1, context)
            }
            UiEvent::Nav(Nav::Left, _) => self.turn_page(-1, context),
            UiEvent::Nav(Nav::Right, _) => self.turn_page(1, context),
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
        let (about, [left, right]) = &PAGES[self.page];
        let title = format!("How to play {}/{}", self.page + 1, PAGES.len());
        backdrop::heading(canvas, ui, &title, about);
        ui::page(canvas, |canvas| {
            let column = |x, width| Rect::new(x, 112.0, width, 546.0);
            ui::slide(canvas, ui.entrance(1), 90.0, |canvas| {
                self.draw_buttons(canvas, column(48.0, 300.0), context)
            });
            ui::slide(canvas, ui.entrance(3), 90.0, |canvas| {
                draw_lessons(canvas, column(368.0, 422.0), left.0, &left.1, 1);
            });
            ui::slide(canvas, ui.entrance(5), 90.0, |canvas| {
                draw_lessons(canvas, column(810.0, 422.0), right.0, &right.1, 0);
            });
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.pair_hint([Nav::Left, Nav::Right], "Page"),
            context.hint(Nav::Extra, "Next device"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}
