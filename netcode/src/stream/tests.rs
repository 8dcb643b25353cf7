//! Two streams that talk over a link which loses, repeats and reorders.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::wire::codec;
use crate::{Conditions, MAX_DATAGRAM_BYTES, SimulatedNetwork, SimulatedSocket, Transport};

/// One end, with what it has yet to queue and what it has read.
struct End {
    stream: Stream,
    socket: SimulatedSocket,
    unsent: Vec<Vec<u8>>,
    read: Vec<Vec<u8>>,
    is_reading: bool,
    segments_sent: u32,
}

struct Link {
    network: SimulatedNetwork,
    ends: [End; 2],
    now: Duration,
}

impl Link {
    const STEP: Duration = Duration::from_millis(5);

    fn new(seed: u64, conditions: Conditions, messages: [Vec<Vec<u8>>; 2]) -> Self {
        let network = SimulatedNetwork::new(seed, conditions);
        let ends = messages.map(|messages| End {
            stream: Stream::new(),
            socket: network.socket(),
            unsent: messages.into_iter().rev().collect(),
            read: Vec::new(),
            is_reading: true,
            segments_sent: 0,
        });
        Self { network, ends, now: Duration::ZERO }
    }

    fn step(&mut self) {
        self.now += Self::STEP;
        self.network.set_time(self.now);
        let peers = [1, 0].map(|other: usize| self.ends[other].socket.address());
        let mut datagram = [0; MAX_DATAGRAM_BYTES];
        for (end, peer) in self.ends.iter_mut().zip(peers) {
            while let Some((length, _)) = end.socket.receive(self.now, &mut datagram) {
                // A chunk that there is no room for is as good as lost.
                _ = end.stream.handle(codec::decode(&datagram[..length]).unwrap().0);
            }
            while end.is_reading
                && let Some(message) = end.stream.next_message().unwrap()
            {
                end.read.push(message);
            }
            while end.unsent.last().is_some_and(|next| end.stream.send(next).is_ok()) {
                end.unsent.pop();
            }
            if end.stream.next_due().is_some_and(|due| due <= self.now) {
                let mut buffer = [0; CHUNK_BYTES];
                let segment = end.stream.write(self.now, &mut buffer);
                let length = codec::encode(&segment, &mut datagram).unwrap();
                end.socket.send(self.now, peer, &datagram[..length]);
                end.segments_sent += 1;
            }
        }
    }

    /// Runs until neither end has anything to send, or for `seconds`. Says whether it was the first.
    fn falls_quiet_within(&mut self, seconds: u64) -> bool {
        let deadline = self.now + Duration::from_secs(seconds);
        while self.now < deadline {
            self.step();
            if self.ends.iter().all(|end| end.stream.next_due().is_none()) {
                return true;
            }
        }
        false
    }
}

fn numbered_messages(count: usize, length: usize) -> Vec<Vec<u8>> {
    (0..count).map(|index| (0..length).map(|byte| (index + byte * 7) as u8).collect()).collect()
}

fn messages() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let length = prop_oneof![0..40usize, 0..=MAX_MESSAGE_BYTES];
    let message = (length, any::<u8>()).prop_map(|(length, first)| {
        (0..length).map(|index| first.wrapping_add((index % 251) as u8)).collect()
    });
    prop::collection::vec(message, 0..30)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn messages_arrive_once_and_in_order_whatever_is_lost_repeated_or_late(
        seed: u64,
        ping in 0.0..600.0,
        jitter in 0.0..150.0,
        loss in 0.0..40.0,
        sent in [messages(), messages()],
    ) {
        let mut conditions = Conditions::new(ping, jitter, loss);
        conditions.duplicate_percent = 20.0;
        let mut link = Link::new(seed, conditions, sent.clone());
        prop_assert!(link.falls_quiet_within(300));
        prop_assert!(link.ends[1].read == sent[0] && link.ends[0].read == sent[1]);
    }

    #[test]
    fn no_segments_make_a_stream_hold_more_than_its_bound(
        segments in prop::collection::vec(
            (any::<u64>(), prop_oneof![0..100_000u64, any::<u64>()], 0..1000usize, any::<bool>()),
            0..400,
        ),
    ) {
        let mut stream = Stream::new();
        stream.send(b"never written").unwrap();
        for (received, offset, length, is_next) in segments {
            let offset = if is_next { stream.incoming.received() } else { offset };
            _ = stream.handle(Segment { received, chunk: Chunk { offset, bytes: &vec![1; length] } });
            prop_assert!(stream.incoming.held_bytes() <= 2 * RECEIVE_BUFFER_BYTES);
        }
        prop_assert_eq!(stream.backlog(), LENGTH_BYTES + b"never written".len());
    }
}

