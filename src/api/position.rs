//! `GET /position/{n}/{step}`: the pegs after that many moves.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use serde::Serialize;

use super::json::json_line;
use super::params::{Params, PathText};
use super::problem::Problem;
use super::puzzle::Puzzle;
use super::{App, accept};
use crate::encode::{Format, drawing};
use crate::puzzle::Move;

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

pub(super) async fn after_step(
    State(app): State<Arc<App>>,
    path: PathText<(String, String)>,
    request: Request,
) -> Result<Response, Problem> {
    let (n, step_text) = path?.0;
    let params = Params::of(request.uri(), &["pegs", "from", "to", "names", "format"])?;
    let puzzle = Puzzle::of(&n, &params, app.limits.max_disks)?;
    let format = accept::format(&params, request.headers(), accept::JSON_OR_TEXT)?;
    let solution = puzzle.solve(&app).await?;
    let names = &puzzle.names;
    let total = solution.total_moves();
    let step = params.in_path("step", &step_text, 0..=total)?;
    let position = solution.position_after(step).unwrap_or(*solution.goal());
    let next = solution.moves_after(step).next();

    let body = match format {
        Format::Text => {
            let outlook = next.map_or("Solved.".to_owned(), |Move { disk, from, to }| {
                format!("Next: move disk {disk} from {} to {}.", names.of(from), names.of(to))
            });
            format!("{}\nStep {step} of {total}. {outlook}\n", drawing(&position, names))
                .into_bytes()
        }
        _ => json_line(&Snapshot {
            disks: position.disks(),
            pegs: position.pegs(),
            step,
            step_str: step.to_string(),
            remaining_moves: total - step,
            remaining_moves_str: (total - step).to_string(),
            position: position.stacks(),
            next_move: next.map(|Move { disk, from, to }| NextMove {
                step: step + 1,
                disk,
                from: names.of(from),
                to: names.of(to),
            }),
        })?,
    };
    Ok(accept::cacheable(request.into_parts().0.headers, format, body.into()))
}
