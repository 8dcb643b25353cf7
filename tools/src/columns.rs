//! A table of text, written for a terminal, Markdown or a spreadsheet.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// The characters that Markdown would take for markup inside a table's cell or a heading.
const MARKDOWN_SPECIALS: &str = "\\|*`<&![";

/// Rows of cells. The first row is the heading.
pub(crate) struct Columns(pub(crate) Vec<Vec<String>>);

/// How one column is lined up in a terminal.
struct Layout {
    width: usize,
    is_right_aligned: bool,
}

impl Layout {
    fn pad(&self, cell: &str) -> String {
        // `format!` would pad by characters, and some take two cells of a terminal, or none.
        let padding = " ".repeat(self.width - cell.width());
        if self.is_right_aligned { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
    }
}

impl Columns {
    pub(crate) fn headed(heading: &[impl AsRef<str>]) -> Columns {
        Columns(vec![heading.iter().map(|title| title.as_ref().to_owned()).collect()])
    }

    /// Adds a row, which must be as long as the heading.
    pub(crate) fn push(&mut self, row: Vec<String>) {
        self.0.push(row);
    }

    /// Lined up with spaces: numbers to the right, words to the left.
    pub(crate) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let layouts: Vec<Layout> = (0..self.0[0].len()).map(|column| self.layout(column)).collect();
        for row in &self.0 {
            let cells: Vec<String> =
                row.iter().zip(&layouts).map(|(cell, layout)| layout.pad(cell)).collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }

    fn layout(&self, column: usize) -> Layout {
        let cells = || self.0.iter().map(|row| &row[column]);
        Layout {
            width: cells().map(|cell| cell.width()).max().unwrap_or(0),
            is_right_aligned: cells().any(|cell| cell.trim_end_matches('%').parse::<f64>().is_ok()),
        }
    }

    pub(crate) fn write_markdown(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, row) in self.0.iter().enumerate() {
            let cells: Vec<String> = row.iter().map(|cell| escape_markdown(cell)).collect();
            writeln!(out, "| {} |", cells.join(" | "))?;
            if index == 0 {
                writeln!(out, "|{}", "---|".repeat(row.len()))?;
            }
        }
        Ok(())
    }

    pub(crate) fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        for row in &self.0 {
            let cells: Vec<String> = row.iter().map(|cell| escape_csv(cell)).collect();
            writeln!(out, "{}", cells.join(","))?;
        }
        Ok(())
    }
}

pub(crate) fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if MARKDOWN_SPECIALS.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn escape_csv(cell: &str) -> String {
    // A spreadsheet would run a name that starts like a formula.
    let is_formula = cell.starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
    let cell = if is_formula { format!("'{cell}") } else { cell.to_owned() };
    if cell.contains([',', '"']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_whatever_the_script() {
        let mut table = Columns::headed(&["name", "x"]);
        for name in ["波動", "e\u{301}"] {
            table.push(vec![name.into(), "1".into()]);
        }
        let mut out = Vec::new();
        table.write_text(&mut out).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "name  x\n波動  1\ne\u{301}     1\n");
    }

    #[test]
    fn names_stay_text_in_a_spreadsheet_and_in_markdown() {
        assert_eq!(escape_csv("=SUM(1,2)"), "\"'=SUM(1,2)\"");
        assert_eq!(escape_csv("-4"), "-4");
        assert_eq!(escape_markdown("a|<b>"), "a\\|\\<b>");
    }
}
