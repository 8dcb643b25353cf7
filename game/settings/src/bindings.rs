//! Which control does what, for each device.

use std::collections::BTreeMap;

use hindsight_sim::{Input, Side};
use serde::{Deserialize, Serialize};

use crate::{Control, Key, PadAxis, PadButton, PlayerOptions};

/// One of the two sets of keys that share a keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Half {
    Left,
    Right,
}

impl Half {
    /// The left half, then the right.
    pub const BOTH: [Half; 2] = [Half::Left, Half::Right];

    /// The half that the other player has.
    pub fn other(self) -> Half {
        Half::BOTH[1 - self as usize]
    }
}

/// What a control can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Light,
    Medium,
    Heavy,
    Special,
    Throw,
    Parry,
    Rewind,
    Pause,
}

impl Action {
    /// Every action, in the order that menus list them.
    pub const ALL: [Action; 12] = {
        use Action::*;
        [Up, Down, Left, Right, Light, Medium, Heavy, Special, Throw, Parry, Rewind, Pause]
    };

    /// What menus call it.
    pub fn label(self) -> &'static str {
        match self {
            Action::Up => "Up",
            Action::Down => "Down",
            Action::Left => "Left",
            Action::Right => "Right",
            Action::Light => "Light",
            Action::Medium => "Medium",
            Action::Heavy => "Heavy",
            Action::Special => "Special",
            Action::Throw => "Throw",
            Action::Parry => "Parry",
            Action::Rewind => "Rewind/Burst",
            Action::Pause => "Pause",
        }
    }

    /// Whether it is one of the four directions.
    pub fn is_direction(self) -> bool {
        self <= Action::Right
    }

    /// What holding this tells the game.
    pub fn input(self) -> Input {
        match self {
            Action::Up => Input::UP,
            Action::Down => Input::DOWN,
            Action::Left => Input::LEFT,
            Action::Right => Input::RIGHT,
            Action::Light => Input::LIGHT,
            Action::Medium => Input::MEDIUM,
            Action::Heavy => Input::HEAVY,
            Action::Special => Input::SPECIAL,
            Action::Throw => Input::THROW,
            Action::Parry => Input::MEDIUM | Input::HEAVY,
            Action::Rewind => Input::LIGHT | Input::MEDIUM | Input::HEAVY,
            Action::Pause => Input::NEUTRAL,
        }
    }
}

/// One device's controls. An action may have several; a control has one action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Action, Vec<Control>>);

impl Bindings {
    /// The keys of one half of the keyboard, until the player changes them.
    pub fn default_keys(half: Half) -> Bindings {
        use Key::*;
        let keys: &[&[Key]] = match half {
            Half::Left => &[&[W], &[S], &[A], &[D], &[F], &[G], &[H], &[T], &[R], &[Y], &[V]],
            Half::Right => &[
                &[Up],
                &[Down],
                &[Left],
                &[Right],
                &[J, Kp1],
                &[K, Kp2],
                &[L, Kp3],
                &[I, Kp5],
                &[U, Kp4],
                &[O, Kp6],
                &[M, Kp0],
            ],
        };
        let controls = keys.iter().map(|keys| keys.iter().copied().map(Control::Key).collect());
        Bindings(Action::ALL.into_iter().zip(controls).collect())
    }

    /// A pad's controls, until the player changes them.
    pub fn default_pad() -> Bindings {
        use {Control::*, PadAxis::*, PadButton::*};
        let controls = [
            vec![Button(Up), Plus(LeftY)],
            vec![Button(Down), Minus(LeftY)],
            vec![Button(Left), Minus(LeftX)],
            vec![Button(Right), Plus(LeftX)],
            vec![Button(West)],
            vec![Button(North)],
            vec![Button(East), Button(RightBumper)],
            vec![Button(South)],
            vec![Button(LeftBumper)],
            vec![Button(RightTrigger)],
            vec![Button(LeftTrigger)],
            vec![Button(Start)],
        ];
        Bindings(Action::ALL.into_iter().zip(controls).collect())
    }

    /// All that is bound to `action`.
    pub fn controls(&self, action: Action) -> &[Control] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// What `control` is bound to.
    pub fn action(&self, control: Control) -> Option<Action> {
        self.0.iter().find(|(_, controls)| controls.contains(&control)).map(|(&action, _)| action)
    }

