//! A move's `input` and `shortcut`, in numpad notation.

use hindsight_sim::Input;
use hindsight_sim::data::{Class, Directions, MoveCommand, MoveId, Stance, StickMotion};
use schemars::JsonSchema;
use serde::Deserialize;

const BUTTON_HINT: &str =
    "end with L, M, H or S, with a chord such as LM, or with a choice such as L/M/H";

/// Such as `"5L"`, `"j.H"`, `"6M"`, `"4LM"`, `"236L/M/H"`, `"[4]6L/M/H"` or `"j.66"`.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
pub(crate) struct Notation {
    airborne: bool,
    stick: Stick,
    /// Any one of these starts the move. Each is a button, a chord, or for a tap of the stick, none.
    pub(super) presses: Vec<Input>,
}

/// What the stick must do before the press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stick {
    Any,
    /// A numpad direction.
    Held(u8),
    Motion(StickMotion),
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

        let motion = StickMotion::NOTATION.iter().find(|(_, notation)| *notation == stick);
        let stick = match (motion, stick.as_bytes()) {
            (Some(&(motion, _)), _) => Stick::Motion(motion),
            (None, []) => Stick::Any,
            (None, [digit @ b'1'..=b'9']) => Stick::Held(digit - b'0'),
            _ => {
                let known: Vec<&str> = StickMotion::NOTATION.iter().map(|known| known.1).collect();
                let known = known.join(", ");
                return Err(error(&format!("use one direction, or one of the motions {known}")));
            }
        };
        if buttons.is_empty() && stick.is_tap() {
            return Ok(Notation { airborne, stick, presses: vec![Input::NEUTRAL] });
        }
        let presses: Option<Vec<Input>> = buttons.split('/').map(parse_press).collect();
        let mut presses = presses.ok_or_else(|| error(BUTTON_HINT))?;
        presses.sort_by_key(|press| (press.bits().count_ones(), press.bits()));
        presses.dedup();
        // In the air and for a chord, neutral means any direction, so `j.5H` is `j.H`. Elsewhere a
        // button alone means neutral, so `H` is `5H`.
        let neutral_is_any = airborne || presses.iter().all(|&press| is_attack_chord(press));
        let stick = match stick {
            Stick::Held(5) if neutral_is_any => Stick::Any,
            Stick::Any if !neutral_is_any => Stick::Held(5),
            other => other,
        };
        Ok(Notation { airborne, stick, presses })
    }
}

/// Reads buttons that are pressed together, such as `LM`. Each may be there only once.
fn parse_press(letters: &str) -> Option<Input> {
    let mut press = Input::NEUTRAL;
    for letter in letters.chars() {
        let button = button_of(letter).filter(|&button| !press.holds(button))?;
        press |= button;
    }
    (press != Input::NEUTRAL).then_some(press)
}

fn button_of(letter: char) -> Option<Input> {
    let (button, _) = Input::BUTTONS.into_iter().find(|&(_, known)| known == letter)?;
    Some(button)
}

/// The letters of the buttons in `press`.
pub(super) fn letters(press: Input) -> String {
    let held = Input::BUTTONS.iter().filter(|(button, _)| press.holds(*button));
    held.map(|(_, letter)| letter).collect()
}

/// Whether it is two or more of L, M and H.
fn is_attack_chord(press: Input) -> bool {
    press.bits().count_ones() > 1 && !press.holds(Input::SPECIAL)
}

impl Stick {
    /// Whether it can be a command with no button.
    fn is_tap(self) -> bool {
        use StickMotion::{BackBack, DownDown, ForwardForward};
        match self {
            Stick::Any => false,
            Stick::Held(digit) => digit != 5,
            Stick::Motion(motion) => matches!(motion, ForwardForward | BackBack | DownDown),
        }
    }
}

impl Notation {
    /// What stands in for the input of a move that no move with an input leads to.
    pub(super) fn plain() -> Notation {
        Notation { airborne: false, stick: Stick::Held(5), presses: vec![Input::MEDIUM] }
    }

    /// The same command, with only one of its presses.
    pub(super) fn with_press(&self, press: Input) -> Notation {
        Notation { presses: vec![press], ..self.clone() }
    }

    pub(super) fn is_airborne(&self) -> bool {
        self.airborne
    }

    pub(super) fn has_button(&self) -> bool {
        self.presses != [Input::NEUTRAL]
    }

    pub(super) fn motion(&self) -> Option<StickMotion> {
        match self.stick {
            Stick::Motion(motion) => Some(motion),
            _ => None,
        }
    }

    /// The class of a move that has this input and costs no meter.
    pub(super) fn class(&self) -> Class {
        match (self.stick, self.presses[0]) {
            (_, Input::NEUTRAL) => Class::CommandNormal,
            (Stick::Motion(_), _) => Class::Special,
            (_, press) if press.holds(Input::SPECIAL) => Class::Special,
            (_, Input::THROW) => Class::Throw,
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

    /// A command for each of its presses.
    pub(super) fn commands(&self, starts: MoveId) -> impl Iterator<Item = MoveCommand> {
        self.presses.iter().map(move |&press| {
            let mut command = MoveCommand::new(starts, press);
            command.airborne = Some(self.airborne);
            command.motion = self.motion();
            command.directions = self.directions(press);
            command
        })
    }

    /// The directions that count as the written one.
    ///
    /// A standing or crouching normal also comes out while walking or blocking. S and chords choose
    /// between moves by back and forward, so for them a diagonal counts as one of those.
    fn directions(&self, press: Input) -> Directions {
        let Stick::Held(digit) = self.stick else { return Directions::ANY };
        let has_special = press.holds(Input::SPECIAL);
        let goes_by_side = has_special || is_attack_chord(press);
        match digit {
            4 if goes_by_side => Directions::of(&[1, 4, 7]),
            6 if goes_by_side => Directions::of(&[3, 6, 9]),
            5 if has_special => Directions::of(&[5, 8]),
            _ if has_special || press == Input::NEUTRAL => Directions::of(&[digit]),
            5 => Directions::of(&[4, 5, 6, 7, 8, 9]),
            2 => Directions::of(&[1, 2, 3]),
            _ => Directions::of(&[digit]),
        }
    }
}

impl std::fmt::Display for Notation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let stick = match self.stick {
            Stick::Any => String::new(),
            Stick::Held(digit) => digit.to_string(),
            Stick::Motion(motion) => {
                let written = StickMotion::NOTATION.iter().find(|known| known.0 == motion);
                written.map_or("", |known| known.1).to_owned()
            }
        };
        let buttons: Vec<String> = self.presses.iter().copied().map(letters).collect();
        write!(f, "{}{stick}{}", if self.airborne { "j." } else { "" }, buttons.join("/"))
    }
}

/// Buttons in order, such as `"LMH"`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
pub(crate) struct Chain(Vec<Input>);

impl TryFrom<String> for Chain {
    type Error = String;

    fn try_from(text: String) -> Result<Chain, String> {
        let is_separator = |character: char| character.is_whitespace() || ">,-".contains(character);
        let letters = text.to_uppercase().replace(is_separator, "");
        match parse_press(&letters) {
            Some(_) => Ok(Chain(letters.chars().filter_map(button_of).collect())),
            None => Err(format!("cannot read `{text}`; write buttons in order, such as \"LMH\"")),
        }
    }
}

impl Chain {
    /// Whether `later` comes after `earlier`.
    pub(super) fn leads(&self, earlier: Input, later: Input) -> bool {
        self.0.iter().skip_while(|&&button| button != earlier).skip(1).any(|&next| next == later)
    }
}
