//! JavaScript, with Node.js.

use super::lexer::{self, Syntax};
use super::{Built, Cause, Job, Language, line_numbers};
use crate::solution::process::Halt;
use crate::solution::process::launch::{Launch, Stack};

pub static JAVASCRIPT: Language = Language {
    extensions: &["js", "mjs", "cjs"],
    syntax: Syntax::JAVASCRIPT,
    build,
    find_cause,
    has_checked_build: false,
    gets_python_time: false,
};

/// What Node itself needs, below the script's stack.
const MARGIN_MIB: u64 = 2;

fn build(job: &Job<'_>) -> Result<Built, Halt> {
    let help = "install Node.js from nodejs.org or with your system's packages, and put it on PATH";
    let node = job.find_tool(&["node", "nodejs"], "Node.js", help)?;
    let text = job.source.text();
    let code = lexer::scan(&text, &Syntax::JAVASCRIPT).code;
    let is_module = job.source.name.to_lowercase().ends_with(".mjs")
        || code.lines().any(|line| line.starts_with("import ") || line.starts_with("import{"));
    let copy = job.script_copy(if is_module { "mjs" } else { "cjs" });
    let with = |flag: String| Launch::new([node.as_os_str(), flag.as_ref(), copy.name.as_ref()]);

    let compile = with("--check".to_owned());
    let build = job.compile(&copy, &compile, (), |_| Ok(Vec::new()))?;
    let stack = Stack::AtLeast(job.stack_mib() + MARGIN_MIB);
    let launch = Launch { stack, ..with(format!("--stack-size={}", job.stack_mib() << 10)) };
    Ok(Built {
        scripts: job.scripts(&copy, &["js", "cjs", "mjs"]),
        ..Built::new(launch, copy, compile, build)
    })
}

fn find_cause(stderr: &str, file: &str) -> Option<Cause> {
    let lines: Vec<&str> = stderr.lines().collect();
    let first_frame = lines.iter().position(|line| line.starts_with("    at "))?;
    let message = lines[..first_frame].last()?.to_string();
    Some(Cause {
        message,
        line: line_numbers(&lines[first_frame..].join("\n"), file, ":").first().copied(),
    })
}
