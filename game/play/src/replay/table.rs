//! A table of whole numbers, stored column by column as differences.
//!
//! Down a column most values stand still or change at a steady rate, so their first or second
//! differences are runs of zeros. The table says how many columns it has: a later release can add
//! some at the right, and reads a column that an older file lacks as zeros.

const MAX_COLUMNS: usize = 160;
const MAX_CELLS: usize = 20_000;
/// Values, their differences, or the differences of those.
const MAX_ORDER: u8 = 2;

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
        put_number(out, self.rows().len() as u32);
        put_number(out, self.columns as u32);
        let (mut best, mut trial) = (Vec::new(), Vec::new());
        for column in 0..self.columns {
            let mut values: Vec<i32> = self.rows().map(|row| row[column]).collect();
            for order in 0..=MAX_ORDER {
                trial.clear();
                trial.push(order);
                put_runs(&mut trial, &values);
                if order == 0 || trial.len() < best.len() {
                    std::mem::swap(&mut best, &mut trial);
                }
                // The second pass leaves the first value alone, so that it is not stored twice.
                for index in (usize::from(order) + 1..values.len()).rev() {
                    values[index] = values[index].wrapping_sub(values[index - 1]);
                }
            }
            out.extend(&best);
        }
    }

    /// Takes a table of at most `max_rows` from the front of `bytes`.
    pub(super) fn decode(bytes: &mut &[u8], max_rows: usize) -> Option<Table> {
        let rows = Some(take_number(bytes)? as usize).filter(|&rows| rows <= max_rows)?;
        let columns = Some(take_number(bytes)? as usize)
            .filter(|&columns| columns <= MAX_COLUMNS && rows * columns <= MAX_CELLS)?;
        let mut cells = vec![0; rows * columns];
        let mut values = Vec::with_capacity(rows);
        for column in 0..columns {
            let order = bytes.split_off_first().copied().filter(|&order| order <= MAX_ORDER)?;
            take_runs(bytes, rows, &mut values)?;
            for pass in (1..=usize::from(order)).rev() {
                for index in pass..rows {
                    values[index] = values[index].wrapping_add(values[index - 1]);
                }
            }
            for (row, &value) in values.iter().enumerate() {
                cells[row * columns + column] = value;
            }
        }
        Some(Table { columns, cells })
    }
}

/// Each value is zigzag-coded, and a zero is followed by how many more zeros there are.
fn put_runs(out: &mut Vec<u8>, values: &[i32]) {
    for run in values.chunk_by(|&a, &b| a == 0 && b == 0) {
        put_number(out, ((run[0] << 1) ^ (run[0] >> 31)) as u32);
        if run[0] == 0 {
            put_number(out, run.len() as u32 - 1);
        }
    }
}

fn take_runs(bytes: &mut &[u8], count: usize, values: &mut Vec<i32>) -> Option<()> {
    values.clear();
    while values.len() < count {
        match take_number(bytes)? {
            0 => {
                let more = Some(take_number(bytes)? as usize)
                    .filter(|&more| more < count - values.len())?;
                values.resize(values.len() + more + 1, 0);
            }
            zigzag => values.push((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32)),
        }
    }
    Some(())
}

/// Seven bits to a byte, lowest first; the top bit says that more follow.
fn put_number(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    for shift in (0..u32::BITS).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u32::from(byte & 0x7F) << shift;
        if byte < 0x80 {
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
