//! `POST /verify/{n}`: check a list of moves.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::json::json;
use super::params::{Params, PathText};
use super::problem::Problem;
use super::puzzle::Puzzle;
use super::upload::Upload;
use super::{App, accept};
use crate::encode::Format;
use crate::verify::{
    FirstDisk, FirstPeg, Refusal, Report, Unclear, Verifier, VerifyOptions, VerifyOptionsError,
    WhichList,
};

pub(super) async fn check(
    State(app): State<Arc<App>>,
    n: PathText,
    request: Request,
) -> Result<Response, Problem> {
    let known =
        ["pegs", "from", "to", "names", "first_peg", "first_disk", "list", "template", "format"];
    let params = Params::of(request.uri(), &known)?;
    let any_goal = params.text("to").is_some_and(|to| to.eq_ignore_ascii_case("any"));
    let goal = if any_goal { "from" } else { "to" };
    let puzzle = Puzzle::with_goal_in(goal, &n?, &params, app.limits.max_disks)?;
    let options = VerifyOptions {
        first_peg: params
            .number("first_peg", 0..=1u8)?
            .map(|peg| if peg == 0 { FirstPeg::Zero } else { FirstPeg::One }),
        first_disk: params
            .number("first_disk", 0..=1u8)?
            .map(|disk| if disk == 0 { FirstDisk::Zero } else { FirstDisk::One }),
        list: params.text("list").map(which_list).transpose()?,
        names: params.text("names").map(|_| puzzle.names.clone()),
        template: params.template()?,
        any_goal,
    };
    // `Accept` is not looked at: without the parameter, the answer is JSON.
    let format = accept::format(&params, &HeaderMap::new(), accept::JSON_OR_TEXT)?;
    let refusal = |error: VerifyOptionsError| Problem::bad_value("to", "any", error);
    if any_goal && puzzle.start.tower_peg().is_none() {
        return Err(refusal(VerifyOptionsError::ScatteredStart));
    }
    let solution = puzzle.solve(&app).await?;

    let mut upload = Upload::admit(&app, request).await?;
    let mut verifier = Verifier::with_options(&solution, options).map_err(refusal)?;
    upload.read(|bytes| verifier.feed(bytes)).await?;
    let line = |text: String| ([(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], text + "\n");
    Ok(match (verifier.finish(), format) {
        (Ok(report), Format::Text) => line(report.summary()).into_response(),
        (Ok(report), _) => json(&Answer::from(report)),
        (Err(refusal), Format::Text) => {
            (StatusCode::UNPROCESSABLE_ENTITY, line(detail(&refusal))).into_response()
        }
        (Err(refusal), _) => Problem::new(StatusCode::UNPROCESSABLE_ENTITY, detail(&refusal))
            .with_lines(refusal.reason, refusal.lines)
            .into_response(),
    })
}

fn which_list(text: &str) -> Result<WhichList, Problem> {
    match text.parse() {
        Ok(number) if !text.starts_with('+') => Ok(WhichList::Number(number)),
        _ if text.eq_ignore_ascii_case("last") => Ok(WhichList::Last),
        _ => Err(Problem::bad_value("list", text, "it must be last, or a whole number from 1")),
    }
}

fn detail(refusal: &Refusal) -> String {
    match refusal.reason {
        Unclear::NoMoves | Unclear::UnreadLine if refusal.may_be_joined => {
            format!("{refusal} If curl -d joined a file's lines, use --data-binary @file.")
        }
        _ => refusal.to_string(),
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
    remaining_moves: Option<u128>,
    remaining_moves_str: Option<String>,
    summary: String,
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
    first_disk: Option<u8>,
    skipped_lines: u64,
    first_skipped_line: Option<u64>,
    template: Option<String>,
    names: Option<Vec<String>>,
    doubt: Option<String>,
}

impl From<Report> for Answer {
    fn from(report: Report) -> Answer {
        let summary = report.summary();
        let Report {
            verdict,
            moves_read,
            legal_moves,
            fewest_moves,
            position,
            fault,
            reading,
            remaining_moves,
            ..
        } = report;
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
                first_disk: reading.first_disk.map(|disk| disk as u8),
                skipped_lines: reading.skipped_lines,
                first_skipped_line: reading.first_skipped_line,
                template: reading.template,
                names: reading.names,
                doubt: reading.doubt,
            },
            remaining_moves,
            remaining_moves_str: remaining_moves.map(|moves| moves.to_string()),
            summary,
        }
    }
}
