//! The lines along the bottom: what was last done or refused, and what the pointer can do where it is.

use hindsight_art::{Canvas, Rect};
use hindsight_editor::{EditError, Part, PartView, PoseChange, Timing};

use super::pointer::{Gesture, Target};
use super::timeline::PHASE_STYLES;
use super::{Mode, MoveViewerScreen, Shown};
use crate::ui::shapes::paragraph;
use crate::ui::theme::*;

const STATUS: Rect = Rect::new(14.0, 620.0, 1252.0, 57.0);
const LEADING: f32 = 19.0;

pub(super) enum Message {
    Done(String),
    /// It was done, and may not do what was meant.
    Warning(String),
    Problem(String),
}

impl Message {
    pub(super) fn refused(error: &EditError) -> Message {
        Message::Problem(format!("Not changed: {error}"))
    }
}

impl MoveViewerScreen {
    pub(super) fn draw_status(&self, canvas: &mut Canvas, target: Option<Target>) {
        let help = match (&self.gesture, target) {
            (Some(Gesture::Drag(drag)), _) => drag.notes.clone(),
            (_, Some(target)) => self.help(target),
            (_, None) => self.general_help().into(),
        };
        let (text, color) = match &self.message {
            Some(Message::Done(text)) => (text.as_str(), GREEN),
            Some(Message::Warning(text)) => (text.as_str(), SUN),
            Some(Message::Problem(text)) => (text.as_str(), RED.mix(PAPER, 0.3)),
            None => ("", PAPER),
        };
        let used = paragraph(
            canvas,
            text,
            Rect { h: 2.0 * LEADING, ..STATUS },
            SMALL.color(color),
            LEADING,
        );
        let rest = Rect { y: STATUS.y + used, h: STATUS.h - used, ..STATUS };
        paragraph(canvas, &help, rest, SMALL, LEADING);
    }

    fn general_help(&self) -> &'static str {
        match self.mode {
            _ if self.shown.is_none() => "This fighter has no moves yet.",
            _ if self.dummy.is_some() => {
                "You can change numbers and frames while it plays. Esc goes back to the boxes."
            }
            Mode::Boxes => {
                "Drag a box or its edges, the end of a phase, or a window. Click a number to type it, or turn the wheel over it."
            }
            Mode::Poses => {
                "Choose a key in the timeline, and drag its hands, feet, hip or neck. The key before is blue, and the key after green."
            }
        }
    }

    /// What can be done to `target`, and what else that would change.
    pub(super) fn help(&self, target: Target) -> String {
        let general = || self.general_help().to_owned();
        if let Target::Button(command) = target {
            let button = self.buttons().into_iter().find(|button| button.command == command);
            return button.map_or_else(general, |button| button.help.into());
        }
        let found = self.shown.as_ref().and_then(|shown| self.help_and_notes(shown, target));
        let Some((help, notes)) = found else { return general() };
        let is_shared = |note: &String| note.contains("serves");
        let can_split = !self.editor.splits
            && notes.iter().any(is_shared)
            && !matches!(target, Target::Bar(Part::FollowUp(_), _));
        let split = can_split.then(|| "Turn on Split to change only this one.".to_owned());
        [help].into_iter().chain(notes).chain(split).collect::<Vec<_>>().join(" ")
    }

    fn help_and_notes(&self, shown: &Shown, target: Target) -> Option<(String, Vec<String>)> {
        let sheet = &shown.sheet;
        Some(match target {
            Target::Stage => (
                "Drag to move the view, and turn the wheel to zoom. Home brings it back.".into(),
                Vec::new(),
            ),
            Target::Frames => ("Click or drag to go to a frame.".into(), Vec::new()),
            Target::Box(part, edges) => {
                let view = shown.view(part)?;
                let action =
                    if edges.contains(&false) { "Drag to resize it" } else { "Drag to move it" };
                let under =
                    if self.part == Some(part) { ", or click for the box under it" } else { "" };
                (
                    format!("{}. {action}{under}.", title(view)),
                    sheet.area_notes(part, edges.contains(&false)),
                )
            }
            Target::Bar(part, _) => {
                let view = shown.view(part)?;
                let help = match view.timing {
                    Timing::Fixed => "It is there on the active frames: drag the phases.",
                    Timing::Instant => "Drag it to another frame.",
                    Timing::Range => "Drag it, or either end.",
                };
                let notes = if view.timing == Timing::Fixed {
                    Vec::new()
                } else {
                    sheet.window_notes(part)
                };
                (format!("{}. {help}", title(view)), notes)
            }
            Target::PhaseEnd(phase) => {
                let help = format!("Drag to change {}.", PHASE_STYLES[phase].0);
                (help, sheet.number_notes(&sheet.phase_numbers()[phase]))
            }
            Target::Number(cell) => {
                let number = self.cells(shown).into_iter().nth(cell)?.number;
                let action = if number.is_choice() {
                    "Click for the next"
                } else {
                    "Click to type, drag sideways, or turn the wheel"
                };
                (format!("{}: {action}.", number.label), sheet.number_notes(&number))
            }
            Target::Joint(joint) => {
                let help = format!(
                    "Drag to set {} in this key. Later keys that do not set it follow.",
                    joint.key()
                );
                (help, animation_notes(shown))
            }
            Target::Key(_) => (
                "Click to pose this key, or drag it to another frame.".into(),
                animation_notes(shown),
            ),
            Target::Button(_) | Target::Move(_) => return None,
        })
    }
}

/// A part's key, and what tells it from the others.
pub(super) fn title(view: &PartView) -> String {
    match view.part {
        Part::Body(_) => "the body's hurt box".into(),
        _ if view.detail.is_empty() => view.key.into(),
        _ => format!("{}: {}", view.key, view.detail),
    }
}

/// Whose the animation is, and who else uses it.
pub(super) fn animation_notes(shown: &Shown) -> Vec<String> {
    let (Some(keys), sheet) = (&shown.keys, &shown.sheet) else { return Vec::new() };
    if !PoseChange::is_own(keys.name(), keys.is_generic(), [&sheet.built().id, sheet.key()]) {
        let whose = if keys.is_generic() { "the generic animation" } else { "the animation" };
        return vec![format!(
            "It borrows {whose} {}: a change gives it its own copy.",
            keys.name()
        )];
    }
    let fighter = sheet.fighter();
    let users = fighter.each_move().filter(|&(id, other)| {
        id != sheet.id()
            && other.entry_names().contains(&keys.name())
            && shown.model.move_keys(fighter, id).is_some_and(|its| its.name() == keys.name())
    });
    let users: Vec<&str> = users.map(|(_, other)| other.id.as_str()).collect();
    Vec::from_iter((!users.is_empty()).then(|| format!("It also animates {}.", users.join(", "))))
}
