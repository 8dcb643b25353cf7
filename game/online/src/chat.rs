//! Text chat: the log of lines, mute, and the limits on a line's length and rate.
//!
//! A line's speaker is never read from its text: whoever receives it knows which connection it came
//! from. It stays apart from the text all the way to the screen, and the game's own news has none.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use hindsight_data::{clean_line, clean_name};

/// The most characters in a line.
pub const MAX_CHAT_CHARS: usize = 120;
/// How many lines the log keeps.
const MAX_LINES: usize = 200;
/// In the long run, a speaker may say one line in this time.
const LINE_INTERVAL: Duration = Duration::from_millis(1500);
/// How many lines may be said in a row.
const SENDER_BURST: u32 = 5;
/// A receiver allows more, because lines that were said during an outage arrive together. Fifteen
/// more covers the usual timeout of 20 seconds.
const RECEIVER_BURST: u32 = SENDER_BURST + 15;

/// A player or a party that has a chat.
pub trait Talk {
    /// What has been said.
    fn chat(&self) -> &Chat;
    /// The same, to mute someone.
    fn chat_mut(&mut self) -> &mut Chat;
    /// Sends a line to the others, and adds it to the log.
    fn say(&mut self, text: &str) -> Result<(), ChatError>;
}

/// Why a line was not sent. It prints as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChatError {
    /// Nothing is left of it once it is cleaned.
    #[error("There is nothing to send.")]
    Empty,
    /// It has more than [`MAX_CHAT_CHARS`] characters.
    #[error("A line can have at most {MAX_CHAT_CHARS} characters.")]
    TooLong,
    /// Too many lines have been sent in the last few seconds.
    #[error("Too fast. Wait a moment.")]
    TooFast,
    /// There is no connection, or it is not taking messages.
    #[error("Not sent: nobody is connected.")]
    NotConnected,
}

/// Who said a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Speaker {
    /// Tells speakers apart, whatever their names.
    pub id: u32,
    /// Safe to show.
    pub name: String,
    /// Whether it is the player at this machine.
    pub is_own: bool,
}

/// One line of the log. It prints as `<Bo> good game`, or for news as `* Bo joined`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChatLine {
    /// How many lines came before it.
    pub number: u64,
    /// `None` for the game's own news.
    pub speaker: Option<Speaker>,
    /// Safe to show, and on one line.
    pub text: String,
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.speaker {
            // With a bracket in it, a name could pass for a shorter one.
            Some(speaker) => write!(f, "<{}> {}", speaker.name.replace(['<', '>'], "_"), self.text),
            None => write!(f, "* {}", self.text),
        }
    }
}

/// The newest lines, and who is muted.
#[derive(Clone, Debug, Default)]
pub struct Chat {
    lines: VecDeque<ChatLine>,
    count: u64,
    muted: Vec<Speaker>,
    allowance: Allowance,
}

impl Chat {
    /// The lines to show, oldest first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        self.lines
            .iter()
            .filter(|line| line.speaker.as_ref().is_none_or(|speaker| !self.is_muted(speaker.id)))
    }

    /// How many lines there have been, with those that are no longer kept.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The lines that have come since [`Self::count`] was `count`.
    pub fn lines_since(&self, count: u64) -> impl Iterator<Item = &ChatLine> {
        self.lines().filter(move |line| line.number >= count)
    }

    /// The others who have a line in the log or are muted, in the order of their ids.
    pub fn speakers(&self) -> Vec<&Speaker> {
        let heard = self.lines.iter().rev().filter_map(|line| line.speaker.as_ref());
        let mut speakers: Vec<&Speaker> =
            heard.chain(&self.muted).filter(|speaker| !speaker.is_own).collect();
        speakers.sort_by_key(|speaker| speaker.id);
        speakers.dedup_by_key(|speaker| speaker.id);
        speakers
    }

    /// Whether this speaker's lines are hidden.
    pub fn is_muted(&self, speaker: u32) -> bool {
        self.muted.iter().any(|muted| muted.id == speaker)
    }

    /// Hides a speaker's lines, or shows them again. They are not told. What they say while muted
    /// is not kept, so it cannot push the others' lines out of the log.
    pub fn set_muted(&mut self, speaker: u32, name: &str, is_muted: bool) {
        self.muted.retain(|muted| muted.id != speaker);
        if is_muted {
            self.muted.push(Speaker { id: speaker, name: clean_name(name), is_own: false });
        }
    }

    /// Adds a line that someone said. The name and the text are cleaned here, whoever else has.
    pub(crate) fn push(&mut self, speaker: u32, name: &str, text: &str, is_own: bool) {
        if !self.is_muted(speaker) {
            self.add(Some(Speaker { id: speaker, name: clean_name(name), is_own }), text);
        }
    }

    /// Adds a line of the game's own, such as "Bo joined".
    pub(crate) fn push_news(&mut self, text: impl AsRef<str>) {
        self.add(None, text.as_ref());
    }

    /// Forgets the lines and who is muted. The count goes on.
    pub(crate) fn clear(&mut self) {
        self.lines.clear();
        self.muted.clear();
    }

    fn add(&mut self, speaker: Option<Speaker>, text: &str) {
        let text = clean(text, MAX_CHAT_CHARS);
        if text.is_empty() {
            return;
        }
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(ChatLine { number: self.count, speaker, text });
        self.count += 1;
    }

    /// The sender's side: gives the line to send, and counts it against the rate.
    pub(crate) fn prepare(&mut self, now: Duration, text: &str) -> Result<String, ChatError> {
        let line = clean(text, usize::MAX);
        if line.is_empty() {
            return Err(ChatError::Empty);
        }
        if line.chars().count() > MAX_CHAT_CHARS {
            return Err(ChatError::TooLong);
        }
        if !self.allowance.take(now, SENDER_BURST) {
            return Err(ChatError::TooFast);
        }
        Ok(line)
    }
}

/// The receiver's side, for a sender that may not keep to the limits. Each sender needs its own.
#[derive(Debug, Default)]
pub(crate) struct ChatLimiter {
    allowance: Allowance,
}

impl ChatLimiter {
    /// The line, cleaned and cut to length, unless it is empty or one too many.
    pub(crate) fn admit(&mut self, now: Duration, raw: &str) -> Option<String> {
        if !self.allows(now) {
            return None;
        }
        Some(clean(raw, MAX_CHAT_CHARS)).filter(|line| !line.is_empty())
    }

    /// Counts one line. False if it is one too many.
    pub(crate) fn allows(&mut self, now: Duration) -> bool {
        self.allowance.take(now, RECEIVER_BURST)
    }
}

/// A token bucket in one number: the time at which it will be full again.
#[derive(Clone, Copy, Debug, Default)]
struct Allowance {
    full_at: Duration,
}

impl Allowance {
    /// Counts one line. False, with nothing counted, if it is one too many.
    fn take(&mut self, now: Duration, burst: u32) -> bool {
        let full_at = self.full_at.max(now) + LINE_INTERVAL;
        let is_allowed = full_at <= now + LINE_INTERVAL * burst;
        if is_allowed {
            self.full_at = full_at;
        }
        is_allowed
    }
}

/// Safe text with single spaces. A run of them could push words to the start of the next row, where
/// they would look like a line of their own.
fn clean(text: &str, max_chars: usize) -> String {
    let words = text.split_whitespace().map(|word| clean_line(word, max_chars));
    let words: Vec<String> = words.filter(|word| !word.is_empty()).collect();
    clean_line(&words.join(" "), max_chars)
}
