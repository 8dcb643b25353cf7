//! A move as a player thinks of it: its light, medium and heavy versions together, with the parts
//! that follow by themselves.

use std::collections::HashMap;

use hindsight_sim::Side;
use hindsight_sim::data::{
    Branch, BranchOn, ContactSet, EffectKind, FighterData, MatchData, Move, MoveId, MoveRules,
    MoveTable, StartStates, StickMotion,
};

/// The presses of a command that takes any two of the three attack buttons.
const ANY_TWO: [&str; 3] = ["LM", "LH", "MH"];

#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub(super) fighter: &'a FighterData,
    pub(super) table: &'a MoveTable,
    /// Never empty.
    pub(super) versions: Vec<MoveId>,
}

/// The button of a version such as `fireball_l`. A move that is only `like` another has none.
pub(super) fn version_letter(version: &Move) -> Option<&str> {
    let suffix = version.id.strip_prefix(&version.family)?.strip_prefix('_')?;
    let (_, letter) = version.name.rsplit_once(' ')?;
    (letter.eq_ignore_ascii_case(suffix) && version.input.ends_with(letter)).then_some(letter)
}

/// Splits `236LM/LH` into the stick's part and the buttons'.
fn split_command(command: &str) -> (&str, &str) {
    command.split_at(command.find(char::is_uppercase).unwrap_or(command.len()))
}

/// Players do not think of standing still as a direction, or know what `j.` means.
fn readable_stick(stick: &str) -> String {
    stick.replace("j.", "in the air ").replace('5', "")
}

/// `L+M` from `LM`. Special comes first, as in "the easy special, with Heavy".
fn readable_press(press: &str) -> String {
    let held: Vec<&str> =
        ["S", "L", "M", "H"].into_iter().filter(|&button| press.contains(button)).collect();
    held.join("+")
}

fn readable_presses(presses: &[&str]) -> String {
    if presses == ANY_TWO {
        return " any two of LMH".into();
    }
    presses.iter().copied().map(readable_press).collect::<Vec<_>>().join("/")
}

impl<'a> Entry<'a> {
    /// All of one side's moves, in the order of their file.
    pub(super) fn all(data: &'a MatchData, side: Side) -> Vec<Entry<'a>> {
        let fighter = &*data.fighters[side];
        let table = &*data.move_tables[side];
        let moves: Vec<_> = fighter.each_move().collect();
        let groups = moves.chunk_by(|(_, a), (_, b)| {
            a.family == b.family && version_letter(a).is_some() && version_letter(b).is_some()
        });
        groups
            .map(|group| Entry {
                fighter,
                table,
                versions: group.iter().map(|&(id, _)| id).collect(),
            })
            .collect()
    }

    pub(super) fn first(&self) -> &'a Move {
        &self.fighter[self.versions[0]]
    }

