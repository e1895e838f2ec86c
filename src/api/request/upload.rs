//! A request's body, read within the limits on its size, its pauses and its memory.
//!
//! An upload is tiny, short or long. One of known length is given its memory before any of it is
//! read. One of unknown length starts as tiny, and moves up as it grows.

use std::error::Error;
use std::future::pending;
use std::io::{self, ErrorKind};
use std::iter::successors;

use axum::body::{BodyDataStream, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode, Version, header};
use bytes::Bytes;
use futures_util::TryStreamExt;
use tokio::time::timeout;

use crate::api::app::App;
use crate::api::capacity::pool::{Lease, Pool};
use crate::api::capacity::slots::Slot;
use crate::api::response::problem::{Problem, quoted};
use crate::budget::{FOLLOWING_BYTES, SHORT_BYTES, SMALL_BYTES};
use crate::metrics::Dropped;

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

pub(crate) struct Upload<'a> {
    app: &'a App,
    body: BodyDataStream,
    /// The length that the request's head gives, if it gives one.
    announced: Option<u64>,
    received: u64,
    /// How much more may have arrived that we have not read.
    unread_cost: usize,
    /// How long the body may grow before it needs another lease.
    covered: u64,
    /// A tiny upload has none.
    lease: Option<Lease<'a>>,
    /// Only a long upload has one.
    slot: Option<Slot>,
}

impl<'a> Upload<'a> {
    pub async fn admit(app: &'a App, request: Request) -> Result<Upload<'a>, Problem> {
        refuse_compression(request.headers())?;

        let announced = request.body().size_hint().exact();
        let is_http2 = request.version() == Version::HTTP_2;
        let mut upload = Upload {
            app,
            body: request.into_body().into_data_stream(),
            announced,
            received: 0,
            unread_cost: app.caps.unread_upload_cost(is_http2),
            covered: SMALL_BYTES as u64,
            lease: None,
            slot: None,
        };
        upload.make_room_for(announced.unwrap_or(0)).await?;
        Ok(upload)
    }

    /// The next piece, or `None` at the end.
    pub async fn next(&mut self) -> Result<Option<Bytes>, Problem> {
        let Some(piece) = self.receive().await? else {
            if let Some(slot) = &self.slot {
                slot.finish();
            }
            return Ok(None);
        };

        self.received += piece.len() as u64;
        self.make_room_for(self.received).await?;
        Ok(Some(piece))
    }

    async fn receive(&mut self) -> Result<Option<Bytes>, Problem> {
        let receiving = timeout(self.app.limits.idle_timeout, self.body.try_next());
        let recalled = async {
            match &self.lease {
                Some(lease) => lease.recalled().await,
                None => pending().await,
            }
        };

        tokio::select! {
            biased;
            received = receiving => match received {
                Ok(piece) => piece.map_err(|error| unfinished(&error)),
                Err(_) => Err(timed_out(self.received)),
            },
            () = recalled => {
                self.app.metrics.count_dropped_connection(Dropped::Memory);
                Err(made_way(self.received))
            }
        }
    }

    /// Takes what a body of `len` bytes needs, unless it has that already.
    async fn make_room_for(&mut self, len: u64) -> Result<(), Problem> {
        let app = self.app;
        let max_body = app.limits.max_body;
        if len > max_body {
            let detail = format!("the body has at least {len} bytes: send at most {max_body}");
            return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail));
        }
        if len <= self.covered {
            return Ok(());
        }

        self.slot = app.slots.admit(len)?;
        let pool = if len <= SHORT_BYTES {
            self.covered = SHORT_BYTES;
            &app.pools.short
        } else {
            self.covered = u64::MAX;
            &app.pools.long
        };

        let longest = self.announced.unwrap_or(self.covered);
        let bytes = app.caps.upload_cost(longest);
        let lease = match pool.try_lease(bytes) {
            Some(lease) => lease,
            None => self.wait_for(pool, bytes).await?,
        };
        self.lease = Some(lease);
        Ok(())
    }

    /// Waits for `bytes` of `pool`. Meanwhile what the upload already holds is charged to the
    /// waiting room, so that its old lease can go to another upload.
    async fn wait_for(&mut self, pool: &'a Pool, bytes: usize) -> Result<Lease<'a>, Problem> {
        let app = self.app;
        let busy = || Problem::try_again("too many uploads are under way: try again shortly");

        let held = bytes.min(self.received as usize + self.unread_cost);
        let _seat = app.pools.waiting_room.try_lease(held).ok_or_else(busy)?;
        self.lease = None;

        pool.lease(bytes).await.ok_or_else(busy)
    }

    /// Once the verifier has read its document it holds little, and the rest can go to others.
    pub fn release_document(&mut self) {
        if let Some(lease) = &mut self.lease {
            lease.shrink_to(FOLLOWING_BYTES + self.unread_cost);
        }
    }
}

fn refuse_compression(headers: &HeaderMap) -> Result<(), Problem> {
    let values = headers.get_all(header::CONTENT_ENCODING).iter();
    let compression = values
        .flat_map(|value| value.to_str())
        .flat_map(|value| value.split(','))
        .map(str::trim)
        .find(|coding| COMPRESSIONS.contains(&coding.to_ascii_lowercase().as_str()));
    let Some(coding) = compression else {
        return Ok(());
    };

    let coding = quoted(coding);
    let detail = format!("Content-Encoding is {coding}: send the body uncompressed");
    let problem = Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, detail);
    Err(problem.with_header(header::ACCEPT_ENCODING, "identity"))
}

fn timed_out(received: u64) -> Problem {
    let detail = format!("the body stalled after {received} bytes: send it without long pauses");
    Problem::new(StatusCode::REQUEST_TIMEOUT, detail)
}

fn made_way(received: u64) -> Problem {
    Problem::try_again(format!(
        "the body stalled after {received} bytes while other uploads waited: \
         send it again without long pauses"
    ))
}

/// A body that is malformed is the client's mistake. Any other failure means that it has left.
fn unfinished(error: &(dyn Error + 'static)) -> Problem {
    let problem = Problem::bad_request(format!("the body could not be read to its end: {error}"));

    let mut causes = successors(Some(error), |&error| error.source());
    let io_error = causes.find_map(|cause| cause.downcast_ref::<io::Error>());
    match io_error.map(io::Error::kind) {
        Some(ErrorKind::InvalidData | ErrorKind::InvalidInput) => problem,
        _ => problem.abandoned(),
    }
}
