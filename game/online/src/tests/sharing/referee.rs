//! A server's referee, which gets from the room's host what it lacks.

use super::*;

fn refereed(seed: u64, data: [Arc<Library>; 2], matches: u32) -> World {
    let mut world = World::new(seed, bad_link());
    add_players(&mut world, data.map(|data| (data, accepting(bot(matches)))), true);
    (0..2).for_each(|peer| world.router(peer).is_strict = true);
    world
}

#[test]
fn it_rules_on_other_rules_and_two_versions_of_a_fighter_and_is_sent_them_once() {
    for seed in 0..3 {
        let host = library_with(&[OTHER_RULES, JAB]);
        let mut world = refereed(seed, [host, ember_with_health(8000)], 2);
        world.run_until(60.0, |world| world.rulings.len() == 1);
        world.router(0).told_server.clear();
        assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
        for (ruling, result) in world.rulings.iter().zip(world.peers[1].results()) {
            assert!(ruling.ends_with(&format!("checksum {:016x}", result.checksum)), "{ruling}");
        }
        assert_eq!(world.rulings.len(), 2);
        let told = &world.router(0).told_server;
        assert!(!told.windows(10).any(|bytes| bytes == b"moves.toml"));
    }
}

#[test]
fn it_is_sent_the_next_fighter_too() {
    let data = modded(&library_with(&[JAB]), "thorn");
    let mut world = refereed(1, [data.clone(), data], 2);
    world.reach_frame(10);
    world.peers[1].set_fighter("thorn");
    assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
    assert!(world.rulings[1].contains("as thorn") && world.rulings[1].contains("checksum"));
}

#[test]
fn data_past_the_servers_limits_is_declined_with_the_cause_and_the_match_goes_on() {
    let padding = "# Nothing but a comment.\n".repeat(6000);
    let long = library_with(&[(JAB.0, "health = 10000", &format!("{padding}health = 9000"))]);
    let mut world = refereed(1, [long, library()], 1);
    assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
    let words = "not refereed, as the players' data was refused: it has over 128 KiB of text";
    assert!(world.rulings[0].ends_with(words), "{:?}", world.rulings);
    assert!(world.peers.iter_mut().all(|peer| notices(peer).contains(words)));
}