    /// The rules of its first version. Every version has the same conditions.
    pub(super) fn rules(&self) -> &'a MoveRules {
        &self.table[self.versions[0]]
    }

    pub(super) fn has_input(&self) -> bool {
        !self.first().input.is_empty()
    }

    pub(super) fn has_button(&self) -> bool {
        !split_command(&self.first().input).1.is_empty()
    }

    /// Whether it can hit, and so be said to miss.
    pub(super) fn is_attack(&self) -> bool {
        self.versions.iter().any(|&id| self.damage(id) > 0)
    }

    /// Whether its command works only during another move that names it.
    pub(super) fn is_follow_up(&self) -> bool {
        self.has_input() && self.rules().conditions.states == StartStates::NONE
    }

    /// "Fireball", for "Fireball L" and the rest.
    pub(super) fn name(&self) -> &'a str {
        let first = self.first();
        let stem = version_letter(first).and_then(|letter| first.name.strip_suffix(letter));
        stem.map_or(&first.name, str::trim_end)
    }

    /// Its buttons, in the notation that the screen draws.
    pub(super) fn buttons(&self) -> String {
        let inputs = self.versions.iter().map(|&id| split_command(&self.fighter[id].input).1);
        let presses: Vec<&str> = inputs.flat_map(|buttons| buttons.split('/')).collect();
        readable_presses(&presses)
    }

    /// Its whole command. The motion is written once, as in `236L/M/H`.
    pub(super) fn command(&self) -> String {
        let (stick, _) = split_command(&self.first().input);
        if self.rules().conditions.states == StartStates::KNOCKDOWN
            && stick.len() == 1
            && !self.has_button()
        {
            // A way to get up is held, and not tapped.
            return format!("[{stick}]");
        }
        format!("{}{}", readable_stick(stick), self.buttons()).trim_start().into()
    }

    /// Each of its shortcuts, with any charge that it still needs and the version that it gives.
    pub(super) fn shortcuts(&self) -> String {
        let shortcuts = self.versions.iter().filter_map(|&id| {
            let (stick, buttons) = split_command(self.fighter[id].shortcut.as_ref()?);
            let mut commands = self.table.commands().iter();
            let charge =
                match commands.find(|command| command.starts == id && command.shortcut)?.motion {
                    Some(StickMotion::ChargedBack) => "[4] then ",
                    Some(StickMotion::ChargedDown) => "[2] then ",
                    _ => "",
                };
            let presses = readable_presses(&buttons.split('/').collect::<Vec<_>>());
            let version = version_letter(&self.fighter[id]).map(|letter| format!(" ({letter})"));
            Some(format!(
                "{charge}{}{presses}{}",
                readable_stick(stick),
                version.unwrap_or_default()
            ))
        });
        shortcuts.collect::<Vec<_>>().join(" ")
    }

    /// Its versions, and every move with no input that they turn into with no choice by the player.
    pub(super) fn parts(&self) -> Vec<MoveId> {
        let mut parts = self.versions.clone();
        let mut index = 0;
        while let Some(&part) = parts.get(index) {
            for next in self.automatic_branches(part).map(|branch| branch.to) {
                if !parts.contains(&next) {
                    parts.push(next);
                }
            }
            index += 1;
        }
        parts
    }

    fn automatic_branches(&self, id: MoveId) -> impl Iterator<Item = &Branch> {
        let branches = self.table[id].branches.iter();
        branches
            .filter(|branch| !matches!(branch.on, BranchOn::Hold | BranchOn::Release))
            .filter(|branch| self.fighter[branch.to].input.is_empty())
    }

    /// The damage of one version with its later parts, before scaling.
    pub(super) fn damage(&self, version: MoveId) -> i64 {
        self.damage_from(version, &mut HashMap::new())
    }

    /// `known` holds each part's damage by its index. A part may be fired twice, and counts twice. It
    /// is 0 until it has been added up, since parts may go in a circle.
    fn damage_from(&self, id: MoveId, known: &mut HashMap<u8, i64>) -> i64 {
        if let Some(&damage) = known.get(&id.0) {
            return damage;
        }
        known.insert(id.0, 0);
        let rules = &self.table[id];
        let mut damage: i64 =
            self.fighter[id].attacks().map(|attack| i64::from(attack.damage)).sum();
        if let Some(projectile) = self.fighter[id].projectile.filter(|_| rules.projectile.harmless)
        {
            damage -= i64::from(projectile.attack.damage) * i64::from(projectile.hits);
        }
        let fired = rules.effects.iter().filter_map(|effect| match effect.kind {
            EffectKind::Fire(fired) => Some(fired),
            _ => None,
        });
        for shot in fired.chain(rules.projectile.then) {
            damage = damage.saturating_add(self.damage_from(shot, known));
        }
        // Only one branch is taken. One with conditions is an exception, such as an install's.
        // So is a parry, for a move that attacks without one.
        let usual = self.automatic_branches(id).filter(|branch| {
            self.table[branch.to].conditions.gauges.is_empty()
                && (branch.on != BranchOn::Parry || damage == 0)
        });
        let gains = usual
            .map(|branch| self.damage_from(branch.to, known) - self.damage_cut_off(id, branch));
        let gain = gains.max().unwrap_or(0);
        let damage = damage.saturating_add(gain);
        known.insert(id.0, damage);
        damage
    }

    /// The damage of the hits that never come, because the first makes the move take `branch`.
    fn damage_cut_off(&self, id: MoveId, branch: &Branch) -> i64 {
        let hits = &self.fighter[id].hits;
        let (BranchOn::Contact(on), Some(window), Some(first)) =
            (branch.on, branch.window, hits.first())
        else {
            return 0;
        };
        if on & ContactSet::HIT != ContactSet::HIT || first.window.first >= window.last {
            return 0;
        }
        let later = hits[1..].iter().filter(|hit| hit.window.first >= window.first);
        later.map(|hit| i64::from(hit.attack.damage)).sum()
    }
}
