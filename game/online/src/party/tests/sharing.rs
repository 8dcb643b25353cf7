//! Fighters and rules that only one member has.

use std::sync::Arc;

use hindsight_data::{Files, Library, Pack, shipped};

use super::*;
use crate::TransferState;
use crate::tests::{OTHER_RULES, accepting, library_with, modded, playing};

fn watcher(name: &str) -> PeerSettings {
    PeerSettings { sits_out: true, ..person(name) }
}

fn join_modded(evening: &mut Evening, id: &str, settings: PeerSettings, destination: Destination) {
    evening.library = modded(&shipped(), id);
    evening.join_and_wait(playing(id, settings), destination);
    evening.library = shipped();
}

fn is_asked(party: &Party) -> bool {
    party.sharing().incoming().is_some_and(|it| it.state == TransferState::Asked)
}

fn answer(party: &mut Party, accepts: bool) {
    let sharing = party.sharing_mut();
    let id = sharing.incoming().unwrap().id;
    if accepts { sharing.accept(id) } else { sharing.decline(id) }
}

#[test]
fn two_members_fighters_reach_the_referee_each_other_and_all_who_watch() {
    for (blind_pick, is_in_room) in [(false, false), (true, false), (false, true)] {
        let rules = PartyRules { blind_pick, first_to: 2, ..PartyRules::default() };
        let mut evening = Evening::new(1, lossy(), rules, accepting(watcher("Ada")));
        if is_in_room {
            evening.open_room();
        }
        let way = if is_in_room { evening.by_room() } else { evening.by_address() };
        for name in ["Di", "Ed", "Flo", "Gus", "Hal"] {
            evening.join_and_wait(accepting(watcher(name)), way.clone());
        }
        evening.add_spectator_with(accepting(person("")), way.clone());
        join_modded(&mut evening, "thorn", accepting(champion("Bo")), way.clone());
        join_modded(&mut evening, "rose", accepting(statue("Cy")), way);
        evening.play(2);
        evening.run(3.0);
        assert_eq!(evening.results()[..2], ["Bo > Cy"; 2]);
        for game in &evening.games {
            assert!(game.party.results.agreements >= 2, "{}", evening.describe());
        }
        assert!(evening.spectators[0].results().len() >= 2);
    }
}

#[test]
fn the_referee_fetches_a_fighter_that_both_players_have() {
    let mut evening = Evening::of(PartyRules::default(), [watcher("Ada")]);
    let way = evening.by_address();
    join_modded(&mut evening, "thorn", champion("Bo"), way.clone());
    join_modded(&mut evening, "thorn", statue("Cy"), way);
    evening.play(1);
    assert_eq!(evening.results(), ["Bo > Cy"]);
    assert!(is_asked(&evening["Ada"]), "the host's own player has a say in what it is shown");
}

#[test]
fn everyone_is_told_when_the_referee_cannot_get_a_fighter() {
    let too_large = "#\n".repeat(Pack::MAX_UNPACKED_BYTES / 2);
    let look = Files::from_texts([("fighters/thorn/look.toml", too_large.as_str())]);
    let files = modded(&shipped(), "thorn").files().overlaid(&look);
    let mut evening = Evening::of(PartyRules::default(), [watcher("Ada")]);
    let way = evening.by_address();
    evening.library = Arc::new(Library::load(files).unwrap());
    evening.join_and_wait(playing("thorn", champion("Bo")), way.clone());
    evening.join_and_wait(playing("thorn", statue("Cy")), way);
    let is_told = |party: &Party| {
        party.chat().lines().any(|line| line.to_string().contains("could not get Bo's fighter"))
    };
    evening.run_until(20.0, |it| it.games.iter().all(|game| is_told(&game.party)));
    evening.run(0.1);
    assert!(evening.game("Bo").notices.iter().any(|it| it.contains("could not get your fighter")));
}

#[test]
fn a_watcher_who_declines_or_never_answers_holds_nobody_up_and_has_the_results() {
    let players = [accepting(champion("Ada")), watcher("Cy"), watcher("Di"), watcher("Ed")];
    let mut evening = Evening::of(PartyRules::default(), players);
    let way = evening.by_address();
    join_modded(&mut evening, "thorn", statue("Bo"), way);
    evening.run_until(10.0, |it| ["Cy", "Di", "Ed"].iter().all(|&name| is_asked(&it[name])));
    assert_eq!(evening["Cy"].sharing().incoming().unwrap().who, "Bo");
    answer(&mut evening["Cy"], false);
    answer(&mut evening["Di"], true);
    evening.play(2);
    evening.run(2.0);
    let watched = ["Cy", "Di", "Ed"].map(|name| evening[name].results.agreements);
    assert_eq!(watched, [0, 2, 0]);
    assert!(["Cy", "Di", "Ed"].iter().all(|&name| evening[name].results().len() == 2));
    assert!(evening.game("Cy").notices[0].contains("That match is not shown"));
}

#[test]
fn an_opponent_who_declines_sends_the_modder_back_to_choose() {
    for blind_pick in [false, true] {
        let rules = PartyRules { blind_pick, ..PartyRules::default() };
        let mut evening = Evening::of(rules, [watcher("Ada"), person("Cy")]);
        let way = evening.by_address();
        join_modded(&mut evening, "thorn", person("Bo"), way);
        evening.run(2.0);
        let ready_up = |evening: &mut Evening| {
            ["Bo", "Cy"].map(|name| evening[name].peer_mut().unwrap().set_ready(true))
        };
        ready_up(&mut evening);
        evening.run_until(10.0, |evening| is_asked(&evening["Cy"]));
        answer(&mut evening["Cy"], false);
        evening.run(2.0);
        assert!(evening.game("Bo").notices[0].contains("Cy did not take your fighter"));
        evening["Bo"].peer_mut().unwrap().set_fighter("gale");
        ready_up(&mut evening);
        evening.reach_match(["Bo", "Cy"]);
    }
}

#[test]
fn a_member_gets_no_turn_until_it_has_accepted_the_hosts_rules() {
    let data = library_with(&[OTHER_RULES]);
    let mut evening =
        Evening::with_data(1, lossy(), PartyRules::default(), accepting(bot("Ada")), data);
    let way = evening.by_address();
    join_modded(&mut evening, "thorn", person("Bo"), way.clone());
    evening.join_and_wait(person("Cy"), way);
    evening.run(5.0);
    assert!(evening.state().set.is_none());
    answer(&mut evening["Cy"], false);
    answer(&mut evening["Bo"], true);
    evening.run(3.0);
    assert!(evening.ending_of("Cy").1.contains("did not accept the host's rules"));
    evening["Bo"].peer_mut().unwrap().set_ready(true);
    evening.play(1);
    assert!(evening["Ada"].results()[0].winner.is_some());
}

#[test]
fn a_modder_who_dies_while_sending_costs_only_their_own_turn() {
    let players = [accepting(champion("Ada")), watcher("Cy")];
    let mut evening = Evening::of(PartyRules::default(), players);
    let way = evening.by_address();
    join_modded(&mut evening, "thorn", statue("Bo"), way);
    evening.run_until(10.0, |it| it["Bo"].sharing().outgoing().any(|it| it.bytes_done > 0));
    evening.crash("Bo");
    evening["Cy"].set_sitting_out(false);
    evening.run_until(20.0, |evening| evening["Cy"].peer().is_some());
    evening["Cy"].peer_mut().unwrap().set_ready(true);
    evening.reach_match(["Ada", "Cy"]);
    assert!(evening["Ada"].sharing().incoming().is_none());
}
