//! `GET /count/{n}`: the total.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::api::app::App;
use crate::api::request::accept::{self, CACHEABLE, JSON_OR_TEXT};
use crate::api::request::params::Params;
use crate::api::request::puzzle::{DisksPath, PathValues, Puzzle};
use crate::api::response::json::json;
use crate::api::response::problem::Problem;
use crate::encode::Format;

const PARAMETERS: &[&str] = &["pegs", "from", "to", "names", "format"];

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

pub(crate) async fn total(
    State(app): State<Arc<App>>,
    path: PathValues<DisksPath>,
    request: Request,
) -> Result<Response, Problem> {
    let params = Params::parse(request.uri(), PARAMETERS)?;
    let format = accept::format(&params, request.headers(), JSON_OR_TEXT)?;
    let puzzle = Puzzle::parse(&path?.n, &params, &app)?;

    let solution = puzzle.solve(&app).await?;
    let total_moves = solution.total_moves();

    let answer = match format {
        Format::Text => format!("{total_moves}\n").into_response(),
        _ => json(&Count {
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