#[test]
fn a_large_backlog_moves_at_tens_of_kilobytes_a_second_on_a_lossy_link() {
    // Ping, loss, and the seconds that 128 kB may take.
    for (ping, loss, seconds) in [(20.0, 0.0, 5), (100.0, 5.0, 9), (250.0, 10.0, 10)] {
        let pack = numbered_messages(32, 4000);
        let conditions = Conditions::new(ping, ping / 10.0, loss);
        let mut link = Link::new(1, conditions, [pack.clone(), Vec::new()]);
        let is_done = link.falls_quiet_within(seconds);
        println!("128 kB at {ping} ms and {loss}% loss: {:?}", link.now);
        assert!(is_done && link.ends[1].read == pack, "{ping} ms, {loss}% loss");
    }
}

#[test]
fn a_backlog_leaves_room_for_a_match_within_a_relays_limit() {
    const MATCH_PACKET_BYTES: usize = 40;
    let (mut stream, mut relay) = (Stream::new(), TokenBucket::default());
    for now in (0..10_000).map(Duration::from_millis) {
        let mut relays = |length| relay.try_take_datagram(now, crate::rooms::PLAYER_RATE, length);
        while stream.send(&[0; MAX_MESSAGE_BYTES]).is_ok() {}
        if stream.next_due().is_some_and(|due| due <= now) {
            let mut buffer = [0; CHUNK_BYTES];
            let Chunk { offset, bytes } = stream.write(now, &mut buffer).chunk;
            assert!(relays(bytes.len() + FRAMING_BYTES), "{now:?}");
            let received = offset + bytes.len() as u64;
            stream.handle(Segment { received, chunk: Chunk::default() }).unwrap();
        }
        assert!(now.as_millis() % 16 != 0 || relays(MATCH_PACKET_BYTES), "{now:?}");
    }
    assert!(stream.outgoing.start() > 200_000);
}

#[test]
fn one_message_costs_a_segment_each_way_and_then_nothing() {
    assert_eq!(Stream::new().next_due(), None);
    let mut link = Link::new(1, Conditions::new(20.0, 0.0, 0.0), [vec![b"gg".into()], Vec::new()]);
    for _ in 0..1000 {
        link.step();
    }
    assert_eq!(link.ends[1].read, [b"gg"]);
    assert_eq!(link.ends.map(|end| end.segments_sent), [1, 1]);
}

#[test]
fn a_reader_that_pauses_holds_the_sender_up_and_loses_nothing() {
    let sent = numbered_messages(50, 4000);
    let mut link = Link::new(1, Conditions::new(40.0, 0.0, 0.0), [sent.clone(), Vec::new()]);
    link.ends[1].is_reading = false;
    assert!(!link.falls_quiet_within(10));
    assert_eq!(link.ends[0].stream.send(&[0; MAX_MESSAGE_BYTES]), Err(StreamError::Full));
    link.ends[1].is_reading = true;
    assert!(link.falls_quiet_within(15));
    assert!(link.ends[1].read == sent);
}

#[test]
fn an_overlong_message_is_refused_at_both_ends() {
    let mut stream = Stream::new();
    assert_eq!(stream.send(&[0; MAX_MESSAGE_BYTES + 1]), Err(StreamError::TooLong));
    let bytes = &(MAX_MESSAGE_BYTES as u16 + 1).to_le_bytes();
    stream.handle(Segment { received: 0, chunk: Chunk { offset: 0, bytes } }).unwrap();
    assert_eq!(stream.next_message(), Err(CorruptStream));
}

#[test]
fn the_longest_segment_leaves_its_caller_room_in_a_relayed_datagram() {
    const CALLERS_BYTES: usize = 32;
    let chunk = Chunk { offset: u64::MAX, bytes: &[0; CHUNK_BYTES] };
    let segment = Segment { received: u64::MAX, chunk };
    assert_eq!(codec::encode(&segment, &mut [0; MAX_DATAGRAM_BYTES]), Some(MAX_SEGMENT_BYTES));

    let (key, peer) = (crate::wire::Key([0; 16]), ([127, 0, 0, 1], 1).into());
    let mut channel =
        crate::connection::Channel::new(0, key, crate::Player::One, peer, Duration::ZERO);
    let datagram = channel.seal_control(Duration::ZERO, &[0; MAX_SEGMENT_BYTES + CALLERS_BYTES]);
    // A relay puts one byte in front.
    assert!(datagram.len() < MAX_DATAGRAM_BYTES);
}
