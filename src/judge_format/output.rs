//! Reads what a program printed, word for word: only spacing and line breaks are free.

use super::Format;
use crate::source::text::quote;

/// A number for each case, or what is wrong with the output.
pub fn read_output(format: &Format, cases: usize, stdout: &[u8]) -> Result<Vec<i64>, String> {
    let text =
        str::from_utf8(stdout).map_err(|_| "the program printed bytes that are not UTF-8")?;
    let mut words = text.trim_start_matches('\u{FEFF}').split_ascii_whitespace().peekable();
    if words.peek().is_none() {
        return Err("the program printed nothing".to_owned());
    }
    let unexpected = |wanted: &str, found: Option<&str>| match found {
        Some(word) => format!("expected {wanted}, but the program printed {}", quote(word)),
        None => format!("expected {wanted}, but the output ends"),
    };
    let mut numbers = Vec::with_capacity(cases);
    for case in 1..=cases {
        if format.has_numbered_cases {
            let label = format!("#{case}");
            let word = words.next();
            if word != Some(&label) {
                return Err(unexpected(&format!("`{label}`"), word));
            }
        }
        let word = words.next();
        // The judge compares text, so `+5` and `05` are not 5.
        let number = word
            .and_then(|word| word.parse::<i64>().ok().filter(|number| number.to_string() == word));
        numbers.push(number.ok_or_else(|| unexpected("a number", word))?);
    }
    match words.next() {
        None => Ok(numbers),
        extra => Err(unexpected("the end of the output", extra)),
    }
}
