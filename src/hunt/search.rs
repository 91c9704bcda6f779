//! Tries one input after another, until a run is wrong.

use std::ops::ControlFlow;

use std::time::Instant;

use super::{Hunt, Progress, Tried};
use crate::parallel;
use crate::rules::Reading;
use crate::solution::Trial;
use crate::solution::Verdict;
use crate::solution::process::{Control, Halt};

pub struct Search<'a> {
    hunt: &'a Hunt<'a>,
    started: Instant,
    pub tried: Tried,
    /// The first map on which the solver showed a reading.
    reading: Option<Trial>,
    /// Whether a run has timed out only because of the runs beside it.
    is_crowded: bool,
}

impl<'a> Search<'a> {
    pub fn new(hunt: &'a Hunt<'a>) -> Self {
        Self {
            hunt,
            started: Instant::now(),
            tried: Tried::default(),
            reading: None,
            is_crowded: false,
        }
    }

    /// The next evidence against the solver, or `None` when the search is over.
    pub fn go_on(&mut self) -> Result<Option<Vec<Trial>>, Halt> {
        let Self { hunt, started, is_crowded, .. } = *self;
        let first_round = hunt.inputs.first_round();

        let try_input = |k: usize, unwanted: &_| {
            if k >= first_round && started.elapsed() >= hunt.budget {
                return Ok(None);
            }
            // Trying a timeout again alone is left to the shrinking, until that proves too slow.
            let timeout = if is_crowded { None } else { Some(hunt.timeout) };
            let control = Control { unwanted: Some(unwanted), timeout, deadline: None };
            hunt.trial(hunt.inputs.seeded(hunt.seed, k), control).map(Some)
        };
        let rest = self.tried.inputs..hunt.max_inputs.clamp(first_round, usize::MAX / 2);
        let ended = parallel::in_order(rest, hunt.jobs, try_input, |trial| {
            (hunt.on_progress)(Progress::Searching { inputs: self.tried.inputs });
            match trial {
                Ok(Some(trial)) => match self.note(trial) {
                    Some(found) => ControlFlow::Break(Ok(Some(found))),
                    None => ControlFlow::Continue(()),
                },
                Ok(None) => ControlFlow::Break(Ok(None)),
                Err(halt) => ControlFlow::Break(Err(halt)),
            }
        });
        ended.unwrap_or(Ok(None))
    }

    /// Counts a run, and returns the evidence once there is enough.
    pub fn note(&mut self, trial: Trial) -> Option<Vec<Trial>> {
        let sides = trial.input.iter().map(|case| case.map.rows().max(case.map.cols()));
        self.tried.longest_side = sides.fold(self.tried.longest_side, usize::max);
        self.tried.inputs += 1;
        self.tried.cases += trial.input.len();
        if trial.attempt.has_timed_out()
            && let Some(doubt) = trial.input.iter().find_map(|case| self.hunt.inputs.doubt(case))
        {
            self.tried.doubtful_timeout = Some(doubt);
            return None;
        }
        self.evidence(trial)
    }

    /// For a run that had timed out among others, and has ended alone.
    pub fn note_run_alone(&mut self, trial: Trial) -> Option<Vec<Trial>> {
        self.is_crowded = true;
        self.evidence(trial)
    }

    fn evidence(&mut self, trial: Trial) -> Option<Vec<Trial>> {
        match (trial.verdict, &self.reading) {
            (Verdict::Wrong(_), _) => return Some(vec![trial]),
            (Verdict::Follows(_), Some(first)) if first.verdict != trial.verdict => {
                return Some(vec![first.clone(), trial]);
            }
            (Verdict::Follows(_), None) => self.reading = Some(trial),
            (Verdict::Follows(_) | Verdict::Right, _) => {}
        }
        None
    }

    pub fn follows(&self) -> Option<Reading> {
        match self.reading.as_ref()?.verdict {
            Verdict::Follows(reading) => Some(reading),
            Verdict::Right | Verdict::Wrong(_) => None,
        }
    }
}
