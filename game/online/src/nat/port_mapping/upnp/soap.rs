//! Calls a service's actions, by SOAP.

use std::str::FromStr;

use super::description::Connection;
use super::xml_text::{Element, elements, text_of};
use super::{Service, http};

const HTTP_OK: u16 = 200;

#[derive(Debug, PartialEq)]
pub(in super::super) enum SoapError {
    NoAnswer,
    BadAnswer,
    /// With UPnP's code for it.
    Fault(u16),
}

/// The names and values that an action returns.
#[derive(Debug, Default)]
pub(in super::super) struct Arguments(pub(super) Vec<Element>);

impl Arguments {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        text_of(&self.0, name)
    }

    pub(super) fn parse<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }
}

impl Service for Connection {
    /// The values are numbers, addresses and plain words, so none needs escaping.
    fn call(&self, action: &str, arguments: &[(&str, String)]) -> Result<Arguments, SoapError> {
        let Self { service_type, control_url } = self;
        let arguments: String =
            arguments.iter().map(|(name, value)| format!("<{name}>{value}</{name}>")).collect();
        let body = format!(
            "<?xml version=\"1.0\"?>\r\n\
             <s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\" \
             s:encodingStyle=\"http://schemas.xmlsoap.org/soap/encoding/\"><s:Body>\
             <u:{action} xmlns:u=\"{service_type}\">{arguments}</u:{action}>\
             </s:Body></s:Envelope>\r\n"
        );
        let request = minreq::post(control_url.to_string())
            .with_header("Content-Type", "text/xml; charset=\"utf-8\"")
            // HTTP says that the case does not matter, but to some routers it does.
            .with_header("SOAPAction", format!("\"{service_type}#{action}\""))
            .with_body(body);
        let (status, body) = http::send(request).map_err(|error| {
            log::info!("{action} at {control_url}: {error}");
            SoapError::NoAnswer
        })?;
        decode_answer(status, &body)
    }
}

pub(in super::super) fn decode_answer(status: u16, body: &[u8]) -> Result<Arguments, SoapError> {
    let arguments = Arguments(elements(body));
    match arguments.parse("errorCode") {
        Some(code) => Err(SoapError::Fault(code)),
        None if status == HTTP_OK && arguments.get("Body").is_some() => Ok(arguments),
        None => Err(SoapError::BadAnswer),
    }
}
