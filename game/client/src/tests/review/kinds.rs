//! Every kind of turning point, planted, for a modded fighter with the longest names that are allowed.

use hindsight_data::parse_inputs;
use hindsight_play::Match;
use hindsight_review::FindingKind::{self, *};
use hindsight_sim::Fx;

use super::moments::solution;
use super::*;

/// The most letters in the name of a fighter or a move.
const LONGEST_NAME: usize = 40;
/// Long enough for any move to end after the last input.
const SETTLE_FRAMES: usize = 150;

/// Ember again, as `wordy`.
fn with_long_names() -> Arc<Library> {
    let lengthen = |line: &str| match line.strip_prefix("name = \"") {
        Some(name) => {
            let name = name.replace('"', " of the Wandering Mountain Wind Monastery");
            format!("name = \"{}\"\n", &name[..LONGEST_NAME])
        }
        None => format!("{line}\n"),
    };
    let library = shipped();
    let moves = library.files().get("fighters/ember/moves.toml").unwrap().text();
    let moves: String = moves.lines().map(lengthen).collect();
    let added = Files::from_texts([("fighters/wordy/moves.toml", moves.as_str())]);
    Arc::new(Library::load(library.files().overlaid(&added)).unwrap())
}

/// In both `lists` of inputs, 6 is toward the opponent.
fn planted(library: &Library, kind: FindingKind, distance: i32, lists: [&str; 2]) -> Played {
    let options = library.rules().options;
    let fighters = ["wordy"; 2].map(str::to_owned);
    let mut setup = MatchSetup::new(replay::Mode::Local, fighters, "temple".into(), options);
    setup.names = ["W", "M"].map(|letter| letter.repeat(MAX_NAME_CHARS));
    let data = library.match_data(["wordy"; 2], options).unwrap();
    let mut start = data.start_without_intro(0);
    data.place(&mut start, Fx::from_num(distance), None);
    if kind == MissedFinish {
        data.set_health(&mut start, Side::P1, 700);
        data.set_health(&mut start, Side::P2, 1000);
    }
    let lists = lists.map(|list| parse_inputs(list).unwrap());
    let mut game = LocalMatch::new(Match::with_data(data, start), [None, None]);
    for frame in 0..lists[0].len().max(lists[1].len()) + SETTLE_FRAMES {
        let held = |side: Side| lists[side].get(frame).copied().unwrap_or_default();
        game.tick(|side| held(side).facing(side.starting_facing()));
    }
    Played { setup, game }
}

#[test]
fn each_kind_is_told_in_full_and_can_be_passed() {
    let jabs = "6*40 5L 5*40 ".repeat(3);
    let presses = "5*39 5H 5*41 ".repeat(3);
    let throws = "6*60 5LM 5*120 ".repeat(3);
    let cases = [
        (MissedPunish, 0, ["1*120", "6 2 3H"]),
        (MissedWhiffPunish, 230, ["5", "6 2 3H"]),
        (WeakPunish, 0, ["1*30 5*26 5L", "6 2 3H"]),
        (DroppedCombo, 0, ["5M 5*33 2M", "5*10 1*80"]),
        (MissedGap, 0, ["1*120", "5M 5*31 5H"]),
        (MissedAntiAir, 220, ["5", "9*4 5*24 5H"]),
        (MissedFinish, 0, ["1*120", "6 2 3H 5*120 6*60 5H"]),
        (MissedBlock, 400, ["5", "2 3 6L"]),
        (UnsafeMove, 0, ["6 2 3H", "1*56 5H"]),
        (CounterHit, 0, [&presses, &jabs]),
        (OpenGuard, 0, ["5", &jabs]),
        (MissedThrowBreak, 0, ["1*500", &throws]),
    ];
    let library = with_long_names();
    for (kind, distance, lists) in cases {
        let played = planted(&library, kind, distance, lists);
        let finding = &played.turning_points(Side::P1)[0];
        assert_eq!(finding.kind, kind);
        let (name, sentence) = (kind.name(), finding.text(&played.setup.names[0]));

        let mut game = played.review([true; 2], false);
        let card = game.press("Down").check(&format!("{name}-card")).words();
        assert!(card.contains(&sentence) && card.contains(kind.explanation()), "{card}");
        let total = format!("the worst of 3, worth {} in all", finding.stake);
        let is_habit = matches!(kind, CounterHit | OpenGuard | MissedThrowBreak);
        assert_eq!(card.contains(&total), is_habit, "{card}");

        let happened = game.press("Enter").check(&format!("{name}-happened")).words();
        assert!(happened.contains(kind.explanation()), "{happened}");
        let better = game.press("Enter").check(&format!("{name}-better")).words();
        assert!(better.contains(&sentence), "{better}");

        let task = game.press("Enter").check(&format!("{name}-try")).words();
        let is_block = matches!(kind, MissedBlock | UnsafeMove | CounterHit | OpenGuard);
        assert_eq!(task.contains("hold the keys shown"), is_block, "{task}");
        game.perform(&solution(&played.record(), finding), 1).until("Turning point: menu");
        assert!(game.shows("That's it"));
    }
}

#[test]
fn a_walk_before_the_first_move_is_among_the_keys_shown() {
    let just_out_of_reach = 310;
    let played = planted(&with_long_names(), MissedWhiffPunish, just_out_of_reach, ["5", "6 2 3H"]);
    let mut game = played.review([true, false], false);
    let card = game.press("Down").check("walk-card").words();
    assert!(card.contains("with a walk forward") && card.contains("Walk forward"), "{card}");
    let text = game.press("Left Enter").check("walk-try").text();
    assert!(text.windows(3).any(|step| step == ["Walk forward", "hold ", "D"]), "{text:?}");
}
