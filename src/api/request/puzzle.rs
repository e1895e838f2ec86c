//! The puzzle that a request names, by the path's `n` with `pegs`, `from`, `to` and `names`.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use serde::Deserialize;

use super::params::{Params, is_digits, number};
use crate::api::app::App;
use crate::api::response::problem::Problem;
use crate::letter_case::is_same;
use crate::puzzle::{MAX_PEGS, MIN_PEGS, Names, Peg, Position, PuzzleError, Solution};

/// Solving at up to this cost takes less time than handing the work to another thread.
const SMALL_COST: usize = 1024;

/// The values in a route's path. The route turns a rejection into a [`Problem`].
pub(crate) type PathValues<T> = Result<Path<T>, PathRejection>;

/// The path of a route that ends in `/{n}`.
#[derive(Deserialize)]
pub(crate) struct DisksPath {
    pub n: String,
}

pub(crate) struct Puzzle {
    pub start: Position,
    /// `None` for `to=any`.
    pub goal: Option<Position>,
    /// The usual letters, unless the request gives others.
    pub names: Names,
}

impl Puzzle {
    pub fn parse(n: &str, params: &Params, app: &App) -> Result<Puzzle, Problem> {
        let disks = disks(n, app.limits.max_disks)?;
        let pegs = params.number("pegs", MIN_PEGS..=MAX_PEGS)?.unwrap_or(3);

        let first_tower = Position::tower(disks, pegs, Peg::A)?;
        let names = match params.get("names") {
            Some(text) => Names::parse(text, pegs)
                .map_err(|error| Problem::bad_value("names", text, error))?,
            None => Names::letters(&first_tower),
        };

        let position = |name, text: &str| {
            Position::parse_named(text, disks, &names)
                .map_err(|error| bad_position(name, text, error, params))
        };
        let start = match params.get("from") {
            Some(text) => position("from", text)?,
            None => first_tower,
        };
        let goal = match params.get("to") {
            Some(text) if is_same(text.trim(), "any") => None,
            Some(text) => Some(position("to", text)?),
            None => Some(Position::tower(disks, pegs, first_tower.last_peg())?),
        };

        Ok(Puzzle { start, goal, names })
    }

    pub async fn solve(&self, app: &App) -> Result<Solution, Problem> {
        let start = self.start;
        let Some(goal) = self.goal else {
            let advice = "only POST /verify takes that, so send a peg or a position";
            return Err(Problem::bad_value("to", "any", advice));
        };

        let cost = Solution::cost(&start, &goal);
        if cost <= SMALL_COST {
            return Ok(Solution::new(start, goal)?);
        }

        // It is boxed so that the many requests that never wait for a turn need no room for it.
        let turn = Box::pin(app.turns.run(cost, move || Solution::new(start, goal)));
        let solved = turn.await?;
        Ok(solved?)
    }
}

fn disks(n: &str, max_disks: u8) -> Result<u8, Problem> {
    match number("n", n, 0..=max_disks) {
        // Digits can only be refused for being over the cap.
        Err(problem) if is_digits(n.trim()) => Err(problem.with("max_disks", max_disks)),
        outcome => outcome,
    }
}

fn bad_position(name: &str, text: &str, error: PuzzleError, params: &Params) -> Problem {
    let mut why = error.to_string();

    let may_lack_names = Position::is_peg_name(text) && params.get("names").is_none();
    if may_lack_names {
        why += ". Use those, or give your own as names";
    }
    Problem::bad_value(name, text.trim(), why)
}
