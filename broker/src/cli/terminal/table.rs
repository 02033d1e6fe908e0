//! Aligned columns.

use anstream::println;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::page::Page;
use super::{DIM, line};

/// Prints a table, or `when_empty`. On a terminal the last column ends in an ellipsis where it would wrap.
pub fn table<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>, when_empty: &str) {
    table_with_notes(headings, rows.into_iter().map(|row| (row, None)), when_empty);
}

/// The same, with a sentence under some rows, which is never cut.
pub fn table_with_notes<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = ([String; N], Option<String>)>,
    when_empty: &str,
) {
    let (rows, notes): (Vec<_>, Vec<_>) =
        rows.into_iter().map(|(row, note)| (row.map(|cell| line(&cell)), note)).unzip();
    if rows.is_empty() {
        return println!("{when_empty}");
    }
    let headings = headings.map(str::to_owned);
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().chain([&headings]).map(|row| row[column].width()).max().unwrap_or(0));
    let columns = super::width().unwrap_or(usize::MAX);
    let lay_out = |row: &[String; N]| {
        let padded = row.iter().zip(widths).take(N - 1);
        let start: String =
            padded.map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width()))).collect();
        let last = fit(&row[N - 1], columns.saturating_sub(start.width()).max(20));
        (start + &last).trim_end().to_owned()
    };
    println!("{DIM}{}{DIM:#}", lay_out(&headings));
    let mut page = Page::new();
    for (row, note) in rows.iter().zip(notes) {
        page.lines.push(lay_out(row));
        page.hang_all(note, DIM);
    }
    println!("{}", page.finish());
}

pub fn fit(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
