//! Spectators, who get from the host what either player has.

use super::*;

/// The host has other rules and one version of Ember, and the guest another version.
fn modded_match(seed: u64, matches: u32, is_in_room: bool) -> World {
    let mut world = World::new(seed, bad_link());
    let host = library_with(&[OTHER_RULES, (JAB.0, "health = 10000", "health = 9000")]);
    let settings = PeerSettings { options: Some(short_match(20)), ..accepting(bot(matches)) };
    let players = [host, ember_with_health(8000)].map(|data| (data, settings.clone()));
    add_players(&mut world, players, is_in_room);
    world
}

#[test]
fn eight_who_come_early_or_late_directly_or_by_a_server_all_see_the_match_and_slow_nobody() {
    for is_in_room in [false, true] {
        let mut world = modded_match(1, 1, is_in_room);
        let destination = if is_in_room { world.room("DOJO") } else { world.host() };
        if is_in_room {
            (0..2).for_each(|peer| world.router(peer).is_strict = true);
        }
        world.add_spectator(accepting(bot(1)), destination.clone());
        world.reach_frame(100);
        (1..8).for_each(|_| world.add_spectator(accepting(bot(1)), destination.clone()));
        assert_eq!(world.end_kinds(), [EndKind::Finished; 10]);
        for spectator in &world.spectators {
            assert_eq!(healths(spectator), [9000, 8000]);
            assert_eq!(outcomes(spectator.results()), outcomes(world.peers[0].results()));
        }
        // The link loses or damages 15% on each hop, so any more would be the relay's doing.
        let most_loss = if is_in_room { 31.0 } else { 18.0 };
        assert!(world.peers[1].link().loss_percent < most_loss, "{:?}", world.peers[1].link());
    }
}

#[test]
fn a_spectator_is_asked_and_one_who_declines_stays_for_a_match_with_other_fighters() {
    let mut world = World::new(1, bad_link());
    let host = PeerSettings { name: "Ada".into(), ..playing("thorn", bot(2)) };
    let players = [(modded(&library(), "thorn"), host), (library(), accepting(bot(2)))];
    add_players(&mut world, players, false);
    (0..2).for_each(|_| world.add_spectator(person(), world.host()));
    world.run_until(10.0, |world| world.spectators.iter().all(is_asked));
    assert_eq!(world.spectators[0].sharing().incoming().unwrap().who, "Ada");
    answer(&mut world.spectators[0], true);
    answer(&mut world.spectators[1], false);
    world.peers[0].set_fighter("gale");
    world.end_kinds();
    assert_eq!(outcomes(world.spectators[0].results()), outcomes(world.peers[0].results()));
    assert_eq!(outcomes(world.spectators[1].results()), outcomes(&world.peers[0].results()[1..]));
}

#[test]
fn a_spectator_with_nobody_to_ask_names_the_file_and_the_flag() {
    let mut world = modded_match(1, 1, false);
    world.add_spectator(bot(1), world.host());
    assert_eq!(world.end_kinds(), [EndKind::Finished, EndKind::Finished, EndKind::Refused]);
    let sentence = &world.spectators[0].disconnect_reason().unwrap().sentence;
    assert!(sentence.contains("shared-moves.toml") && sentence.contains("--accept-fighters"));
}
