//! Asks STUN servers what a socket's address looks like from the internet.
//!
//! It asks more than one, because a router that shows each of them another port will show a friend
//! yet another, and then no address is worth giving out.

use std::net::SocketAddr;
use std::time::Duration;

use arrayvec::ArrayVec;
use bytecodec::{DecodeExt, EncodeExt};
use stun_codec::rfc5389::attributes::{MappedAddress, XorMappedAddress};
use stun_codec::rfc5389::{Attribute, methods::BINDING};
use stun_codec::{Message, MessageClass, MessageDecoder, MessageEncoder, TransactionId};

use crate::Transport;
use crate::wire::Key;

const MAX_SERVERS: usize = 4;
const RETRY: Duration = Duration::from_millis(300);
const PATIENCE: Duration = Duration::from_secs(4);
/// How long the other servers get, once one has answered.
const STRAGGLERS: Duration = Duration::from_secs(1);
/// Routers forget an unused mapping after as little as 30 seconds.
const REFRESH: Duration = Duration::from_secs(12);
const HEADER_BYTES: usize = 20;
const MAGIC_COOKIE: [u8; 4] = [0x21, 0x12, 0xa4, 0x42];

pub(crate) fn is_stun(datagram: &[u8]) -> bool {
    datagram.len() >= HEADER_BYTES && datagram[0] < 0x40 && datagram[4..8] == MAGIC_COOKIE
}

/// What an [`StunClient`] has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NatMapping {
    /// Nothing yet.
    Asking,
    /// Every server that answered saw this address.
    Steady(SocketAddr),
    /// They saw different ones, of which this is the first. A friend would see another still.
    Shifting(SocketAddr),
    /// No server answered.
    NoAnswer,
}

struct Question {
    server: SocketAddr,
    id: TransactionId,
    answer: Option<SocketAddr>,
}

/// A question to STUN servers, which a [`MuxTransport`](crate::MuxTransport) sends from the game's own
/// socket. Once it is answered it is repeated now and then, so that the router keeps the address.
pub struct StunClient {
    questions: ArrayVec<Question, MAX_SERVERS>,
    deadline: Option<Duration>,
    send_at: Duration,
    is_settled: bool,
}

impl StunClient {
    /// Asks the first four of `servers`. `entropy` must be secret and random, except in tests.
    pub fn new(entropy: [u8; 16], servers: &[SocketAddr]) -> Self {
        let question = |(index, &server): (u8, &SocketAddr)| {
            let [id @ .., _, _, _, _] = Key(entropy).derive(&[b"stun", &[index]]).0;
            Question { server, id: TransactionId::new(id), answer: None }
        };
        let questions = (0..).zip(servers).take(MAX_SERVERS).map(question).collect();
        Self { questions, deadline: None, send_at: Duration::ZERO, is_settled: false }
    }

    /// What has been found so far.
    pub fn mapping(&self) -> NatMapping {
        let mut answers = self.questions.iter().filter_map(|question| question.answer);
        match answers.next() {
            _ if !self.is_settled => NatMapping::Asking,
            None => NatMapping::NoAnswer,
            Some(first)
                if answers.any(|other| other.is_ipv4() == first.is_ipv4() && other != first) =>
            {
                NatMapping::Shifting(first)
            }
            Some(first) => NatMapping::Steady(first),
        }
    }

    pub(crate) fn handle(&mut self, now: Duration, datagram: &[u8]) -> Option<()> {
        // The id is checked first, so that a stranger's bytes never reach the decoder.
        let id = datagram.get(8..HEADER_BYTES)?;
        let question = self.questions.iter_mut().find(|question| question.id.as_bytes() == id)?;
        question.answer = Some(read_answer(datagram)?);
        self.deadline = self.deadline.map(|deadline| deadline.min(now + STRAGGLERS));
        Some(())
    }

    pub(crate) fn send(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        self.is_settled |= now >= *self.deadline.get_or_insert(now + PATIENCE)
            || self.questions.iter().all(|question| question.answer.is_some());
        if now < self.send_at {
            return;
        }
        self.send_at = now + if self.is_settled { REFRESH } else { RETRY };
        for question in self.questions.iter().filter(|it| it.answer.is_some() == self.is_settled) {
            let request = Message::<Attribute>::new(MessageClass::Request, BINDING, question.id);
            if let Ok(bytes) = MessageEncoder::new().encode_into_bytes(request) {
                transport.send(now, question.server, &bytes);
            }
        }
    }
}

pub(crate) fn read_answer(datagram: &[u8]) -> Option<SocketAddr> {
    let message = MessageDecoder::<Attribute>::new().decode_from_bytes(datagram).ok()?.ok()?;
    let address = message.get_attribute().map(XorMappedAddress::address);
    address
        .or_else(|| message.get_attribute().map(MappedAddress::address))
        .filter(|_| message.class() == MessageClass::SuccessResponse)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Conditions, MAX_DATAGRAM_BYTES, MuxTransport, SimulatedNetwork};

    /// Runs a query against servers that each see the given port, or stay silent.
    fn ask(ports: &[Option<u16>]) -> NatMapping {
        let network = SimulatedNetwork::new(1, Conditions::new(80.0, 10.0, 10.0));
        let mut board = MuxTransport::new(network.socket());
        let mut servers: Vec<_> = ports.iter().map(|port| (network.socket(), port)).collect();
        let addresses: Vec<_> = servers.iter().map(|(socket, _)| socket.address()).collect();
        board.query = Some(StunClient::new([1; 16], &addresses));
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for now in (0..500).map(|step| Duration::from_millis(10) * step) {
            network.set_time(now);
            assert_eq!(board.receive(now, &mut buffer), None);
            board.send_due(now, None);
            for (socket, port) in &mut servers {
                let (Some((_, from)), Some(port)) = (socket.receive(now, &mut buffer), **port)
                else {
                    continue;
                };
                // A success with one XOR-MAPPED-ADDRESS, for 203.0.113.9, as RFC 5389 lays it out.
                let attribute =
                    [&[0, 0x20, 0, 8, 0, 1][..], &(port ^ 0x2112).to_be_bytes()].concat();
                let ip = [203 ^ 0x21, 0x12, 113 ^ 0xa4, 9 ^ 0x42];
                socket.send(now, from, &[&[1, 1, 0, 12], &buffer[4..20], &attribute, &ip].concat());
            }
        }
        board.query.unwrap().mapping()
    }

    #[test]
    fn servers_that_agree_give_an_address_and_those_that_differ_show_a_shifting_one() {
        let address = "203.0.113.9:7474".parse().unwrap();
        assert_eq!(ask(&[Some(7474), Some(7474)]), NatMapping::Steady(address));
        assert_eq!(ask(&[None, Some(7474)]), NatMapping::Steady(address));
        assert_eq!(ask(&[Some(7474), Some(50123)]), NatMapping::Shifting(address));
        assert_eq!(ask(&[None, None]), NatMapping::NoAnswer);
    }
}
