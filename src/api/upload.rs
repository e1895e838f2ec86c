//! A request's body, read within the limits.

use std::future::poll_fn;
use std::pin::Pin;

use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use http_body::Body as _;

use super::App;
use super::problem::Problem;
use super::slots::Slot;

/// How much is checked before other requests get a turn.
const BYTES_PER_TURN: usize = 64 * 1024;

pub(super) struct Upload {
    body: Body,
    slot: Option<Slot>,
    max_body: u64,
}

impl Upload {
    pub async fn admit(app: &App, request: Request) -> Result<Upload, Problem> {
        let (body, max_body) = (request.into_body(), app.limits.max_body);
        let announced = body.size_hint().exact();
        within(announced.unwrap_or(0), max_body)?;
        Ok(Upload { body, slot: app.slots.admit(announced)?, max_body })
    }

    pub async fn read(&mut self, mut feed: impl FnMut(&[u8])) -> Result<(), Problem> {
        let (mut received, mut this_turn) = (0, 0);
        while let Some(frame) = poll_fn(|cx| Pin::new(&mut self.body).poll_frame(cx)).await {
            let frame = frame.map_err(|error| {
                Problem::bad_request(format!("the body could not be read to its end: {error}"))
            })?;
            let Some(bytes) = frame.data_ref() else { continue };
            received += bytes.len() as u64;
            within(received, self.max_body)?;
            feed(bytes);
            this_turn += bytes.len();
            if this_turn >= BYTES_PER_TURN {
                this_turn = 0;
                tokio::task::yield_now().await;
            }
        }
        if let Some(slot) = self.slot.take() {
            slot.finish();
        }
        Ok(())
    }
}

fn within(bytes: u64, max_body: u64) -> Result<(), Problem> {
    if bytes <= max_body {
        return Ok(());
    }
    let detail = format!("the body has at least {bytes} bytes, and the most allowed is {max_body}");
    Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, detail))
}
