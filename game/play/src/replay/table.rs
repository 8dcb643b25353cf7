//! A table of whole numbers, stored column by column as differences.
//!
//! Down a column most values stand still or change at a steady rate, so their first or second
//! differences are runs of zeros. The table says how many columns it has: a later release can add
//! some at the right, and reads a column that an older file lacks as zeros.
//!
//! For example, a clock that reads 500, 499, 498, 497, 496 has the differences 500, -1, -1, -1, -1
//! and the second differences 500, -1, 0, 0, 0. However long it runs, that is two numbers and a run.

// These limits are part of the format. They bound the memory that a made-up table can claim.
const MAX_COLUMNS: usize = 160;
const MAX_CELLS: usize = 20_000;
/// A column is stored as its values (order 0), their differences (1), or the differences of those.
const MAX_ORDER: u8 = 2;

/// Each byte of a varint holds this many bits of the number, lowest first.
const VARINT_BITS: usize = 7;
/// The top bit of a varint's byte says that another byte follows.
const VARINT_MORE: u8 = 1 << VARINT_BITS;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Table {
    columns: usize,
    /// Row after row.
    cells: Vec<i32>,
}

impl Table {
    /// Adds a row, which must be as long as the others.
    pub(super) fn push(&mut self, fill: impl FnOnce(&mut Vec<i32>)) {
        let before = self.cells.len();
        fill(&mut self.cells);
        debug_assert!(before == 0 || self.cells.len() - before == self.columns);
        self.columns = self.cells.len() - before;
    }

    pub(super) fn rows(&self) -> std::slice::ChunksExact<'_, i32> {
        self.cells.chunks_exact(self.columns.max(1))
    }

    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        put_varint(out, self.rows().len() as u32);
        put_varint(out, self.columns as u32);
        for column in 0..self.columns {
            put_column(out, self.rows().map(|row| row[column]).collect());
        }
    }

    /// Takes a table of at most `max_rows` from the front of `bytes`.
    pub(super) fn decode(bytes: &mut &[u8], max_rows: usize) -> Option<Table> {
        let rows = take_varint(bytes)? as usize;
        let columns = take_varint(bytes)? as usize;
        if rows > max_rows || columns > MAX_COLUMNS || rows * columns > MAX_CELLS {
            return None;
        }
        let mut cells = vec![0; rows * columns];
        let mut values = Vec::with_capacity(rows);
        for column in 0..columns {
            take_column(bytes, rows, &mut values)?;
            for (row, &value) in values.iter().enumerate() {
                cells[row * columns + column] = value;
            }
        }
        Some(Table { columns, cells })
    }
}

/// Writes a column in whichever order is shortest, and in the lowest of those that tie.
fn put_column(out: &mut Vec<u8>, mut values: Vec<i32>) {
    let start = out.len();
    out.push(0);
    put_runs(out, &values);
    for order in 1..=MAX_ORDER {
        // The first `order` values have nothing before them to differ from, and stay as they are.
        for index in (usize::from(order)..values.len()).rev() {
            values[index] = values[index].wrapping_sub(values[index - 1]);
        }
        // Write this order after the best so far, and then remove the longer of the two.
        let end_of_best = out.len();
        out.push(order);
        put_runs(out, &values);
        if out.len() - end_of_best < end_of_best - start {
            out.drain(start..end_of_best);
        } else {
            out.truncate(end_of_best);
        }
    }
}

/// Reads a column of `rows` into `values`, in place of what they held.
fn take_column(bytes: &mut &[u8], rows: usize, values: &mut Vec<i32>) -> Option<()> {
    let order = *bytes.split_off_first()?;
    if order > MAX_ORDER {
        return None;
    }
    take_runs(bytes, rows, values)?;
    // Each running sum undoes one round of differences.
    for pass in (1..=usize::from(order)).rev() {
        for index in pass..rows {
            values[index] = values[index].wrapping_add(values[index - 1]);
        }
    }
    Some(())
}

/// Each value is zigzag-coded, and a zero is followed by how many more zeros there are.
fn put_runs(out: &mut Vec<u8>, values: &[i32]) {
    for run in values.chunk_by(|&a, &b| a == 0 && b == 0) {
        put_varint(out, zigzag(run[0]));
        if run[0] == 0 {
            put_varint(out, run.len() as u32 - 1);
        }
    }
}

fn take_runs(bytes: &mut &[u8], count: usize, values: &mut Vec<i32>) -> Option<()> {
    values.clear();
    while values.len() < count {
        let value = unzigzag(take_varint(bytes)?);
        values.push(value);
        if value == 0 {
            let more_zeros = take_varint(bytes)? as usize;
            if more_zeros > count - values.len() {
                return None;
            }
            values.resize(values.len() + more_zeros, 0);
        }
    }
    Some(())
}

/// Maps 0, -1, 1, -2, 2 to 0, 1, 2, 3, 4, so that a small number of either sign is a short varint.
fn zigzag(value: i32) -> u32 {
    ((value << 1) ^ (value >> (i32::BITS - 1))) as u32
}

fn unzigzag(code: u32) -> i32 {
    (code >> 1) as i32 ^ -((code & 1) as i32)
}

/// Writes a number as unsigned LEB128.
fn put_varint(out: &mut Vec<u8>, mut number: u32) {
    while number >= u32::from(VARINT_MORE) {
        out.push(number as u8 | VARINT_MORE);
        number >>= VARINT_BITS;
    }
    out.push(number as u8);
}

fn take_varint(bytes: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    for shift in (0..u32::BITS).step_by(VARINT_BITS) {
        let byte = *bytes.split_off_first()?;
        number |= u32::from(byte & !VARINT_MORE) << shift;
        if byte & VARINT_MORE == 0 {
            return Some(number);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn encoded(rows: impl IntoIterator<Item = [i32; 3]>) -> (Table, Vec<u8>) {
        let (mut table, mut bytes) = (Table::default(), Vec::new());
        for row in rows {
            table.push(|cells| cells.extend(row));
        }
        table.encode(&mut bytes);
        (table, bytes)
    }

    #[test]
    fn a_steady_column_takes_a_few_bytes_however_long() {
        let (_, bytes) = encoded((0..120).map(|row| [0, 10_000, 5000 - 3 * row]));
        // The two counts, and then each column.
        assert_eq!(bytes.len(), 2 + 3 + 6 + 6);
    }

    proptest! {
        #![proptest_config(crate::replay::tests::seeded(256))]

        #[test]
        fn any_table_comes_back_the_same(rows in prop::collection::vec([any::<i32>().boxed(), (-1..2).boxed(), Just(i32::MIN).boxed()], 0..70)) {
            let (table, bytes) = encoded(rows);
            let mut rest = &bytes[..];
            prop_assert_eq!(Table::decode(&mut rest, 70), Some(table));
            prop_assert!(rest.is_empty());
        }

        #[test]
        fn no_bytes_make_a_table_beyond_its_bounds(bytes in prop::collection::vec(prop_oneof![0..4u8, any::<u8>()], 0..200)) {
            let cells = Table::decode(&mut &bytes[..], 60).map_or(0, |table| table.cells.len());
            prop_assert!(cells <= 60 * MAX_COLUMNS);
        }
    }
}
