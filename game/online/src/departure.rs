//! What a host tells its spectators when its connection to the guest has ended.

use hindsight_data::clean_name;

use crate::{DisconnectReason, EndKind};

/// On the wire it is one byte, and then the guest's name. Nothing at all means that there is no news.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    GuestLeft = 1,
    ConnectionLost = 2,
    Desync = 3,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Departure {
    cause: Cause,
    guest: String,
}

impl Departure {
    /// There is none if the host left by itself.
    pub(crate) fn of(reason: &DisconnectReason, guest: &str) -> Option<Self> {
        let cause = match reason.kind {
            EndKind::PeerLeft => Cause::GuestLeft,
            EndKind::TimedOut => Cause::ConnectionLost,
            EndKind::Desync => Cause::Desync,
            EndKind::Finished | EndKind::Left | EndKind::Refused | EndKind::Failed => return None,
        };
        Some(Self { cause, guest: guest.to_owned() })
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        [&[self.cause as u8], self.guest.as_bytes()].concat()
    }

    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let (&code, name) = bytes.split_first()?;
        let causes = [Cause::GuestLeft, Cause::ConnectionLost, Cause::Desync];
        let cause = causes.into_iter().find(|&cause| cause as u8 == code)?;
        Some(Self { cause, guest: clean_name(&String::from_utf8_lossy(name)) })
    }

    pub(crate) fn sentence(&self) -> String {
        let guest = match self.guest.as_str() {
            "" => "guest".to_owned(),
            name => format!("guest, {name},"),
        };
        match self.cause {
            Cause::GuestLeft => format!("The {guest} left."),
            Cause::ConnectionLost => format!("The {guest} lost the connection to the host."),
            Cause::Desync => "The players' games fell out of step, so it is no contest.".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use hindsight_data::MAX_NAME_CHARS;
    use hindsight_netcode::{EndpointConfig, SpectatorHost};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_longest_name_fits_and_reads_back() {
        let sent =
            Departure::of(&DisconnectReason::peer_left(), &"𝄞".repeat(MAX_NAME_CHARS)).unwrap();
        SpectatorHost::new(EndpointConfig::new("test", 1), [0; 16]).set_status(&sent.encode());
        assert_eq!(Departure::decode(&sent.encode()), Some(sent));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_bytes_are_refused_or_safe_to_show(code in 0..5u8, name in any::<Vec<u8>>()) {
            if let Some(departure) = Departure::decode(&[&[code], &name[..]].concat()) {
                prop_assert!(!departure.sentence().contains(char::is_control));
            }
        }
    }
}
