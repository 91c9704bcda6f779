//! A solution that is ready to run: a command, or a source file that has been built.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;

use super::given::Kind;
use super::process::launch::{Answers, Files, Folder, Launch, Stack};
use super::process::{Control, End, Halt, Limits, Program, Run, scratch};
use super::toolchain::paths::{self, Named};
use super::toolchain::{Built, DEFAULT_STACK_MIB, Job, SourceFile};
use super::{Attempt, Given, Solver};
use crate::files::display_name;
use crate::source::text::{clip, quote};
use crate::source::{Code, Diagnostic, Problem};

#[derive(Clone)]
pub struct Settings {
    pub limits: Limits,
    pub stack_mib: Option<u64>,
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
}

pub struct Solution {
    pub given: Given,
    pub settings: Settings,
    program: Program,
    /// The command lines that built it and that run it.
    pub commands: Vec<String>,
    from_source: Option<FromSource>,
    checked: OnceLock<Option<Box<Self>>>,
}

struct FromSource {
    file: SourceFile,
    built: Built,
    absolute_paths: Vec<(String, usize)>,
}

impl Solution {
    pub fn prepare(given: &Given, settings: &Settings) -> Result<Self, Halt> {
        let source = match &given.kind {
            Kind::Source(path, language) => {
                Some(SourceFile::read(path, language).map_err(Halt::CannotStart)?)
            }
            Kind::Command(_) => None,
            Kind::Unusable(error) => return Err(Halt::CannotStart(error.clone())),
        };
        Self::new(given, source, settings, false)
    }

    /// The same solution under other settings. Its source is not read again.
    pub fn under(&self, settings: &Settings) -> Result<Self, Halt> {
        Self::new(&self.given, self.source().cloned(), settings, false)
    }

    /// The same solution without a limit on memory or a small stack, if it has either.
    pub fn unlimited(&self) -> Result<Option<Self>, Halt> {
        let Settings { limits, stack_mib, .. } = self.settings;
        let settings = Settings {
            limits: Limits { memory_mib: None, ..limits },
            stack_mib: stack_mib.filter(|&mib| mib > DEFAULT_STACK_MIB),
            ..self.settings.clone()
        };
        (limits.memory_mib.is_some() || stack_mib != settings.stack_mib)
            .then(|| self.under(&settings))
            .transpose()
    }

    fn new(
        given: &Given,
        source: Option<SourceFile>,
        settings: &Settings,
        is_checked: bool,
    ) -> Result<Self, Halt> {
        let mut commands = Vec::new();
        let mut from_source = None;
        let mut launch = match (source, &given.kind) {
            (Some(file), _) => {
                let Settings { stack_mib, limits, .. } = *settings;
                let job =
                    Job { source: &file, stack_mib, is_checked, interrupted: limits.interrupted };
                let built = (file.language.build)(&job)?;
                let named = paths::named_by(&file, &built);
                if let Some((path, line)) = named.harmful.first() {
                    return Err(Halt::CannotStart(would_write(&file, path, *line)));
                }
                let launch = source_launch(&built, &named, settings);
                let step = if built.build.was_cached { "built earlier" } else { "built" };
                commands.push(format!("{step}: {}", built.compile.command_line()));
                from_source = Some(FromSource { file, built, absolute_paths: named.absolute });
                launch
            }
            (None, Kind::Command(words)) => command_launch(words, settings)?,
            (None, _) => unreachable!("what is no command has a source"),
        };
        launch
            .variables
            .extend(given.variables.iter().map(|(name, value)| (name.into(), value.into())));
        commands.push(format!("running: {}", launch.command_line()));
        let program = Program::new(launch, settings.limits)?;
        Ok(Self {
            given: given.clone(),
            settings: settings.clone(),
            program,
            commands,
            from_source,
            checked: OnceLock::new(),
        })
    }

    fn source(&self) -> Option<&SourceFile> {
        self.from_source.as_ref().map(|source| &source.file)
    }

    /// The headers that went into its build, and the modules that it imports.
    pub fn headers(&self) -> Vec<PathBuf> {
        let Some(FromSource { file, built, .. }) = &self.from_source else { return Vec::new() };
        let modules = built.scripts.iter().skip(1).map(|(name, _)| file.folder.join(name));
        built.build.inputs.iter().cloned().chain(modules).collect()
    }

    /// The fixed files that it has used so far.
    pub fn files(&self) -> Vec<String> {
        self.program.files().iter().map(|path| path.display().to_string()).collect()
    }

    pub fn can_set_stack(&self) -> bool {
        cfg!(unix) || self.from_source.is_some()
    }

    pub fn gets_python_time(&self) -> bool {
        let names_python = |word: &OsString| {
            let word = display_name(Path::new(word)).to_lowercase();
            word.ends_with(".py")
                || word.rsplit('/').next().is_some_and(|name| name.starts_with("py"))
        };
        match &self.given.kind {
            Kind::Source(_, language) => language.gets_python_time,
            Kind::Command(words) => words.iter().any(names_python),
            Kind::Unusable(_) => false,
        }
    }

