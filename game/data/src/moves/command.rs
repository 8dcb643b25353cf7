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

/// What the stick must do before the press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stick {
    Any,
    /// A numpad direction.
    Held(u8),
    /// A motion, and how it is written.
    Motion(Motion, &'static str),
}

impl TryFrom<String> for Notation {
    type Error = String;

    fn try_from(text: String) -> Result<Notation, String> {
        let error = |hint: &str| format!("cannot read `{text}`; {hint}");
        let plain: String = text.to_uppercase().split_whitespace().collect();
        let plain = plain.replace('+', "");
        let after_jump_prefix = plain.strip_prefix("J.").or(plain.strip_prefix('J'));
        let airborne = after_jump_prefix.is_some();
        let rest = after_jump_prefix.unwrap_or(&plain);
        let (stick, buttons) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));

        let motion = Motion::NOTATION.iter().find(|(_, notation)| *notation == stick);
        let stick = match (motion, stick.as_bytes()) {
            (Some(&(motion, notation)), _) => Stick::Motion(motion, notation),
            (None, []) => Stick::Any,
            (None, [digit @ b'1'..=b'9']) => Stick::Held(digit - b'0'),
            _ => {
                let known = Motion::NOTATION.map(|(_, notation)| notation).join(", ");
                return Err(error(&format!("use one direction, or one of the motions {known}")));
            }
        };
        let trigger = |button: &str| match button {
            "L" => Ok(Trigger::Light),
            "M" => Ok(Trigger::Medium),
            "H" => Ok(Trigger::Heavy),
            "S" => Ok(Trigger::Special),
            "LM" | "ML" => Ok(Trigger::Throw),
            _ => Err(error("end with L, M, H, S or LM, or with a choice such as L/M/H")),
        };
        let mut triggers = buttons.split('/').map(trigger).collect::<Result<Vec<_>, _>>()?;
        triggers.sort();
        triggers.dedup();
        // In the air and for a throw, neutral means any direction, so `j.5H` is `j.H`. Elsewhere a
        // button alone means neutral, so `H` is `5H`.
        let neutral_is_any = airborne || triggers == [Trigger::Throw];
        let stick = match stick {
            Stick::Held(5) if neutral_is_any => Stick::Any,
            Stick::Any if !neutral_is_any => Stick::Held(5),
            other => other,
        };
        Ok(Notation { airborne, stick, triggers })
    }
}

impl Notation {
    /// The same command, with only one of its buttons.
    pub(super) fn with_trigger(&self, trigger: Trigger) -> Notation {
        Notation { triggers: vec![trigger], ..self.clone() }
    }

    pub(super) fn is_airborne(&self) -> bool {
        self.airborne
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
        if self.airborne {
            Stance::Air
        } else if matches!(self.stick, Stick::Held(1..=3)) {
            Stance::Crouch
        } else {
            Stance::Stand
        }
    }

    /// A command for each of its buttons.
    pub(super) fn commands(&self) -> impl Iterator<Item = Command> {
        self.triggers.iter().map(|&trigger| Command {
            airborne: self.airborne,
            motion: self.motion(),
            directions: self.directions(trigger),
            trigger,
        })
    }

    /// The directions that count as the written one.
    ///
    /// A standing or crouching normal also comes out while walking or blocking. S and throws choose
    /// between moves by back and forward, so for them a diagonal counts as one of those.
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
