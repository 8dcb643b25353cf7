//! One version of one move as its file gives it: the values of its keys, and what they imply.

use std::cell::RefCell;

use hindsight_sim::Input;
use hindsight_sim::data::{Class, Stance, Weight, Window};
use indexmap::IndexMap;

use super::command::{Notation, letters};
use super::format::{ClassFile, MoveFile, WeightFile};
use super::timing::{During, FrameData};
use super::versioned::Versioned;
use super::{defaults, inherit};
use crate::number::Int;
use crate::{Problems, Source};

/// The buttons that versions can have, in the order of [`Versioned::PerVersion`].
const VERSION_BUTTONS: [Input; 3] = [Input::LIGHT, Input::MEDIUM, Input::HEAVY];

/// What is wrong with one key of a move. What follows a semicolon in the message is the hint.
#[derive(PartialEq)]
struct KeyProblem {
    key: &'static str,
    message: String,
    is_warning: bool,
}

pub(super) struct MoveVersion<'a> {
    /// The move's id in the file, which all its versions share.
    pub(super) key: &'a str,
    pub(super) file: &'a MoveFile,
    /// The button of this version, if the move has versions.
    pub(super) button: Option<Input>,
    /// The move whose animation it has, unless it is given its own.
    pub(super) family: &'a str,
    /// The move itself or, if it has no input, the one that leads to it. That gives its class,
    /// weight and stance.
    lead: &'a MoveFile,
    /// Building carries on after an error, so that every error is found.
    problems: RefCell<Vec<KeyProblem>>,
}

