//! Why a port could not be opened, in the words that the player sees.

use std::io;

use crate::LookupStatus;

const ALTERNATIVES: &str = "swap addresses with your friend instead, or meet on a server";

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum MappingError {
    #[error("The game is not listening on an address that a router can open")]
    NotListening,
    #[error("This computer has no IPv4 route to the internet")]
    NoRoute,
    #[error("The router could not be asked ({0})")]
    System(io::ErrorKind),
    #[error("No router offered to open a port (it needs UPnP, NAT-PMP or PCP switched on)")]
    NoAnswer,
    #[error("Your router has stopped answering")]
    StoppedAnswering,
    #[error("Your router's answer could not be understood")]
    BadAnswer,
    /// The protocol's name, and a code of that protocol which has no sentence of its own.
    #[error("Your router refused to open the port ({0} error {1})")]
    Refused(&'static str, u16),
    #[error("Your router's settings do not let this computer open that port")]
    NotAllowed,
    /// PCP has one code for both causes.
    #[error(
        "Your router does not let this computer open that port, or is still keeping it for a game \
         that ended in the last few minutes"
    )]
    NotAllowedOrKept,
    #[error("Your router has no room for another open port")]
    Full,
    #[error("Your router has given this port to another computer")]
    PortTaken,
    #[error("Your router says that it is not on the internet itself")]
    Offline,
    #[error("Your router is itself behind another, so opening its port would not help")]
    DoubleNat,
}

impl MappingError {
    pub(super) fn status(&self) -> LookupStatus {
        LookupStatus::Failed(format!("{self}; {ALTERNATIVES}."))
    }

    /// The same failure, of a router that has answered before.
    pub(super) fn after_answer(self) -> Self {
        if self == Self::NoAnswer { Self::StoppedAnswering } else { self }
    }

    /// Of two protocols' failures, the one that tells the player more.
    pub(super) fn or_clearer(self, other: Self) -> Self {
        if other.clarity() > self.clarity() { other } else { self }
    }

    fn clarity(&self) -> u8 {
        match self {
            Self::NoAnswer => 0,
            Self::System(_) | Self::BadAnswer => 1,
            Self::Refused(..) | Self::NotAllowedOrKept => 2,
            // No setting of the router would help, so the other causes do not matter.
            Self::DoubleNat => 4,
            _ => 3,
        }
    }
}

impl From<io::Error> for MappingError {
    fn from(error: io::Error) -> Self {
        Self::System(error.kind())
    }
}

#[cfg(test)]
mod tests {
    use super::MappingError::*;

    #[test]
    fn a_cause_is_told_rather_than_silence_or_a_code() {
        assert_eq!(NoAnswer.or_clearer(Refused("PCP", 9)).or_clearer(NoAnswer), Refused("PCP", 9));
        assert_eq!(Refused("PCP", 9).or_clearer(Full), Full);
        assert_eq!(Offline.or_clearer(DoubleNat).or_clearer(NotAllowed), DoubleNat);
    }
}
