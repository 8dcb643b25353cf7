//! What the move list says about each kind of move.

use super::lines::Section;
use super::*;
use crate::tests::with_sampler;

fn sampler() -> MatchData {
    let library = with_sampler();
    library.match_data(["sampler"; 2], library.rules().options).unwrap()
}

fn rows(data: &MatchData) -> Vec<MoveRow> {
    let lines = lines::of(data, Side::P1).into_iter();
    lines.filter_map(|line| if let Line::Move(row) = line { Some(*row) } else { None }).collect()
}

fn row(data: &MatchData, name: &str) -> MoveRow {
    rows(data).into_iter().find(|row| row.name == name).unwrap()
}

#[test]
fn every_move_with_an_input_is_listed() {
    let library = with_sampler();
    for fighter in library.fighters() {
        let data =
            library.match_data([&fighter.id; 2].map(String::as_str), library.rules().options);
        let rows = rows(&data.unwrap());
        for listed in fighter.moves.iter().filter(|listed| !listed.input.is_empty()) {
            assert!(rows.iter().any(|row| listed.name.starts_with(&row.name)), "{}", listed.id);
        }
    }
}

#[test]
fn versions_share_a_row_and_an_enhanced_special_has_its_own() {
    let data = sampler();
    let words = |name| {
        let row = row(&data, name);
        [row.command, row.shortcut, row.cost, row.startup]
    };
    assert_eq!(words("First Cut"), ["236L/M/H", "S (M)", "", "9-13"]);
    assert_eq!(words("Deep Cut"), ["236 any two of LMH", "S+H", "1 stock", "13"]);
}

#[test]
fn follow_ups_are_under_what_they_follow_and_a_circle_of_them_ends() {
    let rows = rows(&sampler());
    let from_cut = rows.iter().skip_while(|row| row.name != "First Cut").take(7);
    let outline: Vec<_> = from_cut.map(|row| (row.depth, &*row.name, &*row.conditions)).collect();
    assert_eq!(
        outline,
        [
            (0, "First Cut", ""),
            (1, "Second Cut", "On hit or block."),
            (2, "Third Cut", "On hit."),
            (2, "Feint", "On a miss."),
            (3, "Feint", "On a miss."),
            (0, "Deep Cut", ""),
            (1, "Second Cut", "On hit or block."),
        ]
    );
}

#[test]
fn held_versions_are_listed_and_other_parts_only_add_their_damage() {
    let data = sampler();
    assert_eq!(row(&data, "Wound Up").command, "keep holding H");
    assert_eq!(row(&data, "Early Release").command, "let go of H");
    assert!(rows(&data).iter().all(|row| row.name != "Riposte"));
    assert_eq!(row(&data, "Counter").versions[0].damage, 1111);
}

#[test]
fn damage_leaves_out_what_a_branch_takes_the_place_of() {
    let data = sampler();
    assert_eq!(["Rush", "Shield"].map(|name| row(&data, name).versions[0].damage), [1211, 300]);
}

#[test]
fn conditions_are_in_plain_words() {
    let data = sampler();
    for (name, conditions) in [
        ("Elbow", "Up close."),
        ("Poke", "From afar."),
        ("Air Dash", "Once a jump."),
        ("Boom", "Uses 1 Ammo."),
        ("Recall", "While Boom is out. Adds 1 to Ammo."),
        ("Fury", "At 30% health or less. Not during Fury. Starts Fury."),
        ("Last Ride", "During Fury."),
    ] {
        assert_eq!(row(&data, name).conditions, conditions);
    }
}

#[test]
fn chains_and_cancels_are_named() {
    let data = sampler();
    assert_eq!(row(&data, "Jab").cancels, "Chains into M, H. Cancels into specials.");
    assert_eq!(row(&data, "Elbow").cancels, "Chains into H. Cancels into a jump, a dash.");
    assert_eq!(row(&data, "Taunt").cancels, "Cancels into First Cut on a miss.");
}

