//! The size of a program's stack. It has to be set before the program starts, which safe code can
//! do only from a process in between: a hidden command of ours sets it and becomes the program.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::launch::Stack;
use crate::source::{Code, Problem};

/// The first argument of the hidden command.
pub const COMMAND: &str = "__stack";

/// The words to put before a command, if it cannot just inherit our limit.
pub fn prefix(stack: Stack) -> Result<Vec<OsString>, Problem> {
    let limit = getrlimit(Resource::Stack);
    let most = limit.maximum.unwrap_or(u64::MAX);
    let bytes = match stack {
        Stack::AtLeast(mib) if limit.current.is_some_and(|now| now < mib << 20) => {
            most.min(mib << 20)
        }
        Stack::AtLeast(_) | Stack::Inherited => return Ok(Vec::new()),
        Stack::Exactly(mib) if mib << 20 > most => {
            let message = format!("this system allows a stack of at most {} MiB", most >> 20);
            return Err(Problem::error(Code::Usage, message).help("give a lower --stack-limit"));
        }
        Stack::Exactly(mib) => mib << 20,
    };
    let ours = std::env::current_exe()
        .map_err(|error| crate::files::io_problem("find `puzzle` itself", &error))?;
    Ok(vec![ours.into(), COMMAND.into(), bytes.to_string().into()])
}

/// The hidden command. It returns only if it fails.
pub fn main(words: &[OsString]) -> std::io::Error {
    let [bytes, program, arguments @ ..] = words else {
        return std::io::ErrorKind::InvalidInput.into();
    };
    let current = bytes.to_str().and_then(|bytes| bytes.parse().ok());
    match setrlimit(Resource::Stack, Rlimit { current, ..getrlimit(Resource::Stack) }) {
        Ok(()) => Command::new(program).args(arguments).exec(),
        Err(error) => error.into(),
    }
}