    /// Makes `control` do `action`. An action that loses its last control gets the replaced ones,
    /// so that no action is left out of reach.
    pub fn bind(&mut self, action: Action, control: Control) {
        let robbed = self.action(control).filter(|&other| other != action);
        self.unbind(control);
        // The stick and the D-pad are bound side by side, and each is replaced by its own kind.
        let is_axis = |control: &Control| matches!(control, Control::Plus(_) | Control::Minus(_));
        let (kept, replaced): (Vec<_>, Vec<_>) = (self.controls(action).iter())
            .partition(|old| action.is_direction() && is_axis(old) != is_axis(&control));
        self.0.insert(action, [control].into_iter().chain(kept).collect());
        if let Some(robbed) = robbed.filter(|&robbed| self.controls(robbed).is_empty()) {
            self.0.insert(robbed, replaced);
        }
    }

    fn unbind(&mut self, control: Control) {
        for controls in self.0.values_mut() {
            controls.retain(|&bound| bound != control);
        }
    }

    /// Gives the actions that a file leaves out their defaults, where those are bound neither here
    /// nor in `others`.
    fn complete(&mut self, defaults: Bindings, others: &Bindings) {
        for (action, mut controls) in defaults.0 {
            controls.retain(|&control| self.action(control).or(others.action(control)).is_none());
            self.0.entry(action).or_insert(controls);
        }
    }
}

/// The bindings of every device, as the settings keep them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Controls {
    /// How far a stick must move to count, in percent.
    pub dead_zone: u8,
    /// Whether pads rumble.
    pub rumble: bool,
    player1: PlayerOptions,
    player2: PlayerOptions,
    // A half that a file leaves out starts empty, so that its defaults give way to the other's keys.
    #[serde(default)]
    left_keys: Bindings,
    #[serde(default)]
    right_keys: Bindings,
    /// By the pad's model, so that they come back when it is plugged in again.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pads: BTreeMap<String, Bindings>,
    #[serde(skip)]
    default_pad: Bindings,
}

impl Default for Controls {
    fn default() -> Self {
        Controls {
            dead_zone: 40,
            rumble: true,
            player1: PlayerOptions::default(),
            player2: PlayerOptions::default(),
            left_keys: Bindings::default_keys(Half::Left),
            right_keys: Bindings::default_keys(Half::Right),
            pads: BTreeMap::new(),
            default_pad: Bindings::default_pad(),
        }
    }
}

impl Controls {
    /// One player's own settings. Someone who plays alone at this machine has player 1's, on
    /// either side of the screen.
    pub fn player(&self, player: Side) -> PlayerOptions {
        [self.player1, self.player2][player]
    }

    /// The same, to change them.
    pub fn player_mut(&mut self, player: Side) -> &mut PlayerOptions {
        match player {
            Side::P1 => &mut self.player1,
            Side::P2 => &mut self.player2,
        }
    }

    /// The bindings of one half of the keyboard.
    pub fn keys(&self, half: Half) -> &Bindings {
        match half {
            Half::Left => &self.left_keys,
            Half::Right => &self.right_keys,
        }
    }

    fn keys_mut(&mut self, half: Half) -> &mut Bindings {
        match half {
            Half::Left => &mut self.left_keys,
            Half::Right => &mut self.right_keys,
        }
    }

    /// The bindings of a model of pad: its own, or else the defaults.
    pub fn pad(&self, model: &str) -> &Bindings {
        self.pads.get(model).unwrap_or(&self.default_pad)
    }

    /// Whether the player has set up this model of pad.
    pub fn knows_pad(&self, model: &str) -> bool {
        self.pads.contains_key(model)
    }

    /// Binds a key, taking it from the other player if need be: one key never moves both.
    pub fn bind_key(&mut self, half: Half, action: Action, key: Key) {
        self.keys_mut(half.other()).unbind(Control::Key(key));
        self.keys_mut(half).bind(action, Control::Key(key));
    }

    /// Binds a control on every pad of this model.
    pub fn bind_pad(&mut self, model: &str, action: Action, control: Control) {
        self.pads.entry(model.into()).or_insert_with(Bindings::default_pad).bind(action, control);
    }

    /// Gives one half its default keys, taking them from the other if need be.
    pub fn reset_keys(&mut self, half: Half) {
        let defaults = Bindings::default_keys(half);
        for &key in defaults.0.values().flatten() {
            self.keys_mut(half.other()).unbind(key);
        }
        *self.keys_mut(half) = defaults;
    }

    /// Gives a model of pad the default controls.
    pub fn reset_pad(&mut self, model: &str) {
        self.pads.remove(model);
    }

    /// Fills in what a hand-written file, or an older release's, leaves out.
    pub(crate) fn complete(&mut self) {
        for half in Half::BOTH {
            let others = self.keys(half.other()).clone();
            self.keys_mut(half).complete(Bindings::default_keys(half), &others);
        }
        for pad in self.pads.values_mut() {
            pad.complete(Bindings::default_pad(), &Bindings::default());
        }
    }
}
