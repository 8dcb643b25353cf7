//! GGRS, driven as its peer-to-peer example drives it. Its encoding is outside the measured time.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use ggrs::*;
use hindsight_netcode::{MAX_DATAGRAM_BYTES, SimulatedSocket, Transport};

use crate::contest::{self, Contestant, INPUT_DELAY, MAX_ROLLBACK, Tally};

struct Hashing;

impl Config for Hashing {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = u64;
    type Address = SocketAddr;
}

/// Stands in for the socket, so that the simulated link's work is not measured.
#[derive(Clone, Default)]
struct Mailbox {
    incoming: Rc<RefCell<Vec<(SocketAddr, Message)>>>,
    outgoing: Rc<RefCell<Vec<(SocketAddr, Message)>>>,
}

impl NonBlockingSocket<SocketAddr> for Mailbox {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        self.outgoing.borrow_mut().push((*to, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.incoming.take()
    }
}

pub(crate) struct Theirs {
    player: usize,
    session: P2PSession<Hashing>,
    state: u64,
    socket: SimulatedSocket,
    mailbox: Mailbox,
    inputs: Vec<u8>,
    updated_at: Duration,
    accumulator: Duration,
}

impl Theirs {
    fn main_loop(&mut self, now: Duration, tally: &mut Tally) {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            assert!(!matches!(
                event,
                GgrsEvent::DesyncDetected { .. } | GgrsEvent::Disconnected { .. }
            ));
        }
        let frame_time =
            Duration::from_secs_f64(if self.session.frames_ahead() > 0 { 1.1 } else { 1.0 } / 60.0);
        self.accumulator += now - std::mem::replace(&mut self.updated_at, now);
        while self.accumulator > frame_time {
            self.accumulator -= frame_time;
            if self.is_running() {
                self.tick(tally);
            }
        }
    }

    fn tick(&mut self, tally: &mut Tally) {
        let frame = self.session.current_frame();
        self.session.add_local_input(self.player, self.inputs[frame as usize]).unwrap();
        for request in self.session.advance_frame().unwrap() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.state), Some(self.state.into()))
                }
                GgrsRequest::LoadGameState { cell, frame: back_to } => {
                    self.state = cell.load().unwrap();
                    tally.rollbacks += 1;
                    tally.rollback_frames += (frame - back_to) as u64;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    contest::step(&mut self.state, [inputs[0].0, inputs[1].0])
                }
            }
        }
        match self.session.current_frame() == frame {
            true => tally.stalled_frames += 1,
            false => tally.frames += 1,
        }
    }
}

impl Contestant for Theirs {
    fn new(player: usize, sockets: &[SimulatedSocket; 2], inputs: Vec<u8>) -> Self {
        let mailbox = Mailbox::default();
        let session = SessionBuilder::new()
            .with_desync_detection_mode(DesyncDetection::On { interval: 100 })
            .with_max_prediction_window(MAX_ROLLBACK as usize)
            .with_input_delay(INPUT_DELAY as usize)
            .add_player(PlayerType::Local, player)
            .and_then(|builder| {
                builder.add_player(PlayerType::Remote(sockets[1 - player].address()), 1 - player)
            })
            .and_then(|builder| builder.start_p2p_session(mailbox.clone()))
            .unwrap();
        let (socket, updated_at, accumulator) =
            (sockets[player].clone(), Duration::ZERO, Duration::ZERO);
        Self { player, session, state: 0, socket, mailbox, inputs, updated_at, accumulator }
    }

    fn update(&mut self, now: Duration, tally: &mut Tally) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        while let Some((length, from)) = self.socket.receive(now, &mut buffer) {
            self.mailbox
                .incoming
                .borrow_mut()
                .push((from, bincode1::deserialize(&buffer[..length]).unwrap()));
        }
        let mut meter = tally.meter;
        meter.measure(|| self.main_loop(now, tally));
        tally.meter = meter;
        for (to, message) in self.mailbox.outgoing.borrow_mut().drain(..) {
            let datagram = bincode1::serialize(&message).unwrap();
            tally.packets += 1;
            tally.bytes += datagram.len() as u64;
            self.socket.send(now, to, &datagram);
        }
    }

    fn is_running(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }
}
