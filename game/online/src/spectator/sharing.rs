//! Fetches from the host what a match needs and the spectator lacks.

use super::SpectatorClient;
use crate::DisconnectReason;
use crate::feed_header::FeedHeader;
use crate::sharing::{Readiness, decode, encode};

impl SpectatorClient {
    pub(super) fn receive_responses(&mut self) {
        let Some(link) = &mut self.link else { return };
        while let Some(bytes) = link.receive_message() {
            if let Some(response) = decode(&bytes) {
                self.sharing.handle_response(response);
            }
        }
        self.sharing.update(self.now);
    }

    pub(super) fn send_requests(&mut self) {
        while let Some(request) = self.sharing.next_request() {
            if let Some(link) = &mut self.link {
                // A link that has closed ends the watching by itself.
                _ = link.send_message(&encode(&request));
            }
        }
    }

    /// Gives the match once it can be shown. One that cannot is passed over, since the next may have
    /// other fighters. An error is the reason to stop watching.
    pub(super) fn fetch_for_awaited_match(
        &mut self,
    ) -> Result<Option<FeedHeader>, DisconnectReason> {
        let Some(header) = &self.awaited else { return Ok(None) };
        match self.sharing.prepare_to_watch(header) {
            Readiness::Ready => Ok(self.awaited.take()),
            Readiness::Fetching => Ok(None),
            Readiness::Failed { reason, is_final } if is_final || self.settings.is_unattended() => {
                Err(reason)
            }
            Readiness::Failed { reason, .. } => {
                self.notice = Some(format!("{} That match is not shown.", reason.sentence));
                self.awaited = None;
                if let Some(link) = &mut self.link {
                    link.skip_match();
                }
                Ok(None)
            }
        }
    }
}
