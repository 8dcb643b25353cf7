//! GGRS, driven as its peer-to-peer example drives it. Its encoding is outside the measured time.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use ggrs::*;
use hindsight_netcode::{MAX_DATAGRAM_BYTES, SimulatedSocket, Transport};

use crate::harness::{self, Counts, INPUT_DELAY, MAX_ROLLBACK, Peer};

struct Hashing;

impl Config for Hashing {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = u64;
    type Address = SocketAddr;
}

/// Stands in for the socket, so that the simulated link's work is not measured.
#[derive(Clone, Default)]
struct MemorySocket {
    incoming: Rc<RefCell<Vec<(SocketAddr, Message)>>>,
    outgoing: Rc<RefCell<Vec<(SocketAddr, Message)>>>,
}

impl NonBlockingSocket<SocketAddr> for MemorySocket {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        self.outgoing.borrow_mut().push((*to, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.incoming.take()
    }
}

pub(crate) struct GgrsPeer {
    player: usize,
    session: P2PSession<Hashing>,
    state: u64,
    socket: SimulatedSocket,
    memory_socket: MemorySocket,
    inputs: Vec<u8>,
    updated_at: Duration,
    accumulator: Duration,
}

impl GgrsPeer {
    fn main_loop(&mut self, now: Duration, counts: &mut Counts) {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            assert!(!matches!(
                event,
                GgrsEvent::DesyncDetected { .. } | GgrsEvent::Disconnected { .. }
            ));
        }
        // GGRS leaves time sync to its caller, and its example runs 10% slow while ahead.
        let stretch = if self.session.frames_ahead() > 0 { 1.1 } else { 1.0 };
        let frame_time = Duration::from_secs_f64(stretch / 60.0);
        self.accumulator += now - self.updated_at;
        self.updated_at = now;
        while self.accumulator > frame_time {
            self.accumulator -= frame_time;
            if self.is_running() {
                self.tick(counts);
            }
        }
    }

    fn tick(&mut self, counts: &mut Counts) {
        let frame = self.session.current_frame();
        self.session.add_local_input(self.player, self.inputs[frame as usize]).unwrap();
        for request in self.session.advance_frame().unwrap() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.state), Some(self.state.into()))
                }
                GgrsRequest::LoadGameState { cell, frame: back_to } => {
                    self.state = cell.load().unwrap();
                    counts.rollbacks += 1;
                    counts.rollback_frames += (frame - back_to) as u64;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    harness::step(&mut self.state, [inputs[0].0, inputs[1].0])
                }
            }
        }
        if self.session.current_frame() == frame {
            counts.stalled_frames += 1;
        } else {
            counts.frames += 1;
        }
    }
}

impl Peer for GgrsPeer {
    fn new(player: usize, sockets: &[SimulatedSocket; 2], inputs: Vec<u8>) -> Self {
        let memory_socket = MemorySocket::default();
        let session = SessionBuilder::new()
            .with_desync_detection_mode(DesyncDetection::On { interval: 100 })
            .with_max_prediction_window(MAX_ROLLBACK as usize)
            .with_input_delay(INPUT_DELAY as usize)
            .add_player(PlayerType::Local, player)
            .and_then(|builder| {
                builder.add_player(PlayerType::Remote(sockets[1 - player].address()), 1 - player)
            })
            .and_then(|builder| builder.start_p2p_session(memory_socket.clone()))
            .unwrap();
        Self {
            player,
            session,
            state: 0,
            socket: sockets[player].clone(),
            memory_socket,
            inputs,
            updated_at: Duration::ZERO,
            accumulator: Duration::ZERO,
        }
    }

    fn update(&mut self, now: Duration, counts: &mut Counts) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        while let Some((length, from)) = self.socket.receive(now, &mut buffer) {
            self.memory_socket
                .incoming
                .borrow_mut()
                .push((from, bincode1::deserialize(&buffer[..length]).unwrap()));
        }
        let mut meter = counts.meter;
        meter.measure(|| self.main_loop(now, counts));
        counts.meter = meter;
        for (to, message) in self.memory_socket.outgoing.borrow_mut().drain(..) {
            let datagram = bincode1::serialize(&message).unwrap();
            counts.packets += 1;
            counts.bytes += datagram.len() as u64;
            self.socket.send(now, to, &datagram);
        }
    }

    fn is_running(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }
}
