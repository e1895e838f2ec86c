//! A request's body, read within the limits on its size and its pauses.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::iter::successors;

use axum::body::{BodyDataStream, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode, header};
use bytes::Bytes;
use futures_util::TryStreamExt;
use tokio::time::timeout;

use super::app::App;
use super::problem::{Problem, quoted};
use super::slots::Slot;

/// The codings that change a body's bytes. Any other value is taken for a mistake, such as `utf-8`.
const COMPRESSIONS: [&str; 9] = [
    "gzip",
    "x-gzip",
    "deflate",
    "br",
    "zstd",
    "compress",
    "x-compress",
    "dcb",
    "dcz",
];

pub(super) struct Upload<'a> {
    app: &'a App,
    body: BodyDataStream,
    received: u64,
    slot: Option<Slot>,
}

impl<'a> Upload<'a> {
    pub fn admit(app: &'a App, request: Request) -> Result<Upload<'a>, Problem> {
        refuse_compression(request.headers())?;
        let announced = request.body().size_hint().lower();
        let body = request.into_body().into_data_stream();
        let mut upload = Upload {
            app,
            body,
            received: 0,
            slot: None,
        };
        upload.allow(announced)?;
        Ok(upload)
    }

    /// `None` at the end.
    pub async fn next(&mut self) -> Result<Option<Bytes>, Problem> {
        let Ok(piece) = timeout(self.app.limits.idle_timeout, self.body.try_next()).await else {
            let detail = format!(
                "the body stalled after {} bytes: send it without long pauses",
                self.received
            );
            return Err(Problem::new(StatusCode::REQUEST_TIMEOUT, detail));
        };
        let Some(piece) = piece.map_err(|error| unfinished(&error))? else {
            self.slot.iter().for_each(Slot::finish);
            return Ok(None);
        };
        self.received += piece.len() as u64;
        self.allow(self.received)?;
        Ok(Some(piece))
    }

    fn allow(&mut self, bytes: u64) -> Result<(), Problem> {
        let most = self.app.limits.max_body;
        if bytes > most {
            let detail = format!("the body has at least {bytes} bytes: send at most {most}");
            return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail));
        }
        if self.slot.is_none() {
            self.slot = self.app.slots.admit(bytes)?;
        }
        Ok(())
    }
}

fn refuse_compression(headers: &HeaderMap) -> Result<(), Problem> {
    let values = headers
        .get_all(header::CONTENT_ENCODING)
        .iter()
        .flat_map(|value| value.to_str());
    let mut codings = values.flat_map(|value| value.split(',')).map(str::trim);
    let is_compression = |coding: &&str| {
        COMPRESSIONS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(coding))
    };
    let Some(coding) = codings.find(is_compression) else {
        return Ok(());
    };
    let detail = format!(
        "Content-Encoding is {}: send the body uncompressed",
        quoted(coding)
    );
    let problem = Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, detail);
    Err(problem.with_header(header::ACCEPT_ENCODING, "identity"))
}

fn unfinished(error: &(dyn Error + 'static)) -> Problem {
    let problem = Problem::bad_request(format!("the body could not be read to its end: {error}"));
    let cause = successors(Some(error), |&error| error.source())
        .find_map(|error| error.downcast_ref::<io::Error>());
    match cause.map(io::Error::kind) {
        Some(ErrorKind::InvalidData | ErrorKind::InvalidInput) => problem,
        _ => problem.abandoned(),
    }
}
