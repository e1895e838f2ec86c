//! `POST /verify/{n}`: check a list of moves.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::app::App;
use super::json::json;
use super::params::{self, Params};
use super::problem::Problem;
use super::puzzle::Puzzle;
use super::{accept, checker};
use crate::encode::Format;
use crate::verify::{
    Fault, FirstDisk, FirstPeg, Reading, Refusal, Report, Unclear, Verifier, VerifyOptions,
    WhichList,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "`Puzzle` reads its own parameters")]
pub(super) struct Query {
    pegs: Option<IgnoredAny>,
    from: Option<IgnoredAny>,
    to: Option<IgnoredAny>,
    names: Option<IgnoredAny>,
    first_peg: Option<String>,
    first_disk: Option<String>,
    list: Option<String>,
    template: Option<String>,
    format: Option<String>,
}

pub(super) async fn check(
    State(app): State<Arc<App>>,
    Params(query): Params<Query>,
    puzzle: Puzzle,
    request: Request,
) -> Result<Response, Problem> {
    let first = |name, text: Option<String>| {
        text.map(|text| params::number(name, &text, 0..=1))
            .transpose()
    };
    let options = VerifyOptions {
        first_peg: first("first_peg", query.first_peg)?
            .map(|first| [FirstPeg::Zero, FirstPeg::One][first]),
        first_disk: first("first_disk", query.first_disk)?
            .map(|first| [FirstDisk::Zero, FirstDisk::One][first]),
        list: query.list.map(|text| which_list(text.trim())).transpose()?,
        names: query.names.map(|_| puzzle.names.clone()),
        template: query
            .template
            .as_deref()
            .map(params::template)
            .transpose()?,
        any_goal: puzzle.goal.is_none(),
    };
    // `Accept` is not looked at: without the parameter, the answer is JSON.
    let is_text = accept::format(
        query.format.as_deref(),
        &HeaderMap::new(),
        accept::JSON_OR_TEXT,
    )? == Format::Text;
    // With `to=any` there is nothing to solve yet.
    let puzzle = Puzzle {
        goal: puzzle.goal.or(Some(puzzle.start)),
        ..puzzle
    };
    let verifier = Verifier::with_options(&puzzle.solve(&app).await?, options);
    let verifier = Box::new(verifier.map_err(|error| Problem::bad_value("to", "any", error))?);

    let line = |text: String| ([(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], text + "\n");
    let unclear = StatusCode::UNPROCESSABLE_ENTITY;
    match checker::check(&app, request, verifier).await? {
        Ok(report) if is_text => Ok(line(report.summary()).into_response()),
        Ok(report) => Ok(json(&Answer::from(&report))),
        Err(refusal) if is_text => Ok((unclear, line(detail(&refusal))).into_response()),
        Err(refusal) => Err(Problem::new(unclear, detail(&refusal))
            .with("reason", refusal.reason)
            .with("lines", refusal.lines)),
    }
}

fn which_list(text: &str) -> Result<WhichList, Problem> {
    match text.parse() {
        Ok(number) if !text.starts_with('+') => Ok(WhichList::Number(number)),
        _ if text.eq_ignore_ascii_case("last") => Ok(WhichList::Last),
        _ => Err(Problem::bad_value(
            "list",
            text,
            "send last, or a whole number from 1",
        )),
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
