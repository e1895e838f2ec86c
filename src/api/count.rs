//! `GET /count/{n}`: the total.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use serde::Serialize;

use super::json::json_line;
use super::params::{Params, PathText};
use super::problem::Problem;
use super::puzzle::Puzzle;
use super::{App, accept};
use crate::encode::Format;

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
    n: PathText,
    request: Request,
) -> Result<Response, Problem> {
    let params = Params::of(request.uri(), &["pegs", "from", "to", "names", "format"])?;
    let puzzle = Puzzle::of(&n?, &params, app.limits.max_disks)?;
    let format = accept::format(&params, request.headers(), accept::JSON_OR_TEXT)?;
    let solution = puzzle.solve(&app).await?;
    let total_moves = solution.total_moves();
    let body = match format {
        Format::Text => format!("{total_moves}\n").into_bytes(),
        _ => json_line(&Count {
            disks: solution.start().disks(),
            pegs: solution.start().pegs(),
            total_moves,
            total_moves_str: total_moves.to_string(),
            proven_minimal: solution.is_proven_minimal(),
            years_at_one_move_per_second: total_moves as f64 / SECONDS_PER_YEAR,
        })?,
    };
    Ok(accept::cacheable(request.into_parts().0.headers, format, body.into()))
}
