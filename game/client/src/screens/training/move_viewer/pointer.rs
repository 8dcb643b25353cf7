//! What the pointer is over, and what pressing, dragging and the wheel do there.

use hindsight_art::{Joint, Vec2};
use hindsight_editor::{Change, MoveChange, Number, Part};

use super::buttons::Button;
use super::commands::Command;
use super::drag::Drag;
use super::list::{self, LIST};
use super::stage::{Edges, STAGE};
use super::timeline::TIMELINE;
use super::{Mode, MoveViewerScreen};
use crate::context::Context;
use crate::input::UiEvent;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Button(Command),
    /// A row of the move list.
    Move(usize),
    /// A cell of the panel.
    Number(usize),
    /// Nothing on the stage.
    Stage,
    Box(Part, Edges),
    Joint(Joint),
    /// Nothing in the timeline.
    Frames,
    PhaseEnd(usize),
    /// A window, by its start, by its end, or by both.
    Bar(Part, [bool; 2]),
    Key(usize),
}

/// What the pointer is in the middle of.
pub(super) enum Gesture {
    /// Moving along the frames.
    Scrub,
    /// Moving the view, with the pointer this far from the fighter's feet.
    Pan(Vec2),
    Drag(Box<Drag>),
    /// Turning the wheel over a cell, whose number was this. All the turns are one step of the history.
    Wheel {
        cell: usize,
        number: Number,
        turns: i32,
    },
}

impl Gesture {
    pub(super) fn is_on_timeline(&self) -> bool {
        matches!(self, Gesture::Drag(drag) if TIMELINE.contains(drag.from))
    }
}

