//! Puts a finding into words.

use hindsight_sim::data::{MatchData, MoveId};

use crate::opportunity::{Lapse, Opportunity, Situation};
use crate::route::DOWN_BACK;
use crate::{Finding, FindingKind};

/// What follows the subject in a finding's sentence.
pub(crate) fn predicate(finding: &Finding, data: &MatchData) -> String {
    let Opportunity { situation, dealt, taken, was_fatal, by, .. } = finding.opportunity;
    let theirs = |id: MoveId| &data.fighters[by.other()][id].name;
    let ours = |id: MoveId| &data.fighters[by][id].name;
    let names: Vec<&str> = finding.moves.iter().map(|listed| listed.name.as_str()).collect();
    let walk = if finding.begins_with_walk() { "a walk forward and " } else { "" };
    let route = format!("{walk}{}", names.join(", then "));
    let fatal = if was_fatal { ", and the round" } else { "" };
    let cost = format!("It cost {taken} health{fatal}.");

    let chance = match situation {
        Situation::Blocked(id) => {
            format!("blocked {}, and could have punished it with {route}", theirs(id))
        }
        Situation::Parried(id) => {
            format!("parried {}, and could have punished it with {route}", theirs(id))
        }
        Situation::Whiffed(id) => {
            format!("could have punished the missed {} with {route}", theirs(id))
        }
        Situation::Gap { after, before } => format!(
            "could have hit first, in the gap between {} and {}, with {route}",
            theirs(after),
            theirs(before)
        ),
        Situation::Jump => format!("could have hit them out of their jump with {route}"),
        Situation::Hit(id) => format!("hit with {}, and could have gone on with {route}", ours(id)),
        Situation::Incoming(id, lapse) => {
            let lead = match lapse {
                Lapse::TooSlow => "had time to block".to_owned(),
                Lapse::CounterHit(own) => {
                    format!("pressed {}, and without it could have blocked", ours(own))
                }
                Lapse::Punished(own) => {
                    format!("got punished for {}, and without it could have blocked", ours(own))
                }
                Lapse::OffGuard => "could have blocked".to_owned(),
            };
            let guard = if finding.route.before == DOWN_BACK { "down and back" } else { "back" };
            let attack = theirs(id);
            return format!("{lead} {attack}, by holding {guard}. {cost}");
        }
        Situation::Thrown(id, _) => {
            return format!(
                "could have broken {}, by pressing Throw as it caught. {cost}",
                theirs(id)
            );
        }
    };
    let damage = finding.damage;
    if finding.kind == FindingKind::MissedFinish {
        format!("{chance}, for a K.O. in round {}.", finding.round)
    } else if dealt > 0 {
        format!("{chance}, for {damage} damage instead of {dealt}.")
    } else if taken > 0 {
        format!("{chance}, for {damage} damage instead of taking {taken}.")
    } else {
        format!("{chance}, for {damage} damage.")
    }
}
