//! A request's body, read within the limits.

use std::error::Error;
use std::future::poll_fn;
use std::iter::successors;
use std::pin::Pin;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode, header};
use http_body::Body as _;

use super::App;
use super::problem::{Problem, quoted};
use super::slots::Slot;
use crate::budget::{KIB, Lease, Tier};
use crate::server::Stalled;

/// How long an upload is checked before other requests get a turn. It is a time, since some
/// bodies take a hundred times longer than others of their size.
const TURN: Duration = Duration::from_micros(200);

/// How much is checked between two looks at the clock.
const PIECE_BYTES: usize = 8 * KIB;

/// The codings that change a body's bytes. Any other value is taken for a mistake, such as `utf-8`.
const COMPRESSIONS: [&str; 9] =
    ["gzip", "x-gzip", "deflate", "br", "zstd", "compress", "x-compress", "dcb", "dcz"];

/// It holds the lease for the checker that reads it.
pub(super) struct Upload<'a> {
    app: &'a App,
    body: Body,
    slot: Option<Slot>,
    _lease: Lease,
}

impl<'a> Upload<'a> {
    pub async fn admit(app: &'a App, request: Request) -> Result<Upload<'a>, Problem> {
        refuse_compression(request.headers())?;
        let body = request.into_body();
        let announced = body.size_hint().lower();
        within(announced, app.limits.max_body)?;
        let slot = app.slots.admit(announced)?;
        let lease = app.budget.ask(Tier::Upload, 72 * KIB).granted().await?;
        Ok(Upload { app, body, slot, _lease: lease })
    }

    pub async fn read(&mut self, mut feed: impl FnMut(&[u8])) -> Result<(), Problem> {
        let (mut received, mut this_turn) = (0, Duration::ZERO);
        while let Some(frame) = poll_fn(|cx| Pin::new(&mut self.body).poll_frame(cx)).await {
            let frame = frame.map_err(|error| unfinished(&error, received))?;
            let Some(bytes) = frame.data_ref() else { continue };
            received += bytes.len() as u64;
            within(received, self.app.limits.max_body)?;
            if self.slot.is_none() {
                self.slot = self.app.slots.admit(received)?;
            }
            for piece in bytes.chunks(PIECE_BYTES) {
                let start = Instant::now();
                feed(piece);
                this_turn += start.elapsed();
                if this_turn >= TURN {
                    this_turn = Duration::ZERO;
                    tokio::task::yield_now().await;
                }
            }
        }
        if let Some(slot) = self.slot.take() {
            slot.finish();
        }
        Ok(())
    }
}

fn refuse_compression(headers: &HeaderMap) -> Result<(), Problem> {
    let values = headers.get_all(header::CONTENT_ENCODING).iter().flat_map(|value| value.to_str());
    let is_compression =
        |coding: &&str| COMPRESSIONS.iter().any(|known| known.eq_ignore_ascii_case(coding));
    let Some(coding) =
        values.flat_map(|value| value.split(',')).map(str::trim).find(is_compression)
    else {
        return Ok(());
    };
    let detail = format!("Content-Encoding is {}: send the body uncompressed", quoted(coding));
    Err(Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, detail)
        .with_header(header::ACCEPT_ENCODING, "identity"))
}

fn within(bytes: u64, max_body: u64) -> Result<(), Problem> {
    if bytes <= max_body {
        return Ok(());
    }
    let detail = format!("the body has at least {bytes} bytes, and the most allowed is {max_body}");
    Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail))
}

fn unfinished(error: &(dyn Error + 'static), received: u64) -> Problem {
    if successors(Some(error), |&error| error.source()).any(|error| error.is::<Stalled>()) {
        let detail =
            format!("the body stalled after {received} bytes: send it without long pauses");
        return Problem::new(StatusCode::REQUEST_TIMEOUT, detail);
    }
    Problem::bad_request(format!("the body could not be read to its end: {error}"))
}