impl MoveViewerScreen {
    pub(super) fn is_dragging(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Drag(_)))
    }

    /// What the pointer holds, or else what it is over.
    pub(super) fn target(&self) -> Option<Target> {
        match &self.gesture {
            Some(Gesture::Scrub) => Some(Target::Frames),
            Some(Gesture::Pan(_)) => Some(Target::Stage),
            Some(Gesture::Drag(drag)) => Some(match drag.target {
                // The body's box becomes one of the move's own as it is dragged.
                Target::Box(part, edges) => Target::Box(self.part.unwrap_or(part), edges),
                other => other,
            }),
            _ => self.target_at(self.pointer?),
        }
    }

    fn target_at(&self, point: Vec2) -> Option<Target> {
        if let Some(button) = self.buttons().iter().find(|button| button.area.contains(point)) {
            return Some(Target::Button(button.command));
        }
        let shown = self.shown.as_ref()?;
        if TIMELINE.contains(point) {
            Some(self.timeline.target(shown, self.mode, point))
        } else if STAGE.contains(point) && self.dummy.is_none() {
            let found = match self.mode {
                Mode::Boxes => self.box_at(shown, point),
                Mode::Poses => self.joint_at(shown, point),
            };
            Some(found.unwrap_or(Target::Stage))
        } else if let Some(index) = list::move_at(point, self.list_top, shown.move_count()) {
            Some(Target::Move(index))
        } else {
            self.cells(shown).iter().position(|cell| cell.area.contains(point)).map(Target::Number)
        }
    }

    /// Returns the command of any button that was pressed.
    pub(super) fn handle_pointer(&mut self, event: &UiEvent, context: &Context) -> Option<Command> {
        match *event {
            UiEvent::Click(at) => return self.press(at, context),
            UiEvent::Drag(at) => self.move_pointer(at),
            UiEvent::Hover(at) => {
                self.pointer = Some(at);
                let is_over = |cell| self.target_at(at) == Some(Target::Number(cell));
                if !matches!(self.gesture, Some(Gesture::Wheel { cell, .. }) if is_over(cell)) {
                    self.finish_gesture(context);
                }
            }
            UiEvent::Wheel(turn) if turn != 0.0 => self.turn_wheel(turn.signum() as i32, context),
            UiEvent::Release => self.release(context),
            UiEvent::FocusLost => self.finish_gesture(context),
            _ => {}
        }
        None
    }

    fn press(&mut self, at: Vec2, context: &Context) -> Option<Command> {
        self.finish_gesture(context);
        self.pointer = Some(at);
        let target = self.target_at(at)?;
        match target {
            Target::Button(command) => {
                let is_enabled = |button: &Button| button.command == command && button.is_enabled;
                return self.buttons().iter().any(is_enabled).then_some(command);
            }
            Target::Move(index) => {
                let id = self.shown.as_ref()?.sheet.fighter().moves[index].id.clone();
                // The list must not scroll from under the pointer.
                let top = self.list_top;
                self.choose(&id, context);
                self.list_top = top;
            }
            Target::Stage => self.gesture = Some(Gesture::Pan(at - self.camera.feet)),
            Target::Frames => {
                self.gesture = Some(Gesture::Scrub);
                self.move_pointer(at);
            }
            _ => {
                let drag = self.begin_drag(target, at)?;
                self.gesture = Some(Gesture::Drag(Box::new(drag)));
                match target {
                    Target::Box(part, _) | Target::Bar(part, _) => self.choose_part(part),
                    Target::Key(index) => self.choose_key(Some(index)),
                    _ => {}
                }
            }
        }
        None
    }

    fn move_pointer(&mut self, at: Vec2) {
        self.pointer = Some(at);
        match &mut self.gesture {
            Some(Gesture::Scrub) => self.show_frame(self.timeline.frame_at(at.x)),
            Some(Gesture::Pan(offset)) => self.camera.feet = at - *offset,
            Some(Gesture::Drag(drag)) => drag.move_to(at),
            _ => {}
        }
    }

    fn release(&mut self, context: &Context) {
        let clicked = match &self.gesture {
            Some(Gesture::Drag(drag)) if !drag.has_moved() => {
                Some((drag.target, drag.from, drag.was_chosen))
            }
            _ => None,
        };
        self.finish_gesture(context);
        match clicked {
            Some((Target::Number(cell), ..)) => self.begin_typing(cell, context),
            Some((Target::Box(part, _), at, true)) => {
                let under = self.shown.as_ref().and_then(|shown| self.box_under(shown, part, at));
                self.part = under.or(self.part);
            }
            _ => {}
        }
    }

    fn turn_wheel(&mut self, turn: i32, context: &Context) {
        if !matches!(self.gesture, None | Some(Gesture::Wheel { .. })) {
            return;
        }
        let Some(shown) = &self.shown else { return };
        match self.pointer.map(|at| (at, self.target_at(at))) {
            Some((_, Some(Target::Number(cell)))) => {
                let (number, turns) = match self.gesture.take() {
                    Some(Gesture::Wheel { number, turns, .. }) => (number, turns),
                    _ => (self.cells(shown).swap_remove(cell).number, 0),
                };
                let change = MoveChange::Number(number.clone(), number.stepped(turns + turn));
                let is_accepted = self.preview(&Change::Move(change), context);
                let turns = if is_accepted { turns + turn } else { turns };
                self.gesture = Some(Gesture::Wheel { cell, number, turns });
            }
            Some((at, _)) if STAGE.contains(at) => self.camera.zoom(turn, at),
            Some((at, _)) if TIMELINE.contains(at) => {
                self.show_frame(i32::from(self.current_frame()) - turn)
            }
            Some((at, _)) if LIST.contains(at) => {
                self.list_top = list::scrolled(self.list_top, turn as isize, shown.move_count());
            }
            // A turn that has slipped off a number must not change the move.
            Some(_) => {}
            None => self.step_move(-turn, context),
        }
    }

    /// Ends whatever the pointer is doing, and keeps what it has changed.
    pub(super) fn finish_gesture(&mut self, context: &Context) {
        self.preview_drag(context);
        if let Some(Gesture::Drag(_) | Gesture::Wheel { .. }) = self.gesture.take() {
            self.commit(context);
        }
    }

    /// Puts back what is being dragged. Returns whether anything was.
    pub(super) fn cancel_drag(&mut self, context: &Context) -> bool {
        let was_dragging = self.is_dragging();
        if was_dragging {
            self.gesture = None;
            self.message = None;
            self.editor.cancel();
            self.refresh(context);
        }
        was_dragging
    }
}
