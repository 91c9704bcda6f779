use super::args::{Paths, Select};
use super::console::Console;
use super::edit::each_valid_file;
use super::{CommandResult, Exit};
use crate::runner::bless::{Written, bless};
use crate::runner::{Loaded, Loader, Selection, Suite};
use crate::source::text::{count, visible};
use crate::source::{Code, Diagnostic};
use crate::validate::Purpose;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub paths: Paths,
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

pub fn run(args: &Args, console: &mut Console) -> CommandResult {
    // Everything is loaded, since an error in an unselected puzzle also keeps a file as it is.
    let mut suite =
        Suite::new(&args.paths.on_disk("bless")?, Loader::new(Purpose::Test, Selection::default()));
    let selection = args.select.selection();
    let mut total = Tally::default();
    let exit = each_valid_file(
        &suite,
        console,
        |loaded| Ok((bless(loaded, &selection, args.overwrite)?, pasted_headers(loaded))),
        |console, (outcome, warnings)| {
            warnings.iter().for_each(|warning| console.warning(warning));
            let file = visible(&outcome.file);
            for Written { line, question, old_text, answer } in &outcome.written {
                console.out.line(&format!("{file}:{line}: {question}: {old_text} -> {answer}"));
            }
            total.puzzles += outcome.puzzles;
            total.written += outcome.written.len();
            total.left_wrong += outcome.left_wrong;
        },
    );
    if total.puzzles == 0 && exit == Exit::Success {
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

/// With this warning, the answers that are written are for the wrong map.
fn pasted_headers(loaded: &Loaded) -> Vec<Diagnostic> {
    let all = loaded.items.iter().flat_map(|item| &item.outcome.findings).map(|it| &it.diagnostic);
    all.filter(|diagnostic| diagnostic.code == Code::PastedHeader).cloned().collect()
}
