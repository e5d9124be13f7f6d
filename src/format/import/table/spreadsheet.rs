//! Tables saved by a spreadsheet.

use super::grid::{TableFinder, CellRow};

/// The text as cells, once for each separator that it might have.
pub(super) fn readings(text: &str) -> impl Iterator<Item = TableFinder> {
    [b',', b';', b'\t'].into_iter().map(move |separator| read(text, separator))
}

fn read(text: &str, separator: u8) -> TableFinder {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut grid = TableFinder::new();
    for record in reader.records().flatten() {
        let (byte, line) = record.position().map_or((0, 0), |at| (at.byte(), at.line()));
        // The reader passes over empty lines, which may part two tables.
        let empty = text.bytes().skip(byte as usize).take_while(|byte| *byte == b'\n').count();
        grid.extend((empty > 0).then(CellRow::default));
        let first = record.get(0).unwrap_or_default().to_lowercase();
        if !first.starts_with("sep=") {
            grid.push(CellRow::new(line as usize + empty, &record));
        }
    }
    grid
}
