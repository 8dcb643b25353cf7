//! A receiver whose sender is the test, and so can send anything.

use hindsight_data::{Files, Pack, shipped};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fuzzing::fuzz_sharing;
use super::upload::PIECE_BYTES;
use super::*;
use crate::lobby::Digests;

fn boxer(id: &str, health: u32) -> Pack {
    let moves = format!("name = 'Boxer'\nhealth = {health}\n{JAB}");
    fighter(id, &moves)
}

const JAB: &str = "moves.jab = { input = '5L', startup = 4, active = 3, recovery = 7 }";

fn fighter(id: &str, moves: &str) -> Pack {
    Pack::of_fighter(&Files::from_texts([(&*Library::moves_path(id), moves)]), id).unwrap()
}

fn item_of(pack: &Pack) -> Item {
    let library = catalog::load_alone(shipped().files(), pack).unwrap();
    Item::Fighter(Digests::of(&library).choice(pack.fighter_id().unwrap()))
}

fn receiver() -> Sharing {
    let settings = PeerSettings { accepts_fighters: true, ..PeerSettings::default() };
    Sharing::new(shipped(), &settings, false)
}

fn respond(sharing: &mut Sharing, body: ResponseBody) {
    sharing.handle_response(Response { number: sharing.downloads_begun, body });
}

/// Makes `sharing` ask for `item`, offers it so many bytes, and sends it `sent`.
fn send(sharing: &mut Sharing, item: Item, offered: usize, sent: &[u8]) {
    sharing.want(Some((item, "Ada")));
    respond(sharing, ResponseBody::Offer { name: "Boxer".into(), bytes: offered as u32 });
    sent.chunks(PIECE_BYTES).for_each(|it| respond(sharing, ResponseBody::Piece(it.to_vec())));
    sharing.update(Duration::ZERO);
}

#[track_caller]
fn assert_refused(mut sharing: Sharing, words: &str) {
    let state = &sharing.incoming().unwrap().state;
    assert!(matches!(state, TransferState::Refused(cause) if cause.contains(words)), "{state:?}");
    assert!(Arc::ptr_eq(sharing.library(), sharing.own_library()));
    let told = std::iter::from_fn(|| sharing.next_request()).last();
    assert!(matches!(told, Some(Request::Refuse { cause }) if cause.contains(words)));
}

#[test]
fn a_pack_that_is_not_what_was_picked_is_refused_with_the_cause() {
    let honest = boxer("boxer", 9000);
    let mut damaged = honest.to_bytes();
    let middle = damaged.len() / 2;
    damaged[middle - 40..middle].fill(0x55);
    let cases = [
        (boxer("boxer", 9999).to_bytes(), "not what was offered"),
        (boxer("ember", 9000).to_bytes(), "not what was offered"),
        (Pack::of_rules(shipped().files()).unwrap().to_bytes(), "not what was offered"),
        (fighter("boxer", "name = 'Boxer'\nhelth = 1").to_bytes(), "unknown key `helth`"),
        (damaged, "damaged"),
        (b"plain text".to_vec(), "not a Hindsight pack"),
    ];
    for (bytes, words) in cases {
        let mut sharing = receiver();
        send(&mut sharing, item_of(&honest), bytes.len(), &bytes);
        assert_refused(sharing, words);
    }
}

#[test]
fn a_pack_that_names_a_path_outside_its_folder_is_refused() {
    let honest = boxer("boxer", 9000);
    let (mut bytes, inside, outside) = (honest.to_bytes(), b"fighters/boxer/", b"../../../boxer/");
    while let Some(at) = bytes.windows(inside.len()).position(|window| window == inside) {
        bytes[at..at + inside.len()].copy_from_slice(outside);
    }
    let mut sharing = receiver();
    send(&mut sharing, item_of(&honest), bytes.len(), &bytes);
    assert_refused(sharing, "../../../boxer/moves.toml");
}

#[test]
fn a_size_past_the_limit_or_past_the_offer_is_refused_and_not_stored() {
    let endless = vec![0; 1 << 22];
    let cases = [(Pack::MAX_BYTES + 1, "limit of 128 KiB"), (5000, "more than it had offered")];
    for (offered, words) in cases {
        let mut sharing = receiver();
        send(&mut sharing, item_of(&boxer("boxer", 9000)), offered, &endless);
        assert!(sharing.incoming().unwrap().bytes_done <= 5000);
        assert_refused(sharing, words);
    }
}

