//! Rule sets and their options.

use super::malformed;
use crate::catalogue;
use crate::rules::{MAX_COST, OptionName, Options, Pads, Rules};
use crate::source::text::{closest, either, quote};
use crate::source::{Code, Fix, Problem, Problems, Source, Span};
use crate::syntax::{self, Setting};

/// Which of the known words stands at `span`, in any letter case.
pub fn one_of(
    text: &str,
    span: Span,
    known: &[&str],
    code: Code,
    what: &str,
) -> Result<usize, Problem> {
    let word = span.of(text);
    known.iter().position(|name| word.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let problem =
            Problem::error(code, format!("unknown {what} {}", quote(word))).at(span, "unknown");
        match closest(word, known.iter().copied()) {
            Some(name) => problem.fix(Fix::misspelled(span, name)),
            None => problem.help(format!(
                "write {}",
                either(&known.iter().map(|name| quote(name)).collect::<Vec<_>>())
            )),
        }
    })
}

pub fn rules(text: &str, name: Span) -> Result<Rules, Problem> {
    let which = one_of(text, name, &catalogue::NAMES, Code::UnknownRules, "rule set")?;
    Ok(catalogue::find(catalogue::NAMES[which]).expect("the name is the catalogue's"))
}

/// `base`, overridden by the settings that are valid.
pub fn apply(
    text: &str,
    settings: &[Setting],
    rules: Option<&Rules>,
    base: Options,
    problems: &mut Problems,
) -> Options {
    let mut options = base;
    let mut given = [false; OptionName::ALL.len()];
    for &setting in settings {
        problems.note(set(text, setting, rules, &mut given, &mut options));
    }
    options
}

fn set(
    text: &str,
    setting: Setting,
    rules: Option<&Rules>,
    given: &mut [bool],
    options: &mut Options,
) -> Result<(), Problem> {
    let whole = Span::new(setting.name.start, setting.value.unwrap_or(setting.name).end);
    let which = one_of(
        text,
        setting.name,
        &OptionName::ALL.map(OptionName::as_str),
        Code::UnknownOption,
        "option",
    )
    .map_err(|problem| match closest(setting.name.of(text), Pads::ALL.map(Pads::name)) {
        Some(reading) => Problem { help: None, ..problem }
            .fix(Fix::misspelled(setting.name, format!("pads {reading}"))),
        None => problem,
    })?;
    let option = OptionName::ALL[which];
    let name = option.as_str();
    if std::mem::replace(&mut given[which], true) {
        return Err(Problem::error(Code::Repeated, format!("the option `{name}` is given twice"))
            .at(whole, "repeated")
            .help("keep one of them"));
    }
    if let Some(rules) = rules.filter(|rules| !rules.takes(option)) {
        let own: Vec<_> = rules.options().iter().map(|own| quote(own.as_str())).collect();
        return Err(Problem::error(
            Code::DoesNotApply,
            format!("`{name}` is an option of rule sets with pads, such as warp, not of {rules}"),
        )
        .at(whole, "needs pads")
        .help(format!("remove it; {rules} takes only {}", own.join(", "))));
    }
    let form = match option {
        OptionName::Clock => "write `clock 0` or `clock 1`",
        OptionName::Pads => "write `pads forced` or `pads optional`",
        OptionName::Cost => "write `cost N`, with N from 0 to 1000",
    };
    let value = setting.value.ok_or_else(|| {
        Problem::error(Code::Malformed, format!("the option `{name}` has no value"))
            .at(whole, "needs a value")
            .help(form)
    })?;
    let number = |highest: u32| {
        value.of(text).parse().ok().filter(|&number| number <= highest).ok_or_else(|| {
            Problem::error(
                Code::OutOfRange,
                format!("`{name}` cannot be {}", quote(value.of(text))),
            )
            .at(value, format!("not a number from 0 to {highest}"))
            .help(form)
        })
    };
    match option {
        OptionName::Clock => options.clock = number(1)?,
        OptionName::Pads => {
            let readings = Pads::ALL.map(Pads::name);
            options.pads = Pads::ALL
                [one_of(text, value, &readings, Code::UnknownOption, "reading of the pads")?];
        }
        OptionName::Cost => options.cost = number(MAX_COST)?,
    }
    Ok(())
}

/// Reads a text such as `warp with pads optional`.
pub fn rule_set(source: &Source) -> Result<(Rules, Options), Problem> {
    let text = source.text();
    let (name, options) = syntax::rule_set(text).map_err(|stop| {
        let form = "a rule set and any options, as in a `rules` statement";
        malformed::explain(text, Span::new(0, text.len()), &stop, "rule set", form)
    })?;
    let rules = rules(text, name)?;
    let mut problems = Problems::default();
    let options = apply(text, &options, Some(&rules), rules.defaults, &mut problems);
    problems.first().map_or(Ok((rules, options)), Err)
}
