//! How offered rules, or another version of a fighter, differ from the player's own: a list that scrolls.

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use hindsight_art::{Align, Canvas, Rect, TextStyle, vec2};
use hindsight_data::{Library, printable};
use hindsight_online::{Sharing, Transfer};
use hindsight_workshop::patch_notes;

use crate::input::{Key, Nav, UiEvent};
use crate::ui::Ui;
use crate::ui::shapes::{diamond, spinner};
use crate::ui::theme::*;

const STYLE: TextStyle = BODY.size(17.0).color(PAPER);
const LEADING: f32 = 24.0;
const ROWS: usize = 9;
const CAPTION_HEIGHT: f32 = 26.0;
const PADDING: f32 = 8.0;
/// Room for a note's bullet, and on the other side for the scroll bar.
const INDENT: f32 = 28.0;
pub(super) const HEIGHT: f32 = CAPTION_HEIGHT + ROWS as f32 * LEADING + 2.0 * PADDING;

struct Line {
    text: String,
    starts_note: bool,
}

pub(super) struct Differences {
    /// The notes come from a thread, since they measure each move that has changed.
    pending: Option<Receiver<Vec<String>>>,
    width: f32,
    count: usize,
    lines: Vec<Line>,
    top: usize,
}

impl Differences {
    /// Begins to compare, if `transfer` has been fetched for that.
    pub(super) fn of(transfer: &Transfer, sharing: &Sharing, width: f32) -> Option<Differences> {
        let (sender, receiver) = mpsc::channel();
        if let Some(offered) = transfer.offered_rules.clone() {
            let own = sharing.own_library().clone();
            thread::spawn(move || sender.send(merge_shared(&patch_notes(&own, &offered), &own)));
        } else {
            let pack = transfer.offered_pack.clone()?;
            // Both versions are measured under the rules that the match would have.
            let own = sharing.library().clone();
            thread::spawn(move || {
                let offered = own.with_pack(&pack).ok()?;
                sender.send(patch_notes(&own, &offered)).ok()
            });
        }
        Some(Differences { pending: Some(receiver), width, count: 0, lines: Vec::new(), top: 0 })
    }

    pub(super) fn update(&mut self) {
        let notes = match self.pending.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(notes)) => notes,
            Some(Err(TryRecvError::Disconnected)) => {
                return self.show(&["The two could not be compared.".into()]);
            }
        };
        self.count = notes.len();
        if notes.is_empty() {
            self.show(&["The files differ, but in no value that can be listed here.".into()]);
        } else {
            self.show(&notes);
        }
    }

    fn show(&mut self, notes: &[String]) {
        self.pending = None;
        for note in notes {
            let note = printable(note);
            for (index, text) in
                STYLE.wrap(&note, self.width - 2.0 * INDENT).into_iter().enumerate()
            {
                self.lines.push(Line { text: text.into(), starts_note: index == 0 });
            }
        }
    }

    pub(super) fn can_scroll(&self) -> bool {
        self.lines.len() > ROWS
    }

    pub(super) fn scroll(&mut self, event: &UiEvent) {
        let rows = match *event {
            UiEvent::Nav(Nav::Up, _) => -1,
            UiEvent::Nav(Nav::Down, _) => 1,
            UiEvent::Wheel(turn) if turn != 0.0 => -3 * turn.signum() as isize,
            UiEvent::Key(Key::PageUp, _) => -(ROWS as isize),
            UiEvent::Key(Key::PageDown, _) => ROWS as isize,
            _ => return,
        };
        self.top = self.top.saturating_add_signed(rows).min(self.lines.len().saturating_sub(ROWS));
    }

    /// `area` is [`HEIGHT`] high.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, ui: &Ui) {
        let caption_y = area.y + CAPTION_HEIGHT / 2.0 - 2.0;
        canvas.text("FROM YOURS TO THEIRS", vec2(area.x, caption_y), CAPTION);
        let list = Rect { y: area.y + CAPTION_HEIGHT, h: area.h - CAPTION_HEIGHT, ..area };
        canvas.rect(list, INK);
        let count = match self.count {
            _ if self.pending.is_some() => "Comparing".into(),
            0 => String::new(),
            1 => "1 difference".into(),
            count => format!("{count} differences"),
        };
        canvas.text(&count, vec2(area.right(), caption_y), SMALL.align(Align::Right));
        if self.pending.is_some() {
            return spinner(canvas, list.center(), ui.time);
        }
        for (row, line) in self.lines.iter().skip(self.top).take(ROWS).enumerate() {
            let at = list.min() + vec2(INDENT, PADDING + (row as f32 + 0.5) * LEADING);
            if line.starts_note {
                diamond(canvas, at - vec2(INDENT / 2.0, 0.0), 4.0, GOLD);
            }
            canvas.text(&line.text, at, STYLE);
        }
        if self.can_scroll() {
            self.draw_scroll_bar(canvas, list);
        }
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas, list: Rect) {
        const MIN_THUMB_HEIGHT: f32 = 16.0;
        let track = Rect::new(list.right() - 12.0, list.y + PADDING, 6.0, list.h - 2.0 * PADDING);
        let height = (track.h * ROWS as f32 / self.lines.len() as f32).max(MIN_THUMB_HEIGHT);
        let share = self.top as f32 / (self.lines.len() - ROWS) as f32;
        canvas.rect(track, SURFACE);
        canvas.rect(Rect { y: track.y + share * (track.h - height), h: height, ..track }, GOLD);
    }
}

/// A change to a shared move is noted for each fighter. This says it once.
fn merge_shared(notes: &[String], library: &Library) -> Vec<String> {
    let all: HashSet<&String> = notes.iter().collect();
    let prefixes: Vec<_> = library.fighters().iter().map(|it| format!("{}: ", it.name)).collect();
    let is_shared =
        |change: &&str| prefixes.iter().all(|name| all.contains(&format!("{name}{change}")));
    let mut said = HashSet::new();
    let mut merged = Vec::new();
    for note in notes {
        match prefixes.iter().filter_map(|name| note.strip_prefix(name)).find(is_shared) {
            Some(change) if said.insert(change) => merged.push(format!("Every fighter: {change}")),
            Some(_) => {}
            None => merged.push(note.clone()),
        }
    }
    merged
}
