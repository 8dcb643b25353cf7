//! The names that 0.1.0 had for things that have since been renamed.

use std::time::Duration;

use hindsight_play::RenderFrame;
use hindsight_sim::Side;

use crate::lab::{Lab, LabError};
pub use crate::{
    AddressScope as Reach, DisconnectReason as Ending, FaultPlan as Trouble,
    JoinAddress as Invitation, ListedGame as Listed, LobbyPlayer as Seat, LookupStatus as Errand,
    Socket as Line, SpectatorClient as Onlooker, StutterCause as Stutter,
};
use crate::{
    Destination, DisconnectReason, Fault, JoinAddress, OnlineError, Peer, SpectatorClient,
};
#[cfg(feature = "fuzzing")]
pub use crate::{fuzz_announcement as fuzz_advert, fuzz_feed_header as fuzz_billing};

#[doc(hidden)]
impl Peer {
    pub fn call(&mut self, address: &str, patience: Duration) -> Result<(), OnlineError> {
        self.hole_punch(address, patience)
    }

    pub fn calling(&self) -> Option<&Destination> {
        self.hole_punch_target()
    }

    pub fn cause(&mut self, fault: Fault) {
        self.inject_fault(fault);
    }

    pub fn ending(&self) -> Option<&DisconnectReason> {
        self.disconnect_reason()
    }

    pub fn invitations(&self) -> Vec<JoinAddress> {
        self.join_addresses()
    }

    pub fn moment(&mut self) -> Option<RenderFrame> {
        self.render_frame()
    }

    pub fn obstacle(&self) -> Option<String> {
        self.data_mismatch()
    }

    pub fn set_concealment(&mut self, smoothing: bool, deferral: bool) {
        self.set_smoothing(smoothing);
        self.set_deferral(deferral);
    }
}

#[doc(hidden)]
impl SpectatorClient {
    pub fn ending(&self) -> Option<&DisconnectReason> {
        self.disconnect_reason()
    }

    pub fn moment(&mut self) -> Option<RenderFrame> {
        self.render_frame()
    }
}

#[doc(hidden)]
impl Lab {
    pub fn ending(&self) -> Option<DisconnectReason> {
        self.disconnect_reason()
    }

    pub fn moment(&mut self, side: Side) -> Option<RenderFrame> {
        self.render_frame(side)
    }

    pub fn restart(&mut self) -> Result<(), LabError> {
        self.restart_with(self.library().clone())
    }
}
