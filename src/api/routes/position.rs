//! `GET /position/{n}/{step}`: the pegs after that many moves.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};

use crate::api::app::App;
use crate::api::request::accept::{self, CACHEABLE, JSON_OR_TEXT};
use crate::api::request::params::{Params, number};
use crate::api::request::puzzle::{PathValues, Puzzle};
use crate::api::response::json::json;
use crate::api::response::problem::Problem;
use crate::encode::{Format, drawing};
use crate::puzzle::{Move, Names, Position};

const PARAMETERS: &[&str] = &["pegs", "from", "to", "names", "format"];

#[derive(Deserialize)]
pub(crate) struct StepPath {
    n: String,
    step: String,
}

#[derive(Serialize)]
struct Snapshot<'a> {
    disks: u8,
    pegs: u8,
    step: u128,
    step_str: String,
    remaining_moves: u128,
    remaining_moves_str: String,
    position: Vec<Vec<u8>>,
    next_move: Option<NextMove<'a>>,
}

#[derive(Serialize)]
struct NextMove<'a> {
    step: u128,
    disk: u8,
    from: &'a str,
    to: &'a str,
}

pub(crate) async fn after_step(
    State(app): State<Arc<App>>,
    path: PathValues<StepPath>,
    request: Request,
) -> Result<Response, Problem> {
    let params = Params::parse(request.uri(), PARAMETERS)?;
    let format = accept::format(&params, request.headers(), JSON_OR_TEXT)?;
    let path = path?;
    let puzzle = Puzzle::parse(&path.n, &params, &app)?;

    let solution = puzzle.solve(&app).await?;
    let total = solution.total_moves();
    let step = number("step", &path.step, 0..=total)?;
    let moment = Moment {
        step,
        total,
        position: solution.position_after(step).ok_or_else(Problem::bug)?,
        next: solution.moves_after(step).next(),
    };

    let answer = match format {
        Format::Text => moment.text(&puzzle.names).into_response(),
        _ => json(&moment.snapshot(&puzzle.names)),
    };
    Ok((CACHEABLE, answer).into_response())
}

/// Where a solution of `total` moves stands after `step` of them.
struct Moment {
    step: u128,
    total: u128,
    position: Position,
    next: Option<Move>,
}

impl Moment {
    fn text(&self, names: &Names) -> String {
        let pegs = drawing(&self.position, names);
        let outlook = match self.next {
            Some(Move { disk, from, to }) => {
                format!(
                    "Next: move disk {disk} from {} to {}.",
                    names.of(from),
                    names.of(to)
                )
            }
            None => "Solved.".to_owned(),
        };

        format!("{pegs}\nStep {} of {}. {outlook}\n", self.step, self.total)
    }

    fn snapshot<'a>(&self, names: &'a Names) -> Snapshot<'a> {
        let remaining_moves = self.total - self.step;
        let next_move = self.next.map(|next| NextMove {
            step: self.step + 1,
            disk: next.disk,
            from: names.of(next.from),
            to: names.of(next.to),
        });

        Snapshot {
            disks: self.position.disks(),
            pegs: self.position.pegs(),
            step: self.step,
            step_str: self.step.to_string(),
            remaining_moves,
            remaining_moves_str: remaining_moves.to_string(),
            position: self.position.stacks(),
            next_move,
        }
    }
}