    /// A build that stops at undefined behaviour. It needs more time and memory.
    fn checked(&self) -> Option<&Self> {
        let limits = Limits { memory_mib: None, jobs: 1, ..self.settings.limits };
        let settings = Settings { limits, ..self.settings.clone() };
        let build =
            || Self::new(&self.given, self.source().cloned(), &settings, true).ok().map(Box::new);
        self.checked.get_or_init(build).as_deref()
    }
}

impl Solver for Solution {
    fn run(&self, input: &str, control: Control<'_>) -> Result<Run, Halt> {
        let mut run = self.program.run(input, control)?;
        if let Some(FromSource { file, built, .. }) =
            self.from_source.as_ref().filter(|_| !run.stderr.is_empty())
        {
            run.stderr =
                String::from_utf8_lossy(&run.stderr).replace(&built.copy.name, &file.name).into();
        }
        Ok(run)
    }

    fn cause(&self, attempt: &Attempt) -> Option<Diagnostic> {
        let file = self.source()?;
        let rerun;
        let run = match attempt.run.end {
            // A checked run would take as long again, or fill as much memory.
            End::TimedOut(_) | End::OutOfMemory(_) => return None,
            _ if file.language.has_checked_build => {
                rerun = self.checked()?.run(&attempt.input, Control::default()).ok()?;
                &rerun
            }
            _ => &attempt.run,
        };
        let stderr = String::from_utf8_lossy(&run.stderr);
        let cause = (file.language.find_cause)(&stderr, &file.name)?;
        let help = match file.language.has_checked_build {
            true => {
                "a build with run-time checks stopped at this; without them, the program goes on with wrong data or crashes"
            }
            false => "the program's own stack trace points here",
        };
        Some(file.locate(
            Problem::error(Code::Cause, clip(&cause.message, 300)).help(help),
            cause.line,
            "here",
        ))
    }

    fn absolute_path(&self) -> Option<Diagnostic> {
        let FromSource { file, absolute_paths, .. } = self.from_source.as_ref()?;
        let (path, line) = absolute_paths.first()?;
        let problem = Problem::error(Code::SetUp, format!("the program opens {}, where we cannot put its input", quote(path)))
            .help(format!("change line {line} to a relative path such as `input.txt`, or remove it and use standard input"));
        Some(file.locate(problem, Some(*line), "an absolute path"))
    }

    fn may_need_input_file(&self) -> bool {
        self.from_source.is_none() && self.settings.input_file.is_none()
    }
}

fn would_write(file: &SourceFile, path: &str, line: usize) -> Diagnostic {
    let problem = Problem::error(Code::SetUp, format!("the program was not run: it could overwrite your files, through {}", quote(path)))
.help(format!("change line {line} to a relative path such as `output.txt`, or remove it and use standard output"));
    file.locate(problem, Some(line), "an absolute path")
}

fn given_files(settings: &Settings) -> Files {
    Files {
        inputs: settings.input_file.iter().cloned().collect(),
        outputs: settings.output_file.iter().cloned().collect(),
        answers: settings.output_file.clone().map_or(Answers::StandardOutput, Answers::File),
        ..Files::default()
    }
}

fn source_launch(built: &Built, named: &Named, settings: &Settings) -> Launch {
    let mut files = given_files(settings);
    let is_new = |path: &&PathBuf| {
        ![&settings.input_file, &settings.output_file].contains(&&Some(path.to_path_buf()))
    };
    files.inputs.extend(named.inputs.iter().filter(is_new).cloned());
    files.outputs.extend(named.outputs.iter().cloned());
    files.scripts.clone_from(&built.scripts);
    files.adds_missing = true;
    if settings.output_file.is_none() {
        files.answers = Answers::Anywhere;
    }
    Launch { folder: Folder::Scratch(files), ..built.launch.clone() }
}

fn command_launch(words: &[OsString], settings: &Settings) -> Result<Launch, Problem> {
    if cfg!(windows) && settings.stack_mib.is_some() {
        return Err(Problem::error(
            Code::Usage,
            "on Windows, --stack-limit cannot change a program that is built already",
        )
        .help("give its source file in place of the command"));
    }
    let stack = settings.stack_mib.map_or(Stack::Inherited, Stack::Exactly);
    let launch = Launch { stack, ..Launch::new(words) }.with("PYTHONIOENCODING", "utf-8");
    if settings.input_file.is_none() && settings.output_file.is_none() {
        return Ok(launch);
    }
    let files = given_files(settings);
    let words = words
        .iter()
        .enumerate()
        .map(|(index, word)| scratch::anchored(word, index == 0, &files))
        .collect();
    // So that `java Solution` still finds its class.
    let inherited = env::var_os("CLASSPATH").unwrap_or_default();
    let inherited = env::split_paths(&inherited).filter_map(|path| path::absolute(path).ok());
    let class_path = env::join_paths(inherited.chain(env::current_dir())).unwrap_or_default();
    Ok(Launch { words, folder: Folder::Scratch(files), ..launch }.with("CLASSPATH", class_path))
}
