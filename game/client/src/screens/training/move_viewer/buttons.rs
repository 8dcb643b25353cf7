//! The two rows of buttons along the top.

use hindsight_art::{Align, Canvas, Rect, TextStyle, vec2};
use hindsight_editor::NewPart;

use super::commands::Command;
use super::pointer::Target;
use super::stage::STAGE;
use super::{Mode, MoveViewerScreen};
use crate::context::Context;
use crate::ui::theme::*;

const TOP_ROW: f32 = 9.0;
const TOOL_ROW: f32 = 50.0;
const HEIGHT: f32 = 28.0;
const GAP: f32 = 5.0;
const PADDING: f32 = 11.0;
const STYLE: TextStyle = SMALL.align(Align::Center);
/// Between the arrows that change the fighter.
const FIGHTER_NAME: Rect = Rect::new(44.0, TOOL_ROW, 114.0, HEIGHT);
const HISTORY_LEFT: f32 = 968.0;

const NEW_PARTS: [(NewPart, &str, &str); 6] = [
    (NewPart::Hit, "+ Hit", "Adds a hit, with its box."),
    (NewPart::Hurtbox, "+ Hurtbox", "Adds a hurt box that replaces the body's, from this frame."),
    (NewPart::Limb, "+ Limb", "Adds a hurt box besides the body's, from this frame."),
    (NewPart::Invulnerable, "+ Invulnerable", "Makes the move invulnerable, from this frame."),
    (NewPart::Armor, "+ Armor", "Gives the move armour, from this frame."),
    (NewPart::Parry, "+ Parry", "Makes the move parry, from this frame."),
];

pub(super) struct Button {
    pub(super) command: Command,
    pub(super) area: Rect,
    pub(super) help: &'static str,
    pub(super) is_enabled: bool,
    label: &'static str,
    is_lit: bool,
}

/// Lays out buttons from left to right.
struct Row<'a> {
    buttons: &'a mut Vec<Button>,
    left: f32,
    top: f32,
}

impl Row<'_> {
    fn add(&mut self, command: Command, label: &'static str, help: &'static str) -> &mut Button {
        self.add_wide(STYLE.measure(label) + 2.0 * PADDING, command, label, help)
    }

    fn add_wide(
        &mut self,
        width: f32,
        command: Command,
        label: &'static str,
        help: &'static str,
    ) -> &mut Button {
        let area = Rect::new(self.left, self.top, width, HEIGHT);
        self.left = area.right() + GAP;
        self.buttons.push(Button { command, area, help, is_enabled: true, label, is_lit: false });
        self.buttons.last_mut().expect("one has just been added")
    }
}

impl MoveViewerScreen {
    pub(super) fn buttons(&self) -> Vec<Button> {
        let mut buttons = Vec::new();
        let mut row = Row { buttons: &mut buttons, left: STAGE.x, top: TOP_ROW };
        let is_in = |mode| self.mode == mode && self.dummy.is_none();
        let help =
            "Edit the move's boxes, phases and windows. F4 changes between this and the poses.";
        row.add(Command::Mode(Mode::Boxes), "Boxes and frames", help).is_lit = is_in(Mode::Boxes);
        let help = "Edit the keys of the move's animation. They never affect play. F4";
        row.add(Command::Mode(Mode::Poses), "Poses", help).is_lit = is_in(Mode::Poses);
        let help = "Play the move against a dummy, on hit and on block, with your unsaved changes. F3 or Space";
        row.add(Command::Dummy, "Against a dummy", help).is_lit = self.dummy.is_some();
        if self.shown.as_ref().is_some_and(|shown| shown.sheet.followed().is_some()) {
            row.left += 4.0 * GAP;
            let help =
                "A follow-up's `after_during` is in the timeline of the move that it follows.";
            row.add(Command::Followed, "When it can start", help);
        }
        row.left = STAGE.right() - 2.0 * 72.0 - GAP;
        row.add_wide(72.0, Command::Play, "Play", "Play the move slowly, again and again. Enter")
            .is_lit = self.is_playing;
        row.add_wide(72.0, Command::Fit, "Fit", "Bring every box into sight. Home");

        row.left = HISTORY_LEFT;
        row.add_wide(80.0, Command::Undo, "Undo", "Ctrl+Z").is_enabled = self.editor.can_undo();
        row.add_wide(80.0, Command::Redo, "Redo", "Ctrl+Y").is_enabled = self.editor.can_redo();
        let is_unsaved = !self.editor.unsaved().is_empty();
        let help = "Write the changed values to the files, and leave the rest as it is. Ctrl+S";
        let save = row.add_wide(
            130.0,
            Command::Save,
            if is_unsaved { "Save changes" } else { "Saved" },
            help,
        );
        save.is_enabled = is_unsaved;
        save.is_lit = is_unsaved;

        let mut row = Row { buttons: &mut buttons, left: 12.0, top: TOOL_ROW };
        row.add_wide(HEIGHT, Command::StepFighter(-1), "<", "The fighter before.");
        row.left = FIGHTER_NAME.right() + 4.0;
        row.add_wide(HEIGHT, Command::StepFighter(1), ">", "The next fighter. Tab");
        row.left = STAGE.x;
        self.add_tools(&mut row);
        buttons
    }

    fn add_tools(&self, row: &mut Row) {
        let Some(shown) = &self.shown else { return };
        if self.mode == Mode::Poses {
            let has_room = shown.keys.is_some() && shown.key_on(self.current_frame()).is_none();
            row.add(Command::AddKey, "+ Key", "Adds a key on this frame.").is_enabled = has_room;
            row.add(Command::Remove, "Remove", "Removes the chosen key. Del").is_enabled =
                self.key.is_some();
            return;
        }
        for (kind, label, help) in NEW_PARTS {
            row.add(Command::Add(kind), label, help);
        }
        let help = "Removes the chosen box or window. Del";
        row.add(Command::Remove, "Remove", help).is_enabled = self.part.is_some();
        row.left = STAGE.right() - 72.0;
        let help = "While this is on, changing a value that serves several versions or hits gives this one its own. F5";
        let split = row.add_wide(72.0, Command::Split, "Split", help);
        split.is_lit = self.editor.splits;
        split.is_enabled = shown.sheet.can_split() || self.editor.splits;
    }

    pub(super) fn draw_buttons(
        &self,
        canvas: &mut Canvas,
        target: Option<Target>,
        context: &Context,
    ) {
        let title = DIALOG_TITLE.size(30.0).fit(STAGE.x - 28.0);
        canvas.text("MOVE VIEWER", vec2(14.0, TOP_ROW + HEIGHT / 2.0), title);
        let fighter = self.editor.library().fighters().first();
        let fighter = fighter.unwrap_or(&context.assets.roster()[0]);
        canvas.text(&fighter.name, FIGHTER_NAME.center(), CENTERED.size(20.0).fit(FIGHTER_NAME.w));
        for button in self.buttons() {
            let is_hovered = target == Some(Target::Button(button.command)) && button.is_enabled;
            let (fill, ink) = match (button.is_lit, button.is_enabled) {
                (true, _) => (GOLD, INK),
                (false, true) => (SURFACE.mix(EDGE, 0.35), PAPER),
                (false, false) => (PANEL, FAINT),
            };
            canvas.rounded(button.area, 5.0, if is_hovered { fill.mix(PAPER, 0.25) } else { fill });
            canvas.text(button.label, button.area.center(), STYLE.color(ink));
        }
    }
}