#[test]
fn the_shared_moves_are_a_section_and_a_fighters_own_counter_is_not_in_it() {
    let rows = rows(&sampler());
    let shared = rows.iter().filter(|row| row.section == Section::System);
    let commands: Vec<&str> = shared.map(|row| &*row.command).collect();
    assert_eq!(commands, ["M+H", "M+H", "L+M+H", "L+M+H", "[4]", "[2]"]);
}

#[test]
fn no_shortcut_is_shown_in_a_match_without_them() {
    let mut data = sampler();
    data.options.shortcuts = false;
    assert!(rows(&data).iter().all(|row| row.shortcut.is_empty()));
}

/// A mirror match of each of the game's own fighters.
fn shipped_matches() -> Vec<MatchData> {
    let library = hindsight_data::shipped();
    let mirror = |id: &str| library.match_data([id; 2], library.rules().options).unwrap();
    library.fighters().iter().map(|fighter| mirror(&fighter.id)).collect()
}

#[test]
fn no_note_of_the_games_own_fighters_is_cut() {
    for row in shipped_matches().iter().flat_map(rows) {
        assert!(details::fits(&row, DETAILS), "{row:?}");
    }
}

#[test]
fn a_move_that_cannot_hit_is_never_said_to_miss() {
    for row in shipped_matches().iter().flat_map(rows).filter(|row| row.versions[0].damage == 0) {
        assert!(!row.cancels.contains("miss"), "{row:?}");
    }
}

#[test]
fn a_move_that_only_another_starts_or_fires_is_not_given_a_command() {
    for data in shipped_matches() {
        let table = &data.move_tables[Side::P1];
        for entry in entry::Entry::all(&data, Side::P1).iter().filter(|entry| entry.has_input()) {
            let id = entry.versions[0];
            assert!(table.command_of(id).is_some() && !table.is_only_fired(id), "{}", entry.name());
        }
    }
}

#[test]
fn the_cursor_visits_every_move_and_stays_in_sight_and_no_page_ends_with_a_heading() {
    for data in shipped_matches() {
        let mut screen = MoveListScreen::new(&data, 0);
        let names: Vec<String> = rows(&data).into_iter().map(|row| row.name).collect();
        for (step, expected) in [(1, names.clone()), (-1, names.into_iter().rev().collect())] {
            for name in expected {
                assert_eq!(screen.chosen().unwrap().name, name);
                assert!(screen.visible().contains(&screen.cursor));
                assert!(matches!(screen.lines()[screen.visible().end - 1], Line::Move(_)));
                screen.move_toward(screen.cursor.saturating_add_signed(step));
            }
        }
        assert_eq!((screen.top, screen.cursor), (0, 1));
    }
}

#[test]
fn advantage_is_what_the_workshop_measures_for_either_side() {
    let library = hindsight_data::shipped();
    let data = library.match_data(["gale", "ember"], library.rules().options).unwrap();
    for side in Side::BOTH {
        let fighter = &data.fighters[side];
        for (id, listed) in fighter.each_move() {
            let measured = hindsight_workshop::measure_in_match(&data, side, id);
            assert_eq!(
                measured,
                hindsight_workshop::measure(&library, fighter, id),
                "{}",
                listed.id
            );
        }
    }
}

#[test]
fn advantage_is_put_into_words() {
    let data = shipped_matches().into_iter().find(|data| data.fighters[0].id == "ember").unwrap();
    let words = |name| {
        let (row, mut advantages) = (row(&data, name), Advantages::default());
        advantages.measure(&data, Side::P1, &row);
        [advantages.on_hit(&row.versions).0, advantages.on_block(&row.versions).0]
    };
    // The jab is busy for 10 frames from its hit, and stuns for 14, or for 9 when it is blocked.
    let all = ["Jab", "Rising Flame", "Flying Kick", "Parry"].map(words);
    assert_eq!(all, [["+4", "-1"], ["down", "-30 to -20"], ["varies", "varies"], ["-", "-"]]);
}

#[test]
fn a_projectile_that_is_fired_twice_counts_twice() {
    let rows: Vec<MoveRow> = shipped_matches().iter().flat_map(rows).collect();
    let damage = |name| rows.iter().find(|row| row.name == name).unwrap().versions[0].damage;
    assert_eq!(["Inferno", "Tectonic Wave"].map(damage), [3090, 2800]);
}
