//! An entry point for fuzzers, past the link: the messages go straight to each end of a transfer.

use std::sync::LazyLock;
use std::time::Duration;

use hindsight_data::shipped;

use super::{Item, Recipient, RefereeData, Sharing, TransferState, decode};
use crate::PeerSettings;
use crate::lobby::FighterChoice;

/// `data` is a run of messages, each led by its length. Each is tried as a request and as a response,
/// and the whole as a referee's data.
#[cfg_attr(not(feature = "fuzzing"), allow(unreachable_pub))]
pub fn fuzz_sharing(mut data: &[u8]) {
    static WANTED: LazyLock<Item> =
        LazyLock::new(|| Item::Fighter(FighterChoice { id: "boxer".into(), digest: Some(1) }));
    _ = RefereeData::load(data);
    let settings = PeerSettings { accepts_fighters: true, ..PeerSettings::default() };
    let mut sharing = Sharing::new(shipped(), &settings, false);
    sharing.want(Some((WANTED.clone(), "Ada")));
    while let Some((&length, rest)) = data.split_first() {
        let (bytes, rest) = rest.split_at(usize::from(length).min(rest.len()));
        data = rest;
        if let Some(request) = decode(bytes) {
            sharing.handle_request(Recipient::Opponent, "Ada", request);
        }
        if let Some(response) = decode(bytes) {
            sharing.handle_response(response);
        }
        sharing.update(Duration::ZERO);
        assert!(std::iter::from_fn(|| sharing.next_response()).count() <= 17, "a window at most");
        for transfer in sharing.incoming().into_iter().chain(sharing.outgoing()) {
            assert!(transfer.bytes_done <= transfer.bytes_total);
            assert!(!transfer.name.contains(char::is_control));
            if let TransferState::Refused(cause) = &transfer.state {
                assert!(!cause.contains(char::is_control));
            }
        }
    }
    assert!(sharing.received().is_empty(), "nothing has that digest");
}
