//! A table of text, written for a terminal, Markdown or a spreadsheet.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// Rows of cells. The first row is the heading.
pub(crate) struct Columns(pub(crate) Vec<Vec<String>>);

impl Columns {
    pub(crate) fn headed(heading: &[&str]) -> Columns {
        Columns(vec![heading.iter().map(|&title| title.to_owned()).collect()])
    }

    /// Lined up with spaces: numbers to the right, words to the left.
    pub(crate) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let layout: Vec<(usize, bool)> = (0..self.0[0].len())
            .map(|column| {
                let cells = || self.0.iter().map(move |row| &row[column]);
                let is_number = |cell: &String| cell.trim_end_matches('%').parse::<f64>().is_ok();
                (cells().map(|cell| cell.width()).max().unwrap_or(0), cells().any(is_number))
            })
            .collect();
        for row in &self.0 {
            let pad = |(cell, &(width, right)): (&String, &(usize, bool))| {
                let space = " ".repeat(width - cell.width());
                if right { space + cell } else { cell.clone() + &space }
            };
            let cells: Vec<String> = row.iter().zip(&layout).map(pad).collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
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
    let escape = |c: char| "\\|*`<&![".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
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
        table.0.extend(["波動", "e\u{301}"].map(|name| vec![name.into(), "1".into()]));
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
