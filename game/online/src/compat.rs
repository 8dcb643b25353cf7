//! The methods of 0.1.0 that have since been renamed. The types' old names are in `hindsight-versus`.

use std::time::Duration;

use hindsight_play::Moment;
use hindsight_sim::Side;

use crate::lab::{Lab, LabError};
use crate::{
    Destination, DisconnectReason, Fault, JoinAddress, OnlineError, Peer, SpectatorClient,
};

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

    pub fn moment(&mut self) -> Option<Moment> {
        self.render_frame().map(Moment::from)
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

    pub fn moment(&mut self) -> Option<Moment> {
        self.render_frame().map(Moment::from)
    }
}

#[doc(hidden)]
impl Lab {
    pub fn ghost(&self, side: Side) -> Option<Moment> {
        self.confirmed_frame(side).map(Moment::from)
    }

    pub fn ending(&self) -> Option<DisconnectReason> {
        self.disconnect_reason()
    }

    pub fn moment(&mut self, side: Side) -> Option<Moment> {
        self.render_frame(side).map(Moment::from)
    }

    pub fn restart(&mut self) -> Result<(), LabError> {
        self.restart_with(self.library().clone())
    }
}
