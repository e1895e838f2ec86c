//! The puzzle that a request names, by the path's `n` with `pegs`, `from`, `to` and `names`.

use super::params::{self, Params};
use super::problem::Problem;
use super::{App, searches};
use crate::puzzle::{MAX_PEGS, MIN_PEGS, Names, Peg, Position, Solution};

pub(super) struct Puzzle {
    pub start: Position,
    pub goal: Position,
    /// The usual letters, unless the request gives others.
    pub names: Names,
}

impl Puzzle {
    pub fn of(n: &str, params: &Params, max_disks: u8) -> Result<Puzzle, Problem> {
        Puzzle::with_goal_in("to", n, params, max_disks)
    }

    /// The same with the goal in the parameter `goal`. For `to=any` that is `from`: nothing to solve.
    pub fn with_goal_in(
        goal: &str,
        n: &str,
        params: &Params,
        max_disks: u8,
    ) -> Result<Puzzle, Problem> {
        let disks = params.in_path("n", n, 0..=max_disks).map_err(|problem| {
            if params::is_digits(n.trim()) { problem.with_max_disks(max_disks) } else { problem }
        })?;
        let pegs = params.number("pegs", MIN_PEGS..=MAX_PEGS)?.unwrap_or(3);
        let tower = |index: u8| Position::tower(disks, pegs, Peg::new(index).unwrap_or(Peg::A));
        let names = match params.text("names") {
            Some(text) => Names::parse(text, pegs)
                .map_err(|error| Problem::bad_value("names", text, error))?,
            None => Names::letters(&tower(0)?),
        };
        let position = |name: &str, default_peg: u8| match params.text(name) {
            Some(text) => Position::parse_named(text, disks, &names).map_err(|error| {
                let hint = match Position::is_peg_name(text) && params.text("names").is_none() {
                    true => other_names_hint(text, pegs),
                    false => String::new(),
                };
                Problem::bad_value(name, text, format!("{error}{hint}"))
            }),
            None => Ok(tower(default_peg)?),
        };
        Ok(Puzzle { start: position("from", 0)?, goal: position(goal, pegs - 1)?, names })
    }

    pub async fn solve(&self, app: &App) -> Result<Solution, Problem> {
        searches::solve(&self.start, &self.goal, app).await
    }
}

/// For someone who calls a peg `1` or `left` without saying so.
fn other_names_hint(found: &str, pegs: u8) -> String {
    let example = if params::is_digits(found) || pegs > 3 {
        let first = u8::from(found != "0");
        (first..first + pegs).map(|number| number.to_string()).collect::<Vec<_>>().join(",")
    } else {
        "left,middle,right".to_owned()
    };
    format!(". Use those letters, or name the pegs yourself, as in names={example}")
}
