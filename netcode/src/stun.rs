//! A STUN client (RFC 5389), which learns what a socket's address looks like from the internet.
//!
//! It asks more than one server. A symmetric NAT shows each of them another port, and would show a
//! friend yet another, so behind one no address is worth giving out.

use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;

use arrayvec::ArrayVec;
use bytecodec::{DecodeExt, EncodeExt};
use stun_codec::rfc5389::attributes::{MappedAddress, XorMappedAddress};
use stun_codec::rfc5389::{Attribute, methods::BINDING};
use stun_codec::{Message, MessageClass, MessageDecoder, MessageEncoder, TransactionId};

use crate::Transport;
use crate::drop_reason::DropReason;
use crate::wire::Key;

const MAX_SERVERS: usize = 4;
const RETRY_INTERVAL: Duration = Duration::from_millis(300);
/// How long the first answer is waited for.
const TIMEOUT: Duration = Duration::from_secs(4);
/// How long the other servers get, once one has answered.
const TIMEOUT_AFTER_ANSWER: Duration = Duration::from_secs(1);
/// A NAT forgets an unused mapping after as little as 30 seconds, so this allows for one loss.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(12);

// STUN's header is a type, a length, the magic cookie and a transaction id.
const HEADER_BYTES: usize = 20;
const MAGIC_COOKIE_FIELD: Range<usize> = 4..8;
const TRANSACTION_ID_FIELD: Range<usize> = 8..HEADER_BYTES;
const MAGIC_COOKIE: [u8; 4] = [0x21, 0x12, 0xa4, 0x42];
/// These bits of the first byte are clear in STUN, and never both clear in a datagram of ours.
const NOT_STUN_BITS: u8 = 0b1100_0000;

pub(crate) fn is_stun(datagram: &[u8]) -> bool {
    datagram.len() >= HEADER_BYTES
        && datagram[0] & NOT_STUN_BITS == 0
        && datagram[MAGIC_COOKIE_FIELD] == MAGIC_COOKIE
}

/// What a [`StunClient`] has found out about the NAT in front of its socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NatMapping {
    /// It is still waiting for answers.
    Asking,
    /// Every server that answered saw this address: the mapping is endpoint-independent.
    Steady(SocketAddr),
    /// The servers saw different addresses, of which this is the first: the NAT is symmetric.
    Shifting(SocketAddr),
    /// No server answered.
    NoAnswer,
}

/// A binding request to one server.
struct Transaction {
    server: SocketAddr,
    id: TransactionId,
    /// The address that the server saw.
    mapped: Option<SocketAddr>,
}

/// Asks STUN servers for a socket's public address. A [`MuxTransport`](crate::MuxTransport) runs it
/// on the game's own socket. It goes on asking now and then, so that the NAT keeps the mapping.
pub struct StunClient {
    transactions: ArrayVec<Transaction, MAX_SERVERS>,
    /// When to stop waiting for answers. It is set by the first request.
    deadline: Option<Duration>,
    send_at: Duration,
    /// Every server has answered, or the deadline has passed.
    is_finished: bool,
}

impl StunClient {
    /// Asks the first four of `servers`. `entropy` must be secret and random, except in tests.
    pub fn new(entropy: [u8; 16], servers: &[SocketAddr]) -> Self {
        let mut transactions = ArrayVec::new();
        for (index, &server) in (0u8..).zip(servers).take(MAX_SERVERS) {
            let random = Key(entropy).derive(&[b"stun", &[index]]).0;
            let id = *random.first_chunk().expect("a key is longer than a transaction id");
            transactions.push(Transaction { server, id: TransactionId::new(id), mapped: None });
        }
        log::info!("STUN: Asking {servers:?}");
        Self { transactions, deadline: None, send_at: Duration::ZERO, is_finished: false }
    }

    /// What has been found so far.
    pub fn mapping(&self) -> NatMapping {
        if !self.is_finished {
            return NatMapping::Asking;
        }
        let mut answers = self.transactions.iter().filter_map(|transaction| transaction.mapped);
        let Some(first) = answers.next() else { return NatMapping::NoAnswer };
        // An IPv4 and an IPv6 answer differ whatever the NAT does.
        if answers.any(|other| other.is_ipv4() == first.is_ipv4() && other != first) {
            NatMapping::Shifting(first)
        } else {
            NatMapping::Steady(first)
        }
    }

