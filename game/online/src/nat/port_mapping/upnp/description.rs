//! Finds the services that can map a port in a device's description.

use super::http::{self, Url};
use super::xml_text::{Element, elements, text_of};

const SERVICE_TYPES: [&str; 2] = [
    "urn:schemas-upnp-org:service:WANIPConnection:",
    "urn:schemas-upnp-org:service:WANPPPConnection:",
];
/// A router may list one for each way that it could connect, of which only one is in use.
const MAX_CONNECTIONS: usize = 4;

/// A service that stands for a connection to the internet.
#[derive(Debug)]
pub(in super::super) struct Connection {
    pub(in super::super) service_type: String,
    pub(in super::super) control_url: Url,
}

pub(super) fn fetch(location: &Url) -> Vec<Connection> {
    match http::send(minreq::get(location.to_string())) {
        Ok((_, description)) => connections_in(&description, location),
        Err(error) => {
            log::info!("the UPnP device at {location} gave no description: {error}");
            Vec::new()
        }
    }
}

pub(in super::super) fn connections_in(description: &[u8], location: &Url) -> Vec<Connection> {
    let elements = elements(description);
    let base = text_of(&elements, "URLBase").and_then(|base| Url::parse(base, location.ip()));
    let base = base.as_ref().unwrap_or(location);
    let connection = |service: &[Element]| {
        let service_type = text_of(service, "serviceType").filter(|it| is_connection(it))?;
        let control_url = base.join(text_of(service, "controlURL")?)?;
        Some(Connection { service_type: service_type.to_owned(), control_url })
    };
    // A service's element ends after its own fields, and before the next service's.
    let services = elements.split(|(name, _)| name == "service");
    services.filter_map(connection).take(MAX_CONNECTIONS).collect()
}

fn is_connection(service_type: &str) -> bool {
    let version = SERVICE_TYPES.iter().find_map(|start| service_type.strip_prefix(start));
    version.is_some_and(|version| version.parse::<u8>().is_ok())
}
