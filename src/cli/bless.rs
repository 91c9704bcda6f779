use std::fmt::Write;

use super::Outcome;
use super::args::{Paths, Select};
use super::console::Console;
use super::edit::{each_valid_file, replace};
use crate::runner::{Loaded, Loader, Selection, Suite};
use crate::source::Diagnostic;
use crate::source::text::{count, visible};
use crate::validate::Purpose;
use crate::{interpret, rewrite};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// Also replace answers that are wrong
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    select: Select,
}

#[derive(Default)]
struct Tally {
    puzzles: usize,
    written: usize,
    left_wrong: usize,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    // Everything is loaded, since an error in an unselected puzzle also keeps a file as it is.
    let mut suite = Suite::new(args.paths.get(), Loader::new(Purpose::Test, Selection::default()));
    let selection = args.select.selection();
    let mut total = Tally::default();
    let exit = each_valid_file(
        &suite,
        console,
        |loaded| bless(loaded, &selection, args.overwrite),
        |console, (tally, changes)| {
            console.out.print(&changes);
            total.puzzles += tally.puzzles;
            total.written += tally.written;
            total.left_wrong += tally.left_wrong;
        },
    );
    if total.puzzles == 0 && exit == super::Exit::Success {
        suite.loader.selection = selection;
        return Err(suite.nothing_to_run(false));
    }
    console.out.line(&format!("wrote {}", count(total.written, "answer")));
    if total.left_wrong > 0 {
        console.out.line(&format!(
            "left {} alone: see `puzzle test`, or add --overwrite",
            count(total.left_wrong, "wrong answer")
        ));
    }
    Ok(exit)
}

/// Also returns a line for each change.
fn bless(
    loaded: &Loaded,
    selection: &Selection,
    overwrite: bool,
) -> Result<(Tally, String), Diagnostic> {
    let (source, mut tally, mut changes, mut answers) =
        (&loaded.source, Tally::default(), String::new(), Vec::new());
    for item in &loaded.items {
        let Some(puzzle) = item.runnable() else { continue };
        if !selection.holds(
            &loaded.file.name,
            item.outcome.name.as_deref(),
            Some(puzzle.map.rules()),
        ) {
            continue;
        }
        tally.puzzles += 1;
        for (check, actual) in puzzle
            .checks
            .iter()
            .zip(interpret::check_answers(puzzle))
            .filter(|(check, actual)| check.expected != Some(*actual))
        {
            if check.expected.is_some() && !overwrite {
                tally.left_wrong += 1;
                continue;
            }
            let (span, question) = (check.answer_span, check.query.question);
            let _ = writeln!(
                changes,
                "{}:{}: {question}: {} -> {actual}",
                visible(source.name()),
                source.line_of(span.start),
                span.of(source.text())
            );
            answers.push((span, actual));
        }
    }
    if !answers.is_empty() {
        replace(loaded, &rewrite::bless(source.text(), &answers))?;
    }
    Ok((Tally { written: answers.len(), ..tally }, changes))
}
