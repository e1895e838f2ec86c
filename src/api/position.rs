//! `GET /position/{n}/{step}`: the pegs after that many moves.

use std::sync::Arc;

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};

use super::accept::{CACHEABLE, JsonOrText};
use super::app::App;
use super::json::json;
use super::params::number;
use super::problem::Problem;
use super::puzzle::Puzzle;
use crate::encode::drawing;
use crate::puzzle::Move;

#[derive(Deserialize)]
pub(super) struct InPath {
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

pub(super) async fn after_step(
    State(app): State<Arc<App>>,
    path: Result<Path<InPath>, PathRejection>,
    format: JsonOrText,
    puzzle: Puzzle,
) -> Result<Response, Problem> {
    let solution = puzzle.solve(&app).await?;
    let names = &puzzle.names;
    let total = solution.total_moves();
    let step = number("step", &path?.step, 0..=total)?;
    let position = solution.position_after(step).unwrap_or(*solution.goal());
    let next = solution.moves_after(step).next();

    let answer = match format {
        JsonOrText::Text => {
            let outlook = next.map_or("Solved.".to_owned(), |Move { disk, from, to }| {
                format!(
                    "Next: move disk {disk} from {} to {}.",
                    names.of(from),
                    names.of(to)
                )
            });
            format!(
                "{}\nStep {step} of {total}. {outlook}\n",
                drawing(&position, names)
            )
            .into_response()
        }
        JsonOrText::Json => json(&Snapshot {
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
        }),
    };
    Ok((CACHEABLE, answer).into_response())
}
