//! Feeds arbitrary messages to a party's host and to a member, past the MACs that would stop them.

use std::time::Duration;

use hindsight_data::shipped;
use hindsight_netcode::SimulatedNetwork;
use hindsight_sim::Input;

use super::messages::{ToHost, ToMember};
use super::{MemberId, PARTY_SIZES, Party, PartyRules};
use crate::{Address, Conditions, Destination, Participant, PeerSettings, Socket, Talk};

const STEP: Duration = Duration::from_millis(50);
/// Enough for a member to join on a perfect link, and be paired with the host.
const STEPS_TO_PAIR: u32 = 12;

/// `data` is a run of messages, each led by its length. The first byte says whom they are for.
#[cfg_attr(not(feature = "fuzzing"), allow(unreachable_pub))]
pub fn fuzz_party(data: &[u8]) {
    let Some((&receiver, mut data)) = data.split_first() else { return };
    let network = SimulatedNetwork::new(1, Conditions::default());
    let socket = || Socket::simulated(&network, network.socket(), 1);
    let settings = PeerSettings { headless: true, ..PeerSettings::default() };
    let host = Party::host_on(shipped(), settings.clone(), PartyRules::default(), socket());
    let host = host.expect("the defaults are valid");
    let destination = Destination::Host(Address::Numeric(host.socket.address));
    let member = Party::open(shipped(), settings, socket(), Some(destination));
    let mut parties = [host, member.expect("the defaults are valid")];

    let mut now = Duration::ZERO;
    let mut step = |parties: &mut [Party; 2]| {
        now += STEP;
        network.set_time(now);
        parties.iter_mut().for_each(|party| party.update(now, |_| Input::NEUTRAL));
    };
    (0..STEPS_TO_PAIR).for_each(|_| step(&mut parties));
    assert!(parties.iter().all(|party| party.peer().is_some()), "both are in the pair");

    while let Some((&length, rest)) = data.split_first() {
        let (bytes, rest) = rest.split_at(usize::from(length).min(rest.len()));
        data = rest;
        let [host, member] = &mut parties;
        if receiver % 2 == 0 {
            if let (Ok(message), Some(host)) = (ToHost::decode(bytes), host.role.host_mut()) {
                host.handle_message(MemberId(1), message);
            }
        } else if let Ok(message) = ToMember::decode(bytes) {
            _ = member.handle_message(message);
        }
        step(&mut parties);
        parties.iter_mut().for_each(assert_safe_to_show);
    }
    assert_eq!(parties[0].results.decided, 0, "no member's words make a result");
}

fn assert_safe_to_show(party: &mut Party) {
    let mut texts: Vec<String> = party.chat().lines().map(ToString::to_string).collect();
    if let Some(state) = party.state() {
        assert!(state.members.len() <= usize::from(*PARTY_SIZES.end()));
        texts.extend(state.final_standings().iter().map(|member| member.name.clone()));
    }
    texts.extend(party.results().iter().flat_map(|result| result.players.clone()));
    texts.extend(party.peer().into_iter().flat_map(|peer| peer.names()));
    texts.extend(party.take_notice());
    assert!(!texts.concat().contains(char::is_control));
}
