//! The audit: faults that were planted for it, the shipped fighters, and a random player as a check.

mod planted;
mod random_fighters;
mod random_player;
mod roster;

use hindsight_data::{Files, Library, Scenario, shipped};
use hindsight_sim::{Event, EventKind, Side, State};
use hindsight_workshop::{Audit, Finding, FindingKind, audit};

/// The shipped rules and shared moves, with one fighter, `x`.
fn library_of(moves: &str) -> Library {
    let shipped = shipped();
    let kept = [Library::RULES_PATH, Library::SHARED_MOVES_PATH]
        .map(|path| (path, shipped.files().get(path).unwrap().text()));
    let files = Files::from_texts(kept.into_iter().chain([("fighters/x/moves.toml", moves)]));
    Library::load(files).unwrap_or_else(|problems| panic!("{problems}\n{moves}"))
}

/// Audits the first fighter, and checks that every finding's scenario shows what it says.
fn checked_audit(library: &Library) -> Audit {
    let audit = audit(library, &library.fighters()[0]);
    for finding in &audit.findings {
        assert_is_shown(library, finding);
    }
    audit
}

fn of_kind(audit: &Audit, kind: FindingKind) -> Vec<&Finding> {
    audit.findings.iter().filter(|finding| finding.kind == kind).collect()
}

/// Each frame's state and events, from the scenario as its file gives it. Nobody is knocked out.
fn play(library: &Library, scenario: &Scenario) -> Vec<(State, Vec<Event>)> {
    let source = hindsight_data::Source::new("finding.toml", &scenario.to_toml());
    let scenario = Scenario::read(&source, library).unwrap();
    let (mut data, mut state) = scenario.set_up(library).unwrap();
    data.options.practice = true;
    let step = |inputs| {
        let events = data.step(&mut state, inputs).to_vec();
        (state.clone(), events)
    };
    scenario.inputs().map(step).collect()
}

fn most_combo_moves(library: &Library, scenario: &Scenario) -> u16 {
    let frames = play(library, scenario);
    frames.iter().map(|(state, _)| state.fighter(Side::P2).combo.moves).max().unwrap_or(0)
}

fn assert_is_shown(library: &Library, finding: &Finding) {
    let frames = play(library, &finding.scenario);
    let count = |by: Side, name: &str| {
        let events = frames.iter().flat_map(|(_, events)| events);
        events.filter(|event| event.by == Some(by) && event.kind.name() == name).count()
    };
    let most_hits = frames.iter().map(|(state, _)| state.fighter(Side::P2).combo.hits).max();
    let is_block = |event: &Event| matches!(event.kind, EventKind::Block { .. });
    let mut since_first_block =
        frames.iter().skip_while(|(_, events)| !events.iter().any(is_block));
    let is_shown = match finding.kind {
        FindingKind::InfiniteCombo | FindingKind::NearInfinite => most_hits >= Some(30),
        FindingKind::InfiniteBlockString => {
            count(Side::P1, "block") >= 30
                && since_first_block.all(|(state, _)| state.fighter(Side::P2).action.is_stunned())
        }
        FindingKind::ThrowLoop | FindingKind::CornerThrowLoop => count(Side::P1, "throw") >= 3,
        FindingKind::Unblockable => count(Side::P1, "block") >= 1 && count(Side::P1, "hit") >= 1,
        FindingKind::Punish => count(Side::P2, "hit") + count(Side::P2, "throw") >= 1,
        FindingKind::Link => most_hits >= Some(2),
        FindingKind::BestCombo | FindingKind::LongestCombo => most_hits >= Some(1),
        _ => return,
    };
    assert!(is_shown, "{:?}\n{}", finding.kind, finding.scenario.to_toml());
}
