//! Feeds an upload to a verifier, within the memory budget and off the threads that serve.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use axum::extract::Request;
use axum::http::header;
use bytes::Bytes;
use futures_util::stream::poll_fn;
use tokio::sync::mpsc;

use super::app::App;
use super::problem::Problem;
use super::upload::Upload;
use crate::budget::{KIB, Lease};
use crate::verify::{Refusal, Report, Unclear, Verifier};

/// What an upload leases before its first byte.
const FIRST_BYTES: usize = 24 * KIB;

/// Past the document, so much is gathered for each turn. A form may have as much before its part.
const BATCH_BYTES: usize = 64 * KIB;

/// The most that a verifier and its batch hold between turns.
const MOST_BYTES: usize = Verifier::DOCUMENT_BYTES + 2 * BATCH_BYTES;

type Outcome = Result<Result<Report, Refusal>, Problem>;

pub(super) async fn check(app: &App, request: Request, verifier: Box<Verifier>) -> Outcome {
    let content_type = request
        .headers()
        .get(header::CONTENT_TYPE)
        .and_then(|value| value.to_str().ok());
    let boundary = content_type.and_then(|content_type| multer::parse_boundary(content_type).ok());
    let mut upload = Upload::admit(app, request)?;
    let leased = FIRST_BYTES
        + if boundary.is_some() {
            2 * BATCH_BYTES
        } else {
            0
        };
    let lease = app.budget.uploads.lease(leased).await?;
    let mut checker = Checker {
        app,
        verifier,
        batch: Vec::new(),
        fed: 0,
        lease,
        room: FIRST_BYTES,
    };
    if let Some(boundary) = boundary {
        return Box::pin(check_form(upload, boundary, checker)).await;
    }
    while let Some(piece) = upload.next().await? {
        checker = checker.feed(&piece).await?;
    }
    checker.finish().await
}

/// multer buffers all that it can get, so it is handed one piece at a time.
async fn check_form(mut upload: Upload<'_>, boundary: String, mut checker: Checker<'_>) -> Outcome {
    let malformed = |why: &dyn std::fmt::Display| {
        Problem::bad_request(format!(
            "the multipart body is malformed ({why}): send the list itself, or as one part"
        ))
    };
    let ((sender, mut receiver), unparsed) = (
        mpsc::channel::<Result<Bytes, multer::Error>>(1),
        AtomicUsize::new(0),
    );
    let receiving = async {
        let sender = sender;
        while let Some(piece) = upload.next().await? {
            for part in piece.chunks(BATCH_BYTES / 8) {
                if unparsed.fetch_add(part.len(), Relaxed) > BATCH_BYTES {
                    return Err(malformed(&"too much of it is in no part"));
                }
                let _ = sender.send(Ok(piece.slice_ref(part))).await;
            }
        }
        Ok(())
    };
    let parsing = async {
        let mut form = multer::Multipart::new(poll_fn(move |cx| receiver.poll_recv(cx)), boundary);
        let mut parts = 0;
        while let Some(mut part) = form.next_field().await.map_err(|error| malformed(&error))? {
            parts += 1;
            while let Some(piece) = part.chunk().await.map_err(|error| malformed(&error))? {
                unparsed.store(0, Relaxed);
                checker = checker.feed(&piece).await?;
            }
        }
        Ok((parts, checker))
    };
    match tokio::try_join!(receiving, parsing)? {
        ((), (..=1, checker)) => checker.finish().await,
        ((), (parts, _)) => {
            let detail = format!("The form has {parts} parts. Send the list as its only part.");
            Ok(Err(Refusal::new(Unclear::SeveralLists, [], &detail)))
        }
    }
}

struct Checker<'a> {
    app: &'a App,
    verifier: Box<Verifier>,
    batch: Vec<u8>,
    fed: usize,
    lease: Lease,
    /// How much of the text the lease covers.
    room: usize,
}

impl Checker<'_> {
    async fn feed(mut self, piece: &[u8]) -> Result<Self, Problem> {
        self.fed = self.fed.saturating_add(piece.len());
        // A byte that is not UTF-8 becomes three.
        let needed = self.fed.saturating_mul(3).min(MOST_BYTES);
        if needed > self.room {
            // Only what was sent is leased, so slow senders hold little. When that cannot go on,
            // the whole document's lease is waited for, after which nothing more is.
            let (pool, more) = (&self.app.budget.uploads, needed - self.room);
            // Long uploads leave half of the pool to short ones.
            let may_grow = self.fed <= BATCH_BYTES || pool.leased() + more <= pool.bytes / 2;
            self.room = match may_grow.then(|| pool.try_lease(more)).flatten() {
                Some(more) => {
                    self.lease.merge(more);
                    needed
                }
                None => {
                    self.lease = self.app.budget.documents.lease(MOST_BYTES).await?;
                    MOST_BYTES
                }
            };
        }
        if self.batch.is_empty() && self.verifier.only_stores(piece.len()) {
            self.verifier.feed(piece);
            return Ok(self);
        }
        self.batch.extend_from_slice(piece);
        if self.batch.len() >= BATCH_BYTES {
            let (mut verifier, batch) = (self.verifier, std::mem::take(&mut self.batch));
            let feeding = self.app.turns.run(MOST_BYTES, move || {
                verifier.feed(&batch);
                verifier
            });
            self.verifier = feeding.await?;
        }
        Ok(self)
    }

    async fn finish(self) -> Outcome {
        let Checker {
            app,
            mut verifier,
            batch,
            fed,
            lease,
            ..
        } = self;
        let finishing = app.turns.run(fed.min(MOST_BYTES), move || {
            let _lease = lease;
            verifier.feed(&batch);
            verifier.finish()
        });
        finishing.await
    }
}