#[test]
fn a_sender_who_stops_or_trickles_is_given_up_on() {
    for (sent, words) in [(PIECE_BYTES, "stopped sending"), (1, "less than it had offered")] {
        let mut sharing = receiver();
        send(&mut sharing, item_of(&boxer("boxer", 9000)), 5000, &vec![0; sent]);
        sharing.update(Duration::from_secs(30));
        assert_refused(sharing, words);
    }
}

#[test]
fn only_the_newest_sixteen_fighters_are_held_and_none_replaces_another() {
    let mut sharing = receiver();
    for health in 9001..=9018 {
        let pack = boxer("ember", health);
        let bytes = pack.to_bytes();
        send(&mut sharing, item_of(&pack), bytes.len(), &bytes);
    }
    let health = |id: &str| sharing.library().fighter(id).unwrap().health;
    assert!(sharing.received().iter().map(|it| health(&it.local_id)).eq(9003..=9018));
    assert_eq!(health("ember"), 10_000);
    assert_eq!(sharing.library().fighters().len(), shipped().fighters().len() + 16);
}

#[test]
fn an_alias_is_a_valid_id_with_the_stem_of_the_owners() {
    for id in ["boxer", "boxer-2", "boxer2", "-7", &"é".repeat(32)] {
        let mut sharing = receiver();
        for health in [9001, 9002] {
            let pack = boxer(id, health);
            let bytes = pack.to_bytes();
            send(&mut sharing, item_of(&pack), bytes.len(), &bytes);
        }
        let [first, second] = sharing.received() else { panic!("{id}") };
        assert!(first.local_id == id && second.local_id != id);
        assert_eq!(id_stem(&second.local_id), id_stem(id));
    }
}

fn referee_data(fighter: &Pack) -> Vec<u8> {
    let rules = Pack::of_rules(shipped().files()).unwrap();
    encode(&[&rules, fighter, fighter].map(Pack::to_bytes).to_vec())
}

#[test]
fn a_referee_takes_every_built_in_fighter() {
    let catalog = Catalog::new(shipped());
    for fighter in shipped().fighters() {
        let fighter = Item::Fighter(catalog.digests.choice(&fighter.id));
        let items = [Item::Rules(catalog.digests.rules), fighter.clone(), fighter];
        let bytes = referee_data::pack_for_referee(&catalog, &items).unwrap();
        assert!(bytes.len() < 20_000 && RefereeData::load(&bytes).is_ok());
    }
}

#[test]
fn a_server_holds_the_data_of_only_so_many_rooms() {
    let loader = RoomDataLoader::new(false);
    let is_full =
        || matches!(loader.load(Vec::new()).get(), Some(Err(cause)) if cause.contains("can hold"));
    let mut rooms: Vec<_> = (0..64).map(|_| loader.load(Vec::new())).collect();
    assert!(is_full());
    rooms.pop();
    assert!(!is_full());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_damaged_messages_break_either_end(
        messages in prop::collection::vec((0..7usize, prop::collection::vec(any::<(u8, u8)>(), 0..3)), 1..12),
    ) {
        let response = |body| encode(&Response { number: 1, body });
        let samples = [
            encode(&Request::Describe { number: 1, item: Item::Rules(shipped().rules_digest()) }),
            encode(&Request::Send { received: 0 }),
            encode(&Request::Refuse { cause: "\u{1b}[2J".into() }),
            encode(&Request::Decline),
            response(ResponseBody::Offer { name: "\u{1b}Boxer".into(), bytes: 20 }),
            response(ResponseBody::Piece(vec![7; 20])),
            response(ResponseBody::Unavailable { cause: "a\nb".into() }),
        ];
        let mut data = Vec::new();
        for (which, damage) in messages {
            let mut bytes = samples[which].clone();
            let length = bytes.len();
            for (place, byte) in damage {
                bytes[usize::from(place) % length] = byte;
            }
            data.push(length as u8);
            data.extend(bytes);
        }
        fuzz_sharing(&data);
    }

    #[test]
    fn damaged_data_does_not_break_a_referee(damage in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let mut bytes = referee_data(&boxer("boxer", 9000));
        let length = bytes.len();
        for (place, byte) in damage {
            bytes[place % length] = byte;
        }
        _ = RefereeData::load(&bytes);
    }
}
