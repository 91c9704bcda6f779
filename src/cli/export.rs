use std::collections::HashMap;
use std::path::PathBuf;

use super::args::{JudgeOptions, Paths, Select};
use super::console::Console;
use super::{Exit, Outcome};
use crate::files::{self, Existing};
use crate::grid::Answer;
use crate::parallel;
use crate::report::human::Detail;
use crate::rules::{Case, Map, Options};
use crate::runner::solution::{common_rules, sendable};
use crate::runner::{Loaded, Loader, Suite};
use crate::snapshot::name::slug;
use crate::source::text::{count, visible};
use crate::source::{Code, Problem};
use crate::validate::Purpose;

const FORCE_HELP: &str = "add --force to replace it";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    select: Select,
    #[command(flatten)]
    options: JudgeOptions,
}

struct Pair<'a> {
    name: String,
    case: Case<&'a Map>,
    expected: Answer,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let suite = Suite::new(args.paths.get(), Loader::new(Purpose::Test, args.select.selection()));
    let loaded = parallel::map(&suite.files, suite.jobs, |found| suite.loader.load(found));
    let options = args.options.get(common_rules(&loaded).map_err(|problem| problem.about(""))?)?;
    let (pairs, left_out) = pairs(&loaded, options);

    let path = |pair: &Pair<'_>, extension| args.output.join(format!("{}.{extension}", pair.name));
    let mut paths =
        pairs.iter().flat_map(|pair| ["in", "out"].map(|extension| path(pair, extension)));
    if let Some(taken) = paths.find(|path| !args.force && path.symlink_metadata().is_ok()) {
        return Err(Problem::error(Code::Io, "the file exists already, so nothing was written")
            .help(FORCE_HELP)
            .about(&files::display_name(&taken)));
    }
    let existing = if args.force { Existing::Replace } else { Existing::Refuse(FORCE_HELP) };
    for pair in &pairs {
        let judge = pair.case.map.rules().judge();
        let texts = [
            ("in", judge.input(std::slice::from_ref(&pair.case))),
            ("out", judge.format.output(&[pair.expected])),
        ];
        for (path, text) in texts.map(|(extension, text)| (path(pair, extension), text)) {
            files::write(&path, text.as_bytes(), existing)
                .map_err(|problem| problem.about(&files::display_name(&path)))?;
        }
    }
    left_out.iter().for_each(|line| console.out.line(line));
    let entries = args.output.read_dir().into_iter().flatten().flatten();
    let inputs = entries
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "in"))
        .count();
    if inputs > pairs.len() {
        console.note(&format!(
            "the folder holds {}, which `oj` will run too\n",
            count(inputs - pairs.len(), "other input")
        ));
    }
    if pairs.len() > 1 && pairs[0].case.map.rules().judge().max_cases > 1 {
        console.note(
            "each input holds one case, \
             so only `puzzle test --solver` finds state left over between cases\n",
        );
    }
    let (written, total) = (pairs.len(), pairs.len() + left_out.len());
    console.out.line(&format!(
        "exported {written} of {} to {}",
        count(total, "check"),
        visible(&files::display_name(&args.output))
    ));

    let exit = loaded
        .into_iter()
        .map(|file| console.file_problems(&file.into_outcome(), Detail::Failures))
        .fold(Exit::Success, Exit::max);
    match (exit, written, total) {
        (Exit::Success, _, 0) => Err(suite.nothing_to_run(false)),
        (Exit::Success, 0, _) => Err(suite.error(
            Problem::error(Code::NothingToRun, "no check could be exported")
                .help("the lines above say why"),
        )),
        _ => Ok(exit),
    }
}

/// Also returns a line for each check that is left out.
fn pairs(loaded: &[Loaded], options: Options) -> (Vec<Pair<'_>>, Vec<String>) {
    let (mut pairs, mut left_out, mut names) = (Vec::new(), Vec::new(), Names::default());
    for Loaded { file, source, items, .. } in loaded {
        let stem = slug(&file.path.file_stem().unwrap_or_default().to_string_lossy());
        for (item, puzzle) in items.iter().filter_map(|item| Some((item, item.runnable()?))) {
            let title = slug(item.outcome.name.as_deref().unwrap_or_default());
            let base = if title == stem { title } else { format!("{stem}-{title}") };
            for (check, sendable) in puzzle.checks.iter().zip(sendable(puzzle, options)) {
                match sendable
                    .and_then(|(case, _)| Ok((case, check.expected.ok_or("its answer is `?`")?)))
                {
                    Ok((case, expected)) => {
                        pairs.push(Pair { name: names.next(&base), case, expected })
                    }
                    Err(why) => left_out.push(format!(
                        "{}:{}: not exported: {why}",
                        visible(&file.name),
                        source.line_of(check.answer_span.start)
                    )),
                }
            }
        }
    }
    (pairs, left_out)
}

/// Numbers the checks of each base name. The number is always last, so no two names are the same.
#[derive(Default)]
struct Names(HashMap<String, usize>);

impl Names {
    fn next(&mut self, base: &str) -> String {
        let number = self.0.entry(base.to_owned()).or_default();
        *number += 1;
        format!("{base}-{number}")
    }
}