    pub(crate) fn handle(&mut self, now: Duration, datagram: &[u8]) -> Result<(), DropReason> {
        let before = self.mapping();
        // The id is checked first, so that an unknown sender's bytes never reach the decoder.
        let id = datagram.get(TRANSACTION_ID_FIELD).ok_or(DropReason::Truncated)?;
        let transaction = self
            .transactions
            .iter_mut()
            .find(|transaction| transaction.id.as_bytes() == id)
            .ok_or(DropReason::Unsolicited)?;
        transaction.mapped = Some(mapped_address(datagram).ok_or(DropReason::Malformed)?);
        if let Some(deadline) = &mut self.deadline {
            *deadline = (*deadline).min(now + TIMEOUT_AFTER_ANSWER);
        }
        self.log_change(before, "a server gave a new answer");
        Ok(())
    }

    /// Sends the requests that are due.
    pub(crate) fn send(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let deadline = *self.deadline.get_or_insert(now + TIMEOUT);
        let all_answered = self.transactions.iter().all(|transaction| transaction.mapped.is_some());
        if !self.is_finished && (all_answered || now >= deadline) {
            self.is_finished = true;
            let why = if all_answered { "every server answered" } else { "the time is up" };
            self.log_change(NatMapping::Asking, why);
        }
        if now < self.send_at {
            return;
        }
        self.send_at = now + if self.is_finished { KEEP_ALIVE_INTERVAL } else { RETRY_INTERVAL };
        for transaction in &self.transactions {
            // Retries go to the servers that have not answered, and keep-alives to those that have.
            let has_answered = transaction.mapped.is_some();
            if has_answered != self.is_finished {
                continue;
            }
            let request = Message::<Attribute>::new(MessageClass::Request, BINDING, transaction.id);
            if let Ok(bytes) = MessageEncoder::new().encode_into_bytes(request) {
                transport.send(now, transaction.server, &bytes);
            }
        }
    }

    fn log_change(&self, old: NatMapping, why: &str) {
        let new = self.mapping();
        if new != old {
            log::info!("STUN: {old:?} -> {new:?}: {why}");
        }
    }
}

/// The address in a success response. Older servers give it without the XOR.
pub(crate) fn mapped_address(datagram: &[u8]) -> Option<SocketAddr> {
    let Ok(Ok(message)) = MessageDecoder::<Attribute>::new().decode_from_bytes(datagram) else {
        return None;
    };
    if message.class() != MessageClass::SuccessResponse {
        return None;
    }
    let xor_mapped = message.get_attribute().map(XorMappedAddress::address);
    xor_mapped.or_else(|| message.get_attribute().map(MappedAddress::address))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Conditions, MAX_DATAGRAM_BYTES, MuxTransport, SimulatedNetwork};

    /// A success with one XOR-MAPPED-ADDRESS, for 203.0.113.9, as RFC 5389 lays it out.
    fn response(request: &[u8], port: u16) -> Vec<u8> {
        let type_and_length = [1, 1, 0, 12];
        let attribute_header = [0, 0x20, 0, 8, 0, 1];
        let port = (port ^ 0x2112).to_be_bytes();
        let ip = [203 ^ 0x21, 0x12, 113 ^ 0xa4, 9 ^ 0x42];
        [&type_and_length, &request[4..HEADER_BYTES], &attribute_header, &port, &ip].concat()
    }

    /// Runs a client against servers that each see the given port, or stay silent.
    fn ask(ports: &[Option<u16>]) -> NatMapping {
        let network = SimulatedNetwork::new(1, Conditions::new(80.0, 10.0, 10.0));
        let mut mux = MuxTransport::new(network.socket());
        let mut servers: Vec<_> = ports.iter().map(|&port| (network.socket(), port)).collect();
        let addresses: Vec<_> = servers.iter().map(|(socket, _)| socket.address()).collect();
        mux.query = Some(StunClient::new([1; 16], &addresses));
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for now in (0..500).map(|step| Duration::from_millis(10) * step) {
            network.set_time(now);
            assert_eq!(mux.receive(now, &mut buffer), None);
            mux.send_due(now, None);
            for (socket, port) in &mut servers {
                if let Some((_, from)) = socket.receive(now, &mut buffer)
                    && let Some(port) = *port
                {
                    socket.send(now, from, &response(&buffer, port));
                }
            }
        }
        mux.query.unwrap().mapping()
    }

    #[test]
    fn servers_that_agree_give_an_address_and_those_that_differ_show_a_symmetric_nat() {
        let address = "203.0.113.9:7474".parse().unwrap();
        assert_eq!(ask(&[Some(7474), Some(7474)]), NatMapping::Steady(address));
        assert_eq!(ask(&[None, Some(7474)]), NatMapping::Steady(address));
        assert_eq!(ask(&[Some(7474), Some(50123)]), NatMapping::Shifting(address));
        assert_eq!(ask(&[None, None]), NatMapping::NoAnswer);
    }
}
