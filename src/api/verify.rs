//! `POST /verify/{n}`: check a list of moves.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Serialize;

use super::App;
use super::json::json;
use super::params::{Params, PathText};
use super::problem::Problem;
use super::puzzle::Puzzle;
use super::upload::Upload;
use crate::verify::{FirstPeg, NoMoves, Report, Verifier};

pub(super) async fn check(
    State(app): State<Arc<App>>,
    n: PathText,
    request: Request,
) -> Result<Response, Problem> {
    let params = Params::of(request.uri(), &["pegs", "from", "to", "first_peg"])?;
    let puzzle = Puzzle::of(&n?, &params, app.limits.max_disks)?;
    let first_peg = params
        .number("first_peg", 0..=1u8)?
        .map(|peg| if peg == 0 { FirstPeg::Zero } else { FirstPeg::One });
    let solution = puzzle.solve(&app).await?;

    let mut upload = Upload::admit(&app, request).await?;
    let mut verifier = Verifier::new(&solution, first_peg);
    upload.read(|bytes| verifier.feed(bytes)).await?;
    Ok(json(&Answer::from(verifier.finish()?)))
}

impl From<NoMoves> for Problem {
    fn from(error: NoMoves) -> Problem {
        let hint = match error.has_line_break {
            true => "",
            false => {
                " The body has no line break: curl -d joins a file's lines, so use --data-binary @file."
            }
        };
        Problem::new(StatusCode::UNPROCESSABLE_ENTITY, format!("{error}{hint}"))
    }
}

#[derive(Serialize)]
struct Answer {
    verdict: &'static str,
    solved: bool,
    moves_read: u64,
    legal_moves: u64,
    fewest_moves: u128,
    fewest_moves_str: String,
    position: Vec<Vec<u8>>,
    fault: Option<Fault>,
    reading: Reading,
}

#[derive(Serialize)]
struct Fault {
    step: u64,
    line: u64,
    reason: &'static str,
    detail: String,
}

#[derive(Serialize)]
struct Reading {
    first_line: Option<u64>,
    last_line: Option<u64>,
    first_peg: Option<u8>,
    skipped_lines: u64,
    first_skipped_line: Option<u64>,
}

impl From<Report> for Answer {
    fn from(report: Report) -> Answer {
        let Report { verdict, moves_read, legal_moves, fewest_moves, position, fault, reading } =
            report;
        Answer {
            verdict: verdict.name(),
            solved: verdict.is_solved(),
            moves_read,
            legal_moves,
            fewest_moves,
            fewest_moves_str: fewest_moves.to_string(),
            position: position.stacks(),
            fault: fault.map(|fault| Fault {
                step: fault.step,
                line: fault.line,
                reason: fault.reason.name(),
                detail: fault.detail,
            }),
            reading: Reading {
                first_line: reading.first_line,
                last_line: reading.last_line,
                first_peg: reading.first_peg.map(|peg| peg as u8),
                skipped_lines: reading.skipped_lines,
                first_skipped_line: reading.first_skipped_line,
            },
        }
    }
}
