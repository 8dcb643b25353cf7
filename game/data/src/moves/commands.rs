//! Collects the commands of a fighter's moves, and puts them in order of priority.

use std::cmp::Reverse;

use hindsight_sim::data::{
    Binding, Class, Command, ContactSet, Move, MoveCommand, MoveId, MoveRules, StartStates,
    StickMotion, Trigger,
};

use super::names::Names;
use super::version::MoveVersion;

/// Every command of the fighter. The first that can start wins.
///
/// `shortcut_charge` is whether the shortcut of a charge move still needs the charge.
pub(super) fn all(names: &Names, rules: &[MoveRules], shortcut_charge: bool) -> Vec<MoveCommand> {
    let mut commands: Vec<MoveCommand> = Vec::new();
    for (id, version, _) in names.each_move() {
        for command in of_move(id, version, shortcut_charge) {
            if let Some(other) = commands.iter().find(|other| clash(other, &command, names, rules))
            {
                let key = if command.shortcut { "shortcut" } else { "input" };
                let written = if command.shortcut { version.shortcut() } else { version.input() };
                let written = written.map(|notation| notation.to_string()).unwrap_or_default();
                let other = &names.moves[usize::from(other.starts.0)].id;
                version
                    .error(key, format!("`{written}` already gives `{other}`; change one of them"));
            }
            commands.push(command);
        }
    }
    commands.sort_by_key(|command| {
        let index = usize::from(command.starts.0);
        priority(command, &names.moves[index], &rules[index])
    });
    commands
}

fn of_move(id: MoveId, version: &MoveVersion, shortcut_charge: bool) -> Vec<MoveCommand> {
    let Some(input) = version.input() else { return Vec::new() };
    let mut commands: Vec<MoveCommand> = input.commands(id).collect();
    if let Some(shortcut) = version.shortcut() {
        if shortcut.is_airborne() != input.is_airborne() {
            let message = "`shortcut` and `input` differ in `j.`; give it to both or neither";
            version.error("shortcut", message);
        }
        for mut command in shortcut.commands(id) {
            command.shortcut = true;
            command.motion = match input.motion() {
                Some(StickMotion::ChargeForward) if shortcut_charge => {
                    Some(StickMotion::ChargedBack)
                }
                Some(StickMotion::ChargeUp) if shortcut_charge => Some(StickMotion::ChargedDown),
                _ => command.motion,
            };
            commands.push(command);
        }
    }
    // What it interrupts may be on the floor or in the air.
    if !input.is_airborne() && !version.states().contains(StartStates::NEUTRAL) {
        for command in &mut commands {
            command.airborne = None;
        }
    }
    commands
}

/// Whether nothing decides between two commands, so that the later could never be given.
fn clash(first: &MoveCommand, second: &MoveCommand, names: &Names, rules: &[MoveRules]) -> bool {
    let keys = |command: &MoveCommand| {
        let index = usize::from(command.starts.0);
        let press = (command.airborne, command.motion, command.directions, command.buttons);
        (press, names.moves[index].cost, &rules[index].conditions)
    };
    if keys(first) != keys(second) {
        return false;
    }
    // Follow-ups clash only if some move allows both at once.
    let is_follow_up = rules[usize::from(first.starts.0)].conditions.states == StartStates::NONE;
    !is_follow_up || rules.iter().any(|earlier| allows_both(earlier, first.starts, second.starts))
}

fn allows_both(earlier: &MoveRules, first: MoveId, second: MoveId) -> bool {
    let leading_to = |id| earlier.cancels.iter().filter(move |rule| rule.into.contains(id));
    leading_to(first).any(|one| {
        leading_to(second)
            .any(|other| one.window == other.window && one.on & other.on != ContactSet::default())
    })
}

/// The least comes first. That is a move which only interrupts, such as a burst, and then supers,
/// specials, chords, command normals and normals. Ties go to the longer motion, a chord, the more
/// exact direction, more buttons, more conditions, the heavier button and the greater cost.
fn priority(command: &MoveCommand, built: &Move, rules: &MoveRules) -> impl Ord + use<> {
    let states = rules.conditions.states;
    let only_interrupts = states != StartStates::NONE && !states.contains(StartStates::NEUTRAL);
    let class = if command.is_chord() { built.class.min(Class::Throw) } else { built.class };
    let buttons = command.buttons.bits();
    // Format 1 ranked a plain throw by its direction, and its matches must still compute the same.
    let is_chord = command.is_chord() && binding(command, rules).is_none();
    let stick = (command.motion.is_none(), command.motion, !is_chord, command.directions.count());
    let needs = (buttons.count_ones(), rules.conditions.count(), buttons, built.cost);
    (!(only_interrupts && command.is_chord()), class, stick, Reverse(needs))
}

/// The same command in the closed table, if that can say all that its move needs.
pub(super) fn binding(command: &MoveCommand, rules: &MoveRules) -> Option<Binding> {
    use Trigger::{Heavy, Light, Medium, Special, Throw};
    if rules.conditions.count() > 0 {
        return None;
    }
    let mut triggers = [Light, Medium, Heavy, Special, Throw].into_iter();
    let closed = Command {
        airborne: command.airborne?,
        motion: match command.motion {
            Some(motion) => Some(motion.to_motion()?),
            None => None,
        },
        directions: command.directions,
        trigger: triggers.find(|trigger| trigger.input() == command.buttons)?,
    };
    Some(Binding { command: closed, starts: command.starts, shortcut: command.shortcut })
}
