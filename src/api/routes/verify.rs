//! `POST /verify/{n}`: check a list of moves.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::api::app::App;
use crate::api::request::accept;
use crate::api::request::checker;
use crate::api::request::params::{Params, is_digits};
use crate::api::request::puzzle::{DisksPath, PathValues, Puzzle};
use crate::api::response::json::json;
use crate::api::response::problem::Problem;
use crate::encode::Format;
use crate::verify::{
    Fault, FirstDisk, FirstPeg, Reading, Refusal, Report, Unclear, Verifier, VerifyOptions,
    WhichList,
};

const PARAMETERS: &[&str] = &[
    "pegs",
    "from",
    "to",
    "names",
    "first_peg",
    "first_disk",
    "list",
    "template",
    "format",
];

pub(crate) async fn check(
    State(app): State<Arc<App>>,
    path: PathValues<DisksPath>,
    request: Request,
) -> Result<Response, Problem> {
    let params = Params::parse(request.uri(), PARAMETERS)?;
    let puzzle = Puzzle::parse(&path?.n, &params, &app)?;
    let options = options(&params, &puzzle)?;

    // `Accept` is not looked at: without the parameter, the answer is JSON.
    let is_text = accept::named_format(&params, accept::JSON_OR_TEXT)? == Some(Format::Text);

    let verifier = match puzzle.goal {
        Some(_) => Verifier::with_options(&puzzle.solve(&app).await?, options),
        None => Verifier::to_any_peg(puzzle.start, options),
    };
    let verifier = Box::new(verifier.map_err(|error| Problem::bad_value("to", "any", error))?);

    let line = |text: String| ([(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], text + "\n");
    let unclear = StatusCode::UNPROCESSABLE_ENTITY;
    match checker::check(&app, request, verifier).await? {
        Ok(report) if is_text => Ok(line(report.summary()).into_response()),
        Ok(report) => Ok(json(&Answer::from(&report))),
        Err(refusal) if is_text => Ok(Problem::new(unclear, detail(&refusal)).into_text()),
        Err(refusal) => Err(Problem::new(unclear, detail(&refusal))
            .with("reason", refusal.reason)
            .with("lines", refusal.lines)),
    }
}

fn options(params: &Params, puzzle: &Puzzle) -> Result<VerifyOptions, Problem> {
    let first_peg = params
        .number("first_peg", 0..=1u8)?
        .map(|first| match first {
            0 => FirstPeg::Zero,
            _ => FirstPeg::One,
        });
    let first_disk = params
        .number("first_disk", 0..=1u8)?
        .map(|first| match first {
            0 => FirstDisk::Zero,
            _ => FirstDisk::One,
        });

    Ok(VerifyOptions {
        first_peg,
        first_disk,
        list: params.get("list").map(which_list).transpose()?,
        names: params.get("names").map(|_| puzzle.names.clone()),
        template: params.template()?,
        any_goal: puzzle.goal.is_none(),
    })
}

fn which_list(text: &str) -> Result<WhichList, Problem> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("last") {
        return Ok(WhichList::Last);
    }
    if is_digits(text)
        && let Ok(number) = text.parse()
    {
        return Ok(WhichList::Number(number));
    }

    let advice = "send last, or a whole number from 1";
    Err(Problem::bad_value("list", text, advice))
}

/// The refusal's own words, and advice for curl where the body may be a file's lines run together.
fn detail(refusal: &Refusal) -> String {
    match refusal.reason {
        Unclear::NoMoves | Unclear::UnreadLine if refusal.may_be_joined => {
            format!("{refusal} If curl -d joined a file's lines, use --data-binary @file.")
        }
        _ => refusal.to_string(),
    }
}

#[derive(Serialize)]
struct Answer<'a> {
    verdict: &'static str,
    solved: bool,
    moves_read: u64,
    legal_moves: u64,
    fewest_moves: u128,
    fewest_moves_str: String,
    position: Vec<Vec<u8>>,
    fault: &'a Option<Fault>,
    reading: &'a Reading,
    remaining_moves: Option<u128>,
    remaining_moves_str: Option<String>,
    summary: String,
}

impl<'a> From<&'a Report> for Answer<'a> {
    fn from(report: &'a Report) -> Answer<'a> {
        Answer {
            verdict: report.verdict.name(),
            solved: report.verdict.is_solved(),
            moves_read: report.moves_read,
            legal_moves: report.legal_moves,
            fewest_moves: report.fewest_moves,
            fewest_moves_str: report.fewest_moves.to_string(),
            position: report.position.stacks(),
            fault: &report.fault,
            reading: &report.reading,
            remaining_moves: report.remaining_moves,
            remaining_moves_str: report.remaining_moves.map(|moves| moves.to_string()),
            summary: report.summary(),
        }
    }
}
