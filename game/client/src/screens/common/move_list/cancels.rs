//! Puts into words what a move can be cut short with: its chain, its cancels and its follow-ups.

use hindsight_sim::data::{CancelRule, Class, ContactSet, MoveId, Stance, StartStates};

use super::entry::Entry;

/// Every cancel of `parts`, of both kinds.
fn rules(entry: &Entry, parts: &[MoveId]) -> Vec<CancelRule> {
    let mut rules = Vec::new();
    for &part in parts {
        let on_contact = entry.fighter[part].cancels.iter();
        rules.extend(
            on_contact
                .map(|cancel| CancelRule::new(cancel.window, ContactSet::CONTACT, cancel.into)),
        );
        rules.extend(&entry.table[part].cancels);
    }
    if !entry.is_attack() {
        // The sim counts such a move as a miss every time, but a player does not.
        for rule in rules.iter_mut().filter(|rule| rule.on & ContactSet::MISS == ContactSet::MISS) {
            rule.on = ContactSet::ANY;
        }
    }
    rules
}

fn allows(rule: &CancelRule, next: &Entry) -> bool {
    next.versions.iter().any(|&id| rule.into.contains(id))
}

/// The ways in which `parts` of `entry` may have gone for `next` to follow. It may be empty.
pub(super) fn contacts(entry: &Entry, parts: &[MoveId], next: &Entry) -> ContactSet {
    let allowing = rules(entry, parts).into_iter().filter(|rule| allows(rule, next));
    allowing.fold(ContactSet::default(), |on, rule| on | rule.on)
}

/// Such as "hit or block". There is nothing to say if every way will do.
pub(super) fn contact_words(on: ContactSet) -> Option<String> {
    let ways =
        [(ContactSet::HIT, "hit"), (ContactSet::BLOCK, "block"), (ContactSet::MISS, "a miss")];
    let words: Vec<&str> =
        ways.into_iter().filter(|&(way, _)| on & way == way).map(|(_, word)| word).collect();
    (on != ContactSet::ANY).then(|| words.join(" or "))
}

/// Such as "Chains into M, H. Cancels into specials, a jump." Follow-ups have rows of their own.
pub(super) fn describe(entry: &Entry, entries: &[Entry]) -> String {
    let rules = rules(entry, &entry.parts());
    let commands: Vec<&Entry> = entries
        .iter()
        .filter(|other| {
            other.has_input() && other.rules().conditions.states.contains(StartStates::NEUTRAL)
        })
        .collect();
    let mut sentences = Vec::new();
    let mut described = Vec::new();
    for rule in &rules {
        if described.contains(&rule.on) {
            continue;
        }
        described.push(rule.on);
        let alike: Vec<CancelRule> =
            rules.iter().filter(|other| other.on == rule.on).copied().collect();
        let (chain, cancels) = targets(&alike, &commands);
        let when = match contact_words(rule.on) {
            _ if rule.on == ContactSet::CONTACT => String::new(),
            Some(words) => format!(" on {words}"),
            None if entry.is_attack() => ", even on a miss".into(),
            None => String::new(),
        };
        for (verb, targets) in [("Chains", chain), ("Cancels", cancels)] {
            if !targets.is_empty() {
                // A name may have a comma of its own, as in "Air Dash, back".
                let separator = if targets.concat().contains(',') { "; " } else { ", " };
                sentences.push(format!("{verb} into {}{when}.", targets.join(separator)));
            }
        }
    }
    sentences.join(" ")
}

/// What `rules` allow, as the buttons that they chain into and then all else. A whole kind of move
/// is one word.
fn targets<'a>(rules: &[CancelRule], commands: &[&Entry<'a>]) -> (Vec<&'a str>, Vec<&'a str>) {
    let is_allowed = |next: &Entry| rules.iter().any(|rule| allows(rule, next));
    let jumps = rules.iter().any(|rule| rule.jump);
    let dashes = rules.iter().any(|rule| rule.dash);
    let mut chain = Vec::new();
    let mut cancels = Vec::new();
    for kind in
        ["L", "M", "H", "air attacks", "specials", "supers"].map(Some).into_iter().chain([None])
    {
        let members = commands.iter().filter(|next| kind_of(next) == kind);
        let allowed: Vec<_> = members.clone().filter(|next| is_allowed(next)).collect();
        match kind {
            Some(word) if !allowed.is_empty() && allowed.len() == members.count() => {
                let is_button = word.len() == 1;
                if is_button { chain.push(word) } else { cancels.push(word) }
            }
            // "A jump" and "a dash" already cover those in the air.
            _ => {
                let named = allowed.iter().filter(|next| next.has_button() || !(jumps || dashes));
                cancels.extend(named.map(|next| next.name()));
            }
        }
    }
    cancels.extend(jumps.then_some("a jump"));
    cancels.extend(dashes.then_some("a dash"));
    (chain, cancels)
}

/// The word for a move and all its like: a ground normal's button, or its sort.
fn kind_of(entry: &Entry) -> Option<&'static str> {
    let first = entry.first();
    match first.class {
        Class::Special => Some("specials"),
        Class::Super => Some("supers"),
        Class::Normal | Class::CommandNormal if first.stance == Stance::Air => {
            entry.has_button().then_some("air attacks")
        }
        Class::Normal => ["L", "M", "H"].into_iter().find(|&button| entry.buttons() == button),
        _ => None,
    }
}
