//! `GET /count/{n}`: the total.

use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::accept::{CACHEABLE, JsonOrText};
use super::app::App;
use super::json::json;
use super::problem::Problem;
use super::puzzle::Puzzle;

const SECONDS_PER_YEAR: f64 = 365.0 * 24.0 * 60.0 * 60.0;

#[derive(Serialize)]
struct Count {
    disks: u8,
    pegs: u8,
    total_moves: u128,
    total_moves_str: String,
    proven_minimal: bool,
    years_at_one_move_per_second: f64,
}

pub(super) async fn total(
    State(app): State<Arc<App>>,
    format: JsonOrText,
    puzzle: Puzzle,
) -> Result<Response, Problem> {
    let solution = puzzle.solve(&app).await?;
    let total_moves = solution.total_moves();
    let answer = match format {
        JsonOrText::Text => format!("{total_moves}\n").into_response(),
        JsonOrText::Json => json(&Count {
            disks: solution.start().disks(),
            pegs: solution.start().pegs(),
            total_moves,
            total_moves_str: total_moves.to_string(),
            proven_minimal: solution.is_proven_minimal(),
            years_at_one_move_per_second: total_moves as f64 / SECONDS_PER_YEAR,
        }),
    };
    Ok((CACHEABLE, answer).into_response())
}