impl<'a> MoveVersion<'a> {
    /// Every version of every move in a file.
    pub(super) fn all(moves: &'a IndexMap<String, MoveFile>) -> Vec<MoveVersion<'a>> {
        let mut all = Vec::new();
        for (key, file) in moves {
            let lead = lead_of(key, moves).unwrap_or(file);
            let version = |button, family| MoveVersion {
                key,
                file,
                button,
                family,
                lead,
                problems: RefCell::default(),
            };
            let whole = version(None, original_of(key, moves));
            let presses = file.input.as_ref().map_or(&[][..], |input| &input.presses);
            let has_versions = presses.len() > 1
                && whole.class() == Class::Special
                && presses.iter().all(|press| VERSION_BUTTONS.contains(press));
            if has_versions {
                all.extend(presses.iter().map(|&button| version(Some(button), key)));
            } else {
                all.push(whole);
            }
        }
        all
    }

    /// The id of this version: `jab`, or `fireball_l`.
    pub(super) fn id(&self) -> String {
        match self.button {
            Some(button) => format!("{}_{}", self.key, letters(button).to_lowercase()),
            None => self.key.to_owned(),
        }
    }

    /// The command of this version.
    pub(super) fn input(&self) -> Option<Notation> {
        let input = self.file.input.as_ref()?;
        Some(self.button.map_or_else(|| input.clone(), |button| input.with_press(button)))
    }

    /// The command that the player gives to get here: its own, or that of the move that leads to it.
    pub(super) fn leading_input(&self) -> Notation {
        self.input().or_else(|| self.lead.input.clone()).unwrap_or_else(Notation::plain)
    }

    /// If a move with versions has a single shortcut, it belongs to the middle version.
    pub(super) fn shortcut(&self) -> Option<Notation> {
        let presses = &self.file.input.as_ref()?.presses;
        let is_middle = self.button.is_none_or(|button| button == presses[presses.len() / 2]);
        match self.file.shortcut.as_ref()? {
            Versioned::Same(shortcut) => is_middle.then(|| shortcut.clone()),
            per_version => self.value(per_version),
        }
    }

    pub(super) fn frame_data(&self) -> FrameData {
        FrameData {
            startup: self.required("startup", &self.file.startup).map_or(1, Int::u16),
            active: self.optional(&self.file.active).map_or(1, Int::u16),
            recovery: self.required("recovery", &self.file.recovery).map_or(0, Int::u16),
        }
    }

    pub(super) fn class(&self) -> Class {
        let of_input = self.leading_input().class();
        let written = |file: &MoveFile| match (file.class, file.cost) {
            (Some(ClassFile::Normal), _) if of_input == Class::CommandNormal => Some(of_input),
            (Some(ClassFile::Normal), _) => Some(Class::Normal),
            (Some(ClassFile::Throw), _) => Some(Class::Throw),
            (Some(ClassFile::Special), _) => Some(Class::Special),
            (Some(ClassFile::Super), _) | (None, Some(_)) => Some(Class::Super),
            (None, None) => None,
        };
        written(self.file).or(written(self.lead)).unwrap_or(of_input)
    }

    pub(super) fn stance(&self) -> Stance {
        let of_input = self.leading_input().stance();
        let is_airborne = self.file.airborne.unwrap_or(of_input == Stance::Air);
        if is_airborne {
            Stance::Air
        } else if self.file.crouching.unwrap_or(of_input == Stance::Crouch) {
            Stance::Crouch
        } else {
            Stance::Stand
        }
    }

    pub(super) fn weight(&self) -> Weight {
        match self.optional(&self.file.weight) {
            Some(WeightFile::Light) => Weight::Light,
            Some(WeightFile::Medium) => Weight::Medium,
            Some(WeightFile::Heavy) => Weight::Heavy,
            None => defaults::weight(self.class(), self.leading_input().presses[0]),
        }
    }

    /// This version's value, if it has one.
    pub(super) fn value<T: Clone>(&self, versioned: &Versioned<T>) -> Option<T> {
        let values = match versioned {
            Versioned::Same(value) => return Some(value.clone()),
            Versioned::PerVersion(values) => values,
        };
        if let Some(index) = VERSION_BUTTONS.iter().position(|&known| Some(known) == self.button) {
            return values[index].clone();
        }
        // A move that is like one with versions is like the heaviest of them.
        if self.file.like.is_none() {
            let message = "a value is given for each of L, M and H, but this move has no \
                versions; only a special with an input such as `236L/M/H` has them";
            self.error("input", message);
        }
        values.iter().flatten().next_back().cloned()
    }

    /// The same, for a key that may be left out.
    pub(super) fn optional<T: Clone>(&self, versioned: &Option<Versioned<T>>) -> Option<T> {
        self.value(versioned.as_ref()?)
    }

    /// The same, for a key that every version must have.
    pub(super) fn required<T: Clone>(
        &self,
        key: &'static str,
        versioned: &Versioned<T>,
    ) -> Option<T> {
        let value = self.value(versioned);
        if value.is_none() {
            self.error(key, format!("`{key}` needs a value for every version"));
        }
        value
    }

    /// A hit's own value, or else the move's. Both are read, so that an error in either is found.
    pub(super) fn inherited<T: Clone>(
        &self,
        of_hit: &Option<Versioned<T>>,
        of_move: &Option<Versioned<T>>,
    ) -> Option<T> {
        self.optional(of_hit).or(self.optional(of_move))
    }

    pub(super) fn window(&self, during: &Versioned<During>) -> Option<Window> {
        Some(self.value(during)?.window(self.frame_data()))
    }

    pub(super) fn error(&self, key: &'static str, message: impl Into<String>) {
        self.note(KeyProblem { key, message: message.into(), is_warning: false });
    }

    pub(super) fn warn(&self, key: &'static str, message: impl Into<String>) {
        self.note(KeyProblem { key, message: message.into(), is_warning: true });
    }

    fn note(&self, problem: KeyProblem) {
        let mut problems = self.problems.borrow_mut();
        if problems.len() < Problems::MAX && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    /// Adds what has been found wrong with it to `problems`. Placing one in `source` parses the file
    /// again, so that is not done for one that would be dropped.
    pub(super) fn report(&self, source: &Source, problems: &mut Problems) {
        for KeyProblem { key, message, is_warning } in self.problems.take() {
            let place = || source.problem_with_hint(&["moves", self.key, key], &message);
            if is_warning && problems.has_room_for_warnings() {
                problems.push(place().warning());
            } else if !is_warning && !problems.is_full() {
                problems.push(place());
            }
        }
    }
}

/// The move with an input that leads to the move `key`, by way of any others that have none.
fn lead_of<'a>(key: &'a String, moves: &'a IndexMap<String, MoveFile>) -> Option<&'a MoveFile> {
    let mut reached = vec![key];
    let mut index = 0;
    while let Some(&key) = reached.get(index) {
        let file = moves.get(key)?;
        if file.input.is_some() {
            return Some(file);
        }
        for (earlier, file) in moves {
            if !reached.contains(&earlier) && file.leads_to().any(|later| later == key) {
                reached.push(earlier);
            }
        }
        index += 1;
    }
    None
}

/// The move that `key` is like, by way of any others, or else itself.
fn original_of<'a>(key: &'a String, moves: &'a IndexMap<String, MoveFile>) -> &'a str {
    let like = |key: &&'a String| moves.get(*key)?.like.as_ref();
    std::iter::successors(Some(key), like).take(1 + inherit::MAX_DEPTH).last().unwrap_or(key)
}
