//! A match that can be reviewed, and the controls with which any screen offers that.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hindsight_play::{Match, MatchSetup};
use hindsight_review::{Finding, MatchRecord};
use hindsight_sim::{Facing, Frame, Side};

use super::ReviewScreen;
use crate::context::Context;
use crate::input::{Action, Control, Device, Half, InputSource, Key, Nav, UiEvent};
use crate::screen::Transition;
use crate::ui::{CommandView, Hint, Row};

/// A match as it was played, and whose it was. Clones share the match and what has been passed, so
/// a review that is opened again still has its ticks.
#[derive(Clone)]
pub(crate) struct ReviewSource {
    pub(super) record: Arc<MatchRecord>,
    pub(super) setup: MatchSetup,
    /// The side that is called "You", if exactly one was played here.
    pub(super) own_side: Option<Side>,
    /// The half of the keyboard of each side that had only that one.
    keys: [Option<Half>; 2],
    /// Whether the player saw left and right swapped.
    pub(super) is_mirrored: bool,
    /// The side's index and the frame of each finding that has been tried and passed.
    passed: Arc<Mutex<BTreeSet<(usize, Frame)>>>,
}

impl ReviewSource {
    pub(super) fn new(record: MatchRecord, setup: MatchSetup) -> ReviewSource {
        ReviewSource {
            record: Arc::new(record),
            setup,
            own_side: None,
            keys: [None; 2],
            is_mirrored: false,
            passed: Arc::default(),
        }
    }

    /// The confirmed frames of `game`, which needs no replay file.
    pub(crate) fn of_match(game: &Match, setup: &MatchSetup) -> ReviewSource {
        let (start, inputs) = game.confirmed_inputs();
        let record = MatchRecord::new(game.match_data().clone(), start.clone(), inputs.to_vec());
        ReviewSource::new(record, setup.clone())
    }

    /// `sources` has the devices of each side that was played at this machine.
    pub(crate) fn played_on(self, sources: [Option<InputSource>; 2]) -> ReviewSource {
        let own_side = match sources {
            [Some(_), None] => Some(Side::P1),
            [None, Some(_)] => Some(Side::P2),
            _ => None,
        };
        let keys = sources.map(|source| match source {
            Some(InputSource::Only(Device::Keys(half))) => Some(half),
            _ => None,
        });
        ReviewSource { own_side, keys, ..self }
    }

    pub(crate) fn mirrored(self, is_mirrored: bool) -> ReviewSource {
        ReviewSource { is_mirrored, ..self }
    }

    pub(crate) fn open(&self, context: &mut Context) -> Transition {
        context.mixer.stop_effects();
        Transition::push(ReviewScreen::new(self.clone(), context))
    }

    /// Whether `event` is the one key, or the one button, that opens a review. Elsewhere the key for
    /// Heavy does what Tab does, but after a match it is more likely to be a late attack.
    pub(crate) fn is_asked_for(event: &UiEvent, context: &Context) -> bool {
        match event {
            UiEvent::Nav(Nav::Extra, Device::Keys(half)) => {
                let heavy = context.settings.controls.keys(*half).controls(Action::Heavy);
                !heavy
                    .iter()
                    .any(|&key| key != Control::Key(Key::Tab) && context.devices.is_key_down(key))
            }
            UiEvent::Nav(Nav::Extra, Device::Pad(_)) => true,
            _ => false,
        }
    }

    pub(crate) fn hint(context: &Context) -> Hint {
        context.hint(Nav::Extra, "Review the match")
    }

    pub(crate) fn row<Id>(id: Id) -> Row<Id> {
        Row::button(id, "REVIEW THE MATCH")
    }

    /// "You", or the player's name.
    pub(super) fn subject(&self, side: Side) -> &str {
        if self.own_side == Some(side) { "You" } else { &self.setup.names[side] }
    }

    pub(super) fn fighter_name(&self, side: Side) -> &str {
        &self.record.data.fighters[side].name
    }

    /// The sides as they stood on the screen.
    pub(super) fn left_to_right(&self) -> [Side; 2] {
        if self.is_mirrored { [Side::P2, Side::P1] } else { Side::BOTH }
    }

    /// Where `side` stood, which also gives its colour on the result's card.
    pub(super) fn place(&self, side: Side) -> Side {
        self.left_to_right()[side]
    }

    /// Which way the fighter of `finding` faces on the player's screen.
    fn facing(&self, finding: &Finding) -> Facing {
        match (finding.facing, self.is_mirrored) {
            (Facing::Right, false) | (Facing::Left, true) => Facing::Right,
            _ => Facing::Left,
        }
    }

    /// Draws the inputs of `finding` on the pad in use, or on the keys that the player fights with.
    pub(super) fn command_view(&self, finding: &Finding, context: &Context) -> CommandView {
        let device = match (context.devices.last_played(), self.keys[finding.by]) {
            (Device::Keys(_), Some(half)) => Device::Keys(half),
            (device, _) => device,
        };
        context.command_view(InputSource::Only(device), self.facing(finding))
    }

    pub(super) fn is_passed(&self, finding: &Finding) -> bool {
        self.passed().contains(&(finding.by.index(), finding.frame))
    }

    pub(super) fn pass(&self, finding: &Finding) {
        self.passed().insert((finding.by.index(), finding.frame));
    }

    fn passed(&self) -> MutexGuard<'_, BTreeSet<(usize, Frame)>> {
        self.passed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for ReviewSource {
    fn eq(&self, other: &ReviewSource) -> bool {
        Arc::ptr_eq(&self.record, &other.record)
    }
}

impl fmt::Debug for ReviewSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a match of {} frames", self.record.inputs.len())
    }
}
