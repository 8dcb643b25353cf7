//! Glyphs from the system's fonts, for the characters that ours lack, such as Japanese and Korean.
//!
//! No font is opened until such a character is met. Only that character's outline is kept, because
//! one of these fonts may be tens of megabytes.

mod search;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use search::InstalledFonts;

use super::outline::Outline;

/// The table is emptied at this many characters, so no text can make it grow without end.
const MAX_KNOWN: usize = 8192;
/// A character that finds the queue full is asked for again on the next frame.
const MAX_QUEUED: usize = 1024;

static FONTS: LazyLock<InstalledFonts> = LazyLock::new(InstalledFonts::find);
static KNOWN: LazyLock<Mutex<HashMap<Request, Lookup>>> = LazyLock::new(Mutex::default);
static HAS_MISSED_LETTER: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Set on a thread that must not wait for a font.
    static BACKGROUND: OnceCell<SyncSender<Request>> = const { OnceCell::new() };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Request {
    pub(super) character: char,
    pub(super) is_bold: bool,
}

#[derive(Debug, PartialEq)]
pub(super) struct SystemGlyph {
    pub(super) outline: Outline,
    /// In ems.
    pub(super) advance: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Lookup {
    Found(Arc<SystemGlyph>),
    Searching,
    Missing,
}

/// From now on, text on the calling thread never waits for the system's fonts.
///
/// A character that the built-in fonts lack is drawn from the system's. Usually the first use of it
/// waits for the search. After this call, its place is left empty until another thread has found it.
pub fn search_fonts_in_background() {
    let (sender, requests) = mpsc::sync_channel(MAX_QUEUED);
    let search = move || {
        while let Ok(first) = requests.recv() {
            // A name's characters share one pass through the fonts.
            let others = requests.try_iter().take(MAX_QUEUED);
            search_for(&[first].into_iter().chain(others).collect::<Vec<_>>());
        }
    };
    if thread::Builder::new().name("fonts".into()).spawn(search).is_ok() {
        _ = BACKGROUND.with(|background| background.set(sender));
    }
}

/// Whether a letter has been drawn as a box because no font on this system has it.
pub fn has_missed_letter() -> bool {
    HAS_MISSED_LETTER.load(Ordering::Relaxed)
}

pub(super) fn look_up(request: Request) -> Lookup {
    let mut known = known();
    let lookup = known.get(&request).cloned();
    if let Some(answer @ (Lookup::Found(_) | Lookup::Missing)) = lookup {
        return answer;
    }
    let Some(queue) = BACKGROUND.with(|background| background.get().cloned()) else {
        // This thread may wait, so it searches, even if another has begun to.
        drop(known);
        return search_for(&[request]).remove(0);
    };
    if lookup.is_none() && queue.try_send(request).is_ok() {
        known.insert(request, Lookup::Searching);
    }
    Lookup::Searching
}

/// Searches, and remembers the answers.
fn search_for(requests: &[Request]) -> Vec<Lookup> {
    let found = FONTS.glyphs(requests).into_iter();
    let lookups: Vec<Lookup> = found
        .map(|glyph| glyph.map_or(Lookup::Missing, |glyph| Lookup::Found(glyph.into())))
        .collect();
    let mut known = known();
    if known.len() >= MAX_KNOWN {
        known.clear();
    }
    for (&request, lookup) in requests.iter().zip(&lookups) {
        if *lookup == Lookup::Missing && request.character.is_alphabetic() {
            HAS_MISSED_LETTER.store(true, Ordering::Relaxed);
        }
        known.insert(request, lookup.clone());
    }
    lookups
}

fn known() -> MutexGuard<'static, HashMap<Request, Lookup>> {
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}
