//! Works out what each move can be cut short with: its cancels, its chain and its follow-ups.

use hindsight_sim::Input;
use hindsight_sim::data::{
    Cancel, CancelRule, Class, ContactSet, Move, MoveId, MoveSet, Phase, Stance, StartStates,
};

use super::command::Chain;
use super::defaults;
use super::names::Names;
use super::timing::FrameData;
use super::version::MoveVersion;

/// In `cancel`, each of these words means every move of its class that needs no other before it.
pub(super) const CLASS_WORDS: [(&str, Class); 2] =
    [("special", Class::Special), ("super", Class::Super)];
const WORDS: [&str; 4] = ["special", "super", "jump", "dash"];

/// What one entry of `cancel` means.
#[derive(PartialEq)]
pub(super) enum Target {
    Moves(Vec<MoveId>),
    Jump,
    Dash,
}

/// A move's id comes first, and then the words, in any letter case.
pub(super) fn target(name: &str, names: &Names) -> Option<Target> {
    let found = names.find(name);
    if !found.is_empty() {
        return Some(Target::Moves(found));
    }
    let word = name.trim().to_ascii_lowercase();
    if let Some(&(_, class)) = CLASS_WORDS.iter().find(|(known, _)| *known == word) {
        let of_class = names.each_move().filter(|(_, other, built)| {
            built.class == class && other.states().contains(StartStates::NEUTRAL)
        });
        return Some(Target::Moves(of_class.map(|(id, ..)| id).collect()));
    }
    match word.as_str() {
        "jump" => Some(Target::Jump),
        "dash" => Some(Target::Dash),
        _ => None,
    }
}

/// What a move's `cancel` and the fighter's `chain` allow. The closed [`Cancel`] holds as much of
/// it as it can, and a [`CancelRule`] the rest.
pub(super) fn of(
    version: &MoveVersion,
    chain: Option<&Chain>,
    names: &Names,
) -> (Vec<Cancel>, Vec<CancelRule>) {
    let file = version.file;
    let during = version.optional(&file.cancel_during).unwrap_or(defaults::CANCEL_WINDOW);
    let window = during.window(version.frame_data());
    let on =
        version.contacts("cancel_on", "cancel_on", &file.cancel_on).unwrap_or(ContactSet::CONTACT);
    let mut rule = CancelRule::new(window, on, MoveSet::default());
    let mut named = Vec::new();
    for name in file.cancel.iter().take(super::MAX_LIST_LENGTH) {
        match target(name, names) {
            Some(Target::Moves(moves)) => named.extend(moves),
            Some(movement) => {
                rule.jump |= movement == Target::Jump;
                rule.dash |= movement == Target::Dash;
                // In the air, a jump or a dash is one of the fighter's moves.
                named.extend(air_movement(&movement, names));
            }
            None => names.report_unknown(version, "cancel", name, &WORDS),
        }
    }

    let mut on_contact = chain.map_or(Vec::new(), |chain| chained(version, chain, names));
    if on == ContactSet::CONTACT {
        on_contact.append(&mut named);
    }
    let has_rule = rule.jump || rule.dash || !named.is_empty();
    rule.into = named.into_iter().collect();
    let cancel = Cancel { window, into: on_contact.iter().copied().collect() };
    (
        Vec::from_iter((!on_contact.is_empty()).then_some(cancel)),
        Vec::from_iter(has_rule.then_some(rule)),
    )
}

/// The double jumps or the air dashes: air moves whose command has no button.
pub(super) fn air_movement(wanted: &Target, names: &Names) -> Vec<MoveId> {
    let is_wanted = |version: &MoveVersion| {
        version.input().is_some_and(|input| {
            let kind = if input.motion().is_some() { Target::Dash } else { Target::Jump };
            kind == *wanted && input.is_airborne() && !input.has_button()
        })
    };
    names.each_move().filter(|(_, version, _)| is_wanted(version)).map(|(id, ..)| id).collect()
}

/// The normals that come later in the chain than `version`.
pub(super) fn chained(version: &MoveVersion, chain: &Chain, names: &Names) -> Vec<MoveId> {
    let Some(own) = chain_button(version).filter(|_| version.file.chains != Some(false)) else {
        return Vec::new();
    };
    let is_later = |other| chain_button(other).is_some_and(|button| chain.leads(own, button));
    names.each_move().filter(|(_, other, _)| is_later(other)).map(|(id, ..)| id).collect()
}

/// The button of a standing or crouching normal.
pub(super) fn chain_button(version: &MoveVersion) -> Option<Input> {
    let is_ground_normal = version.class() == Class::Normal
        && version.stance() != Stance::Air
        && version.states().contains(StartStates::NEUTRAL);
    Some(version.input().filter(|_| is_ground_normal)?.presses[0])
}

/// The rules that let the move `id` follow others, each with the move that it belongs to.
pub(super) fn follow_ups(
    id: MoveId,
    version: &MoveVersion,
    names: &Names,
) -> Vec<(MoveId, CancelRule)> {
    let file = version.file;
    let on = version.contacts("after_on", "after_on", &file.after_on).unwrap_or(ContactSet::ANY);
    let into = MoveSet::from_iter([id]);
    let mut rules = Vec::new();
    let names_given = file.after.iter().take(super::MAX_LIST_LENGTH);
    for earlier in names_given.flat_map(|name| names.all(version, "after", name)) {
        let built: &Move = &names.moves[usize::from(earlier.0)];
        let frames = FrameData::of(built);
        let from_active = frames.phases(Phase::Active, Phase::Recovery);
        let windows = match file.after_during {
            Some(during) => vec![(during.window(frames), on)],
            // A stance has no attack to wait for, and a projectile has gone once it is fired.
            None if built.hits.is_empty() && built.throw.is_none() => vec![(from_active, on)],
            None => vec![
                (from_active, on & ContactSet::CONTACT),
                (frames.phases(Phase::Recovery, Phase::Recovery), on & ContactSet::MISS),
            ],
        };
        let count_before = rules.len();
        for (window, on) in windows {
            if window.first <= window.last && on != ContactSet::default() {
                rules.push((earlier, CancelRule::new(window, on, into)));
            }
        }
        if rules.len() == count_before {
            let message = format!("it can never follow `{}`", built.id);
            version.error("after", format!("{message}; give an `after_during` within that move"));
        }
    }
    rules
}
