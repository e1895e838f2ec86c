//! `POST /verify/{n}`: check a list of moves.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use http_body::Body as _;
use serde::Serialize;

use super::App;
use super::json::json;
use super::params::{Params, PathText};
use super::problem::Problem;
use crate::verify::{FirstPeg, NoMoves, Report, Verifier};

/// How much is checked before other requests get a turn.
const BYTES_PER_TURN: usize = 64 * 1024;

pub(super) async fn check(
    State(app): State<Arc<App>>,
    n: PathText,
    uri: Uri,
    body: Body,
) -> Result<Response, Problem> {
    let params = Params::of(&uri, &["pegs", "from", "to", "first_peg"])?;
    let solution = params.solution(&n?, app.limits.max_disks)?;
    let first_peg = params
        .number("first_peg", 0..=1u8)?
        .map(|peg| if peg == 0 { FirstPeg::Zero } else { FirstPeg::One });

    let announced = body.size_hint().exact();
    within(announced.unwrap_or(0), app.limits.max_body)?;
    let slot = app.slots.admit(announced)?;
    let mut verifier = Verifier::new(&solution, first_peg);
    upload(body, &mut verifier, app.limits.max_body).await?;
    if let Some(slot) = slot {
        slot.finish();
    }
    Ok(json(&Answer::from(verifier.finish()?)))
}

async fn upload(mut body: Body, verifier: &mut Verifier, max_body: u64) -> Result<(), Problem> {
    let (mut received, mut this_turn) = (0, 0);
    while let Some(frame) = poll_fn(|cx| Pin::new(&mut body).poll_frame(cx)).await {
        let frame = frame.map_err(|error| {
            Problem::bad_request(format!("the body could not be read to its end: {error}"))
        })?;
        let Some(bytes) = frame.data_ref() else { continue };
        received += bytes.len() as u64;
        within(received, max_body)?;
        verifier.feed(bytes);
        this_turn += bytes.len();
        if this_turn >= BYTES_PER_TURN {
            this_turn = 0;
            tokio::task::yield_now().await;
        }
    }
    Ok(())
}

fn within(bytes: u64, max_body: u64) -> Result<(), Problem> {
    if bytes <= max_body {
        return Ok(());
    }
    let detail = format!("the body has at least {bytes} bytes, and the most allowed is {max_body}");
    Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail))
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
