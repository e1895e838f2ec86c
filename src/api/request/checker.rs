//! Feeds an upload to a verifier. The slow steps take a turn, off the threads that serve.
//!
//! The verifier stores the first 2 MiB, called the *document*, and reads them all at once, which is
//! slow. Later bytes are checked as they arrive, which is quick.

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use axum::extract::Request;
use axum::http::{HeaderMap, header};
use bytes::Bytes;
use futures_util::stream::poll_fn;
use multer::Multipart;
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::task::yield_now;

use super::upload::Upload;
use crate::api::app::App;
use crate::api::response::problem::Problem;
use crate::verify::{Refusal, Report, Unclear, Verifier};

/// Other requests get the thread each time that this much has been fed.
const STRIDE_BYTES: usize = 64 << 10;

/// The most of a form that may stand outside its part. The parser holds all of that.
const MOST_OUTSIDE_PART: usize = 64 << 10;

/// A form is handed to its parser in slices of this size.
const FORM_SLICE_BYTES: usize = 8 << 10;

type FormSlice = Result<Bytes, multer::Error>;

pub(crate) async fn check(
    app: &App,
    request: Request,
    verifier: Box<Verifier>,
) -> Result<Result<Report, Refusal>, Problem> {
    let boundary = form_boundary(request.headers());
    let mut upload = Upload::admit(app, request).await?;
    let mut checker = Checker {
        app,
        verifier,
        fed: 0,
    };

    let Some(boundary) = boundary else {
        while let Some(piece) = upload.next().await? {
            checker = checker.feed(piece).await?;
            if checker.verifier.has_read_document() {
                upload.release_document();
            }
        }
        return checker.finish().await;
    };

    // A form keeps its whole lease to the end, since its parser has buffers of its own.
    let (checker, parts) = Box::pin(feed_form(&mut upload, boundary, checker)).await?;
    if parts > 1 {
        let detail = format!("The form has {parts} parts. Send the list as its only part.");
        return Ok(Err(Refusal::new(Unclear::SeveralLists, [], &detail)));
    }
    checker.finish().await
}

struct Checker<'a> {
    app: &'a App,
    verifier: Box<Verifier>,
    fed: usize,
}

impl Checker<'_> {
    /// Storing the document is quick, and so is following a list past it. Only the bytes that
    /// complete the document make the verifier read it, which needs a turn.
    async fn feed(mut self, mut piece: Bytes) -> Result<Self, Problem> {
        while !piece.is_empty() {
            let to_next_stride = STRIDE_BYTES - self.fed % STRIDE_BYTES;
            let bytes = piece.split_to(to_next_stride.min(piece.len()));
            self.fed = self.fed.saturating_add(bytes.len());

            if self.verifier.has_read_document() || self.verifier.only_stores(bytes.len()) {
                self.verifier.feed(&bytes);
            } else {
                let mut verifier = self.verifier;
                let reading = self.app.turns.run(Verifier::DOCUMENT_BYTES, move || {
                    verifier.feed(&bytes);
                    verifier
                });
                self.verifier = reading.await?;
            }

            if self.fed.is_multiple_of(STRIDE_BYTES) {
                yield_now().await;
            }
        }
        Ok(self)
    }

    async fn finish(self) -> Result<Result<Report, Refusal>, Problem> {
        let verifier = self.verifier;
        let cost = verifier.cost_of_finishing();
        self.app.turns.run(cost, move || verifier.finish()).await
    }
}

fn form_boundary(headers: &HeaderMap) -> Option<String> {
    let content_type = headers.get(header::CONTENT_TYPE)?.to_str().ok()?;
    multer::parse_boundary(content_type).ok()
}

/// Feeds the parts of a `multipart/form-data` body, and counts them.
///
/// multer buffers all that it can get, so a channel hands it one slice at a time.
async fn feed_form<'a>(
    upload: &mut Upload<'_>,
    boundary: String,
    checker: Checker<'a>,
) -> Result<(Checker<'a>, usize), Problem> {
    let (sender, receiver) = mpsc::channel(1);
    let unparsed = AtomicUsize::new(0);

    let sending = send_slices(upload, sender, &unparsed);
    let parsing = feed_parts(receiver, boundary, checker, &unparsed);
    let ((), parsed) = tokio::try_join!(sending, parsing)?;
    Ok(parsed)
}

/// `unparsed` counts the bytes that were sent since the parser last gave any out.
async fn send_slices(
    upload: &mut Upload<'_>,
    parser: Sender<FormSlice>,
    unparsed: &AtomicUsize,
) -> Result<(), Problem> {
    while let Some(piece) = upload.next().await? {
        for slice in piece.chunks(FORM_SLICE_BYTES) {
            if unparsed.fetch_add(slice.len(), Relaxed) > MOST_OUTSIDE_PART {
                return Err(malformed("too much of it is in no part"));
            }
            // The parser stops at the form's last boundary, and what follows that means nothing.
            let _ = parser.send(Ok(piece.slice_ref(slice))).await;
        }
    }
    Ok(())
}

async fn feed_parts<'a>(
    mut slices: Receiver<FormSlice>,
    boundary: String,
    mut checker: Checker<'a>,
    unparsed: &AtomicUsize,
) -> Result<(Checker<'a>, usize), Problem> {
    let mut form = Multipart::new(poll_fn(move |cx| slices.poll_recv(cx)), boundary);

    let mut parts = 0;
    while let Some(mut part) = form.next_field().await.map_err(malformed)? {
        parts += 1;
        while let Some(piece) = part.chunk().await.map_err(malformed)? {
            unparsed.store(0, Relaxed);
            checker = checker.feed(piece).await?;
        }
    }
    Ok((checker, parts))
}

fn malformed(why: impl Display) -> Problem {
    Problem::bad_request(format!(
        "the multipart body is malformed ({why}): send the list itself, or as one part"
    ))
}
