//! The puzzle that a request names, by the path's `n` with `pegs`, `from`, `to` and `names`.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use serde::Deserialize;

use super::app::App;
use super::params::{Params, is_digits, number};
use super::problem::Problem;
use crate::letter_case::is_same;
use crate::puzzle::{MAX_PEGS, MIN_PEGS, Names, Peg, Position, Solution};

/// Solving at up to this cost takes less time than handing the work to another thread.
const SMALL_COST: usize = 1024;

pub(super) struct Puzzle {
    pub start: Position,
    /// `None` for `to=any`.
    pub goal: Option<Position>,
    /// The usual letters, unless the request gives others.
    pub names: Names,
}

#[derive(Deserialize)]
struct InPath {
    n: String,
}

/// Each route's own parameters name these too, so that only unknown ones are refused.
#[derive(Deserialize)]
struct InQuery {
    pegs: Option<String>,
    from: Option<String>,
    to: Option<String>,
    names: Option<String>,
}

impl FromRequestParts<Arc<App>> for Puzzle {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Puzzle, Problem> {
        let Path(InPath { n }) = Path::from_request_parts(parts, app).await?;
        let Params(query) = Params::<InQuery>::from_request_parts(parts, app).await?;
        let max_disks = app.limits.max_disks;
        let disks = number("n", &n, 0..=max_disks).map_err(|problem| {
            if is_digits(n.trim()) {
                problem.with("max_disks", max_disks)
            } else {
                problem
            }
        })?;
        let pegs = query
            .pegs
            .map_or(Ok(3), |text| number("pegs", &text, MIN_PEGS..=MAX_PEGS))?;
        let tower = |index: u8| Position::tower(disks, pegs, Peg::new(index).unwrap_or(Peg::A));
        let names = match &query.names {
            Some(text) => Names::parse(text, pegs)
                .map_err(|error| Problem::bad_value("names", text, error))?,
            None => Names::letters(&tower(0)?),
        };
        let position = |name: &str, text: Option<&str>, default_peg: u8| match text {
            Some(text) => Position::parse_named(text, disks, &names).map_err(|error| {
                let needs_names = Position::is_peg_name(text) && query.names.is_none();
                let hint = if needs_names {
                    ". Use those, or give your own as names"
                } else {
                    ""
                };
                Problem::bad_value(name, text.trim(), format!("{error}{hint}"))
            }),
            None => Ok(tower(default_peg)?),
        };
        let start = position("from", query.from.as_deref(), 0)?;
        let goal = match query.to.as_deref() {
            Some(text) if is_same(text.trim(), "any") => None,
            text => Some(position("to", text, pegs - 1)?),
        };
        Ok(Puzzle { start, goal, names })
    }
}

impl Puzzle {
    pub async fn solve(&self, app: &App) -> Result<Solution, Problem> {
        let why = "only POST /verify takes that, so send a peg or a position";
        let (start, goal) = (
            self.start,
            self.goal
                .ok_or_else(|| Problem::bad_value("to", "any", why))?,
        );

        let cost = Solution::cost(&start, &goal);
        if cost <= SMALL_COST {
            return Ok(Solution::new(start, goal)?);
        }

        let turn = app.turns.run(cost, move || Solution::new(start, goal));
        Ok(Box::pin(turn).await??)
    }
}
