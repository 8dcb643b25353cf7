//! Reads XML as a flat list, which is all that descriptions and SOAP answers need.

use xml::reader::{ParserConfig, XmlEvent};

/// No device needs so many, and the parser's time grows with the square of their depth.
const MAX_EVENTS: usize = 8192;

/// An element's name, with no prefix, and its text.
pub(super) type Element = (String, String);

/// The text of the first element that is called `wanted`.
pub(super) fn text_of<'a>(elements: &'a [Element], wanted: &str) -> Option<&'a str> {
    elements.iter().find(|(name, _)| name == wanted).map(|(_, text)| text.as_str())
}

/// The elements in the order in which they end. It stops at the first error, since some routers send
/// junk after the document.
pub(super) fn elements(document: &[u8]) -> Vec<Element> {
    let mut elements = Vec::new();
    let mut text = String::new();
    // Some routers' names are not in the encoding that their documents declare.
    let document = String::from_utf8_lossy(document);
    // No router defines entities, and they can make a small document enormous.
    if document.contains("<!ENTITY") {
        return elements;
    }
    let reader = ParserConfig::new()
        .cdata_to_characters(true)
        .override_encoding(Some(xml::Encoding::Utf8))
        .ignore_invalid_encoding_declarations(true)
        .create_reader(document.trim_start_matches(['\u{feff}', ' ', '\r', '\n']).as_bytes());
    for event in reader.into_iter().map_while(Result::ok).take(MAX_EVENTS) {
        match event {
            XmlEvent::StartElement { .. } => text.clear(),
            XmlEvent::Characters(characters) => text = characters,
            XmlEvent::EndElement { name } => {
                elements.push((name.local_name, text.trim().to_owned()));
                text.clear();
            }
            _ => {}
        }
    }
    elements
}
