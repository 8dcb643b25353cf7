//! Finds the text that goes when a key or an entry is taken out.

use std::ops::Range;

use super::layout::{Form, Node};
use super::{Document, Splice, Step};

impl Document {
    pub(super) fn removals(&self, path: &[Step]) -> Option<Vec<Splice>> {
        let node = self.layout.find(path)?;
        let (_, host) = self.host_of(path.split_last()?.1)?;
        let mut ranges = Vec::new();
        for piece in node.pieces() {
            if piece.form == Form::Section {
                let start = piece.span.start;
                let line = &self.text[start..self.line_end(start)];
                let header = line.split('#').next().unwrap_or(line).trim_end();
                ranges.push(self.with_its_line(start..start + header.len()));
            } else if host.form.is_inline() {
                ranges.push(self.with_its_comma(piece));
            } else {
                ranges.push(self.with_its_line(self.item_span(piece)));
            }
        }
        Some(ranges.into_iter().map(|range| (range, String::new())).collect())
    }

    fn with_its_comma(&self, item: &Node) -> Range<usize> {
        let span = self.item_span(item);
        if let Some(comma) = self.comma_after(span.end) {
            return self.with_its_line(span.start..comma + 1);
        }
        // The last item takes the comma before it, if that is on its line.
        match self.text[..span.start].trim_end_matches([' ', '\t']).strip_suffix(',') {
            Some(before) => before.len()..span.end,
            None => self.with_its_line(span),
        }
    }

    /// `range` and the spaces after it, or its whole line if nothing else is on that.
    fn with_its_line(&self, range: Range<usize>) -> Range<usize> {
        let rest = self.text[range.end..].trim_start_matches([' ', '\t']);
        let end = self.text.len() - rest.len();
        if !self.begins_line(range.start) || end < self.line_end(range.end) {
            return range.start..end;
        }
        let ending = if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) };
        self.line_start(range.start)..end + ending
    }
}
