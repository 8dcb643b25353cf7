//! A move's `input` and `shortcut`, in numpad notation.

use hindsight_sim::Input;
use hindsight_sim::data::{Class, Command, Directions, Motion, Stance, Trigger};
use schemars::JsonSchema;
use serde::Deserialize;

/// Such as `"5L"`, `"j.H"`, `"6M"`, `"4LM"`, `"236L/M/H"` or `"[4]6L/M/H"`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
pub(super) struct Notation {
    airborne: bool,
    stick: Stick,
    /// Any one of these starts the move.
    pub(super) triggers: Vec<Trigger>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stick {
    Any,
    Held(u8),
    Motion(Motion, &'static str),
}

impl TryFrom<String> for Notation {
    type Error = String;

    fn try_from(text: String) -> Result<Notation, String> {
        let wrong = |why: &str| format!("cannot read `{text}`; {why}");
        let plain: String = text.to_uppercase().split_whitespace().collect();
        let plain = plain.replace('+', "");
        let grounded = plain.strip_prefix("J.").or(plain.strip_prefix('J'));
        let (airborne, rest) = (grounded.is_some(), grounded.unwrap_or(&plain));
        let (stick, buttons) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));

        let motion = Motion::NOTATION.iter().find(|(_, notation)| *notation == stick);
        let stick = match (motion, stick.as_bytes()) {
            (Some(&(motion, notation)), _) => Stick::Motion(motion, notation),
            (None, []) => Stick::Any,
            (None, [digit @ b'1'..=b'9']) => Stick::Held(digit - b'0'),
            _ => {
                let known = Motion::NOTATION.map(|(_, notation)| notation).join(", ");
                return Err(wrong(&format!("use one direction, or one of the motions {known}")));
            }
        };
        let trigger = |button: &str| match button {
            "L" => Ok(Trigger::Light),
            "M" => Ok(Trigger::Medium),
            "H" => Ok(Trigger::Heavy),
            "S" => Ok(Trigger::Special),
            "LM" | "ML" => Ok(Trigger::Throw),
            _ => Err(wrong("end with L, M, H, S or LM, or with a choice such as L/M/H")),
        };
        let mut triggers = buttons.split('/').map(trigger).collect::<Result<Vec<_>, _>>()?;
        triggers.sort();
        triggers.dedup();
        // A neutral direction narrows nothing in the air or for a throw, so `j.5H` is `j.H`.
        let loose = airborne || triggers == [Trigger::Throw];
        let stick = match stick {
            Stick::Held(5) if loose => Stick::Any,
            Stick::Any if !loose => Stick::Held(5),
            other => other,
        };
        Ok(Notation { airborne, stick, triggers })
    }
}

impl Notation {
    /// The same, with one of its buttons.
    pub(super) fn with(&self, trigger: Trigger) -> Notation {
        Notation { triggers: vec![trigger], ..self.clone() }
    }

    pub(super) fn motion(&self) -> Option<Motion> {
        match self.stick {
            Stick::Motion(motion, _) => Some(motion),
            _ => None,
        }
    }

    /// The class of a move that has this input and costs no meter.
    pub(super) fn class(&self) -> Class {
        match (self.stick, self.triggers[0]) {
            (Stick::Motion(..), _) | (_, Trigger::Special) => Class::Special,
            (_, Trigger::Throw) => Class::Throw,
            (Stick::Any | Stick::Held(5), _) => Class::Normal,
            (Stick::Held(2), _) if !self.airborne => Class::Normal,
            _ => Class::CommandNormal,
        }
    }

    pub(super) fn stance(&self) -> Stance {
        match self.stick {
            _ if self.airborne => Stance::Air,
            Stick::Held(1..=3) => Stance::Crouch,
            _ => Stance::Stand,
        }
    }

    pub(super) fn commands(&self) -> impl Iterator<Item = Command> {
        self.triggers.iter().map(|&trigger| Command {
            airborne: self.airborne,
            motion: self.motion(),
            directions: self.directions(trigger),
            trigger,
        })
    }

    /// What counts as the written direction. Each button is lenient in the way that its use needs.
    fn directions(&self, trigger: Trigger) -> Directions {
        let Stick::Held(digit) = self.stick else { return Directions::ANY };
        match (trigger, digit) {
            (Trigger::Special | Trigger::Throw, 4) => Directions::of(&[1, 4, 7]),
            (Trigger::Special | Trigger::Throw, 6) => Directions::of(&[3, 6, 9]),
            (Trigger::Special, 5) => Directions::of(&[5, 8]),
            (Trigger::Special, _) => Directions::of(&[digit]),
            (_, 5) => Directions::of(&[4, 5, 6, 7, 8, 9]),
            (_, 2) => Directions::of(&[1, 2, 3]),
            _ => Directions::of(&[digit]),
        }
    }
}

impl std::fmt::Display for Notation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let stick = match self.stick {
            Stick::Any => String::new(),
            Stick::Held(digit) => digit.to_string(),
            Stick::Motion(_, notation) => notation.to_owned(),
        };
        let letters = |trigger: &Trigger| -> String {
            let held = Input::BUTTONS.iter().filter(|(button, _)| trigger.input().holds(*button));
            held.map(|(_, letter)| letter).collect()
        };
        let buttons: Vec<String> = self.triggers.iter().map(letters).collect();
        write!(f, "{}{stick}{}", if self.airborne { "j." } else { "" }, buttons.join("/"))
    }
}
