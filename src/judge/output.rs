//! A judge's output, and what a program printed: only spacing and line breaks are free.

use crate::grid::Answer;
use crate::rules::Rules;
use crate::rules::judge::{Asked, Item};
use crate::source::text::quote;

/// What the judge expects for these answers.
pub fn output(rules: &Rules, answers: &[Answer]) -> String {
    output_of(rules, answers.iter().copied().map(number))
}

pub fn output_of(rules: &Rules, numbers: impl IntoIterator<Item = i64>) -> String {
    let mut text = String::new();
    for (case, number) in (1_usize..).zip(numbers) {
        for line in &rules.judge().prints {
            for item in line {
                match item {
                    Item::Text(words) => text += &words.replace("{case}", &case.to_string()),
                    Item::Answer(_) => text += &number.to_string(),
                }
                text.push(' ');
            }
            text.pop();
            text.push('\n');
        }
    }
    text
}

/// The judge's number for an answer.
pub fn number(answer: Answer) -> i64 {
    match answer {
        Answer::Number(number) => number.into(),
        Answer::Unreachable => -1,
    }
}

/// What a program's number means, if anything.
pub fn answer(rules: &Rules, number: i64) -> Option<Answer> {
    if number == -1 && rules.judge().questions().contains(&Asked::Time) {
        return Some(Answer::Unreachable);
    }
    number.try_into().ok().map(Answer::Number)
}

/// A number for each case, or what is wrong with the output.
pub fn read_output(rules: &Rules, cases: usize, stdout: &[u8]) -> Result<Vec<i64>, String> {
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
        if rules.judge().numbers_its_answers() {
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
