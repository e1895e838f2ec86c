//! The cap on long downloads and uploads at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::response::problem::Problem;
use crate::budget::SHORT_BYTES;
use crate::metrics::Metrics;

pub(crate) struct Slots {
    max_streams: usize,
    free: Arc<Semaphore>,
    metrics: Arc<Metrics>,
}

impl Slots {
    pub fn new(max_streams: usize, metrics: Arc<Metrics>) -> Slots {
        let free = Arc::new(Semaphore::new(max_streams.min(Semaphore::MAX_PERMITS)));
        Slots {
            max_streams,
            free,
            metrics,
        }
    }

    /// A slot for a body of `len` bytes, if that is long. Short ones are served however busy we
    /// are.
    pub fn admit(&self, len: u64) -> Result<Option<Slot>, Problem> {
        if len <= SHORT_BYTES {
            return Ok(None);
        }

        let Ok(permit) = self.free.clone().try_acquire_owned() else {
            self.metrics.streams_refused.inc();
            return Err(Problem::try_again(format!(
                "the limit of {} long downloads and uploads at once is reached: try again shortly, \
                 or keep the body within {SHORT_BYTES} bytes",
                self.max_streams
            )));
        };

        self.metrics.streams_active.inc();
        Ok(Some(Slot {
            metrics: self.metrics.clone(),
            finished: false.into(),
            _permit: permit,
        }))
    }
}

/// Comes back when dropped, however its request ends.
pub(crate) struct Slot {
    metrics: Arc<Metrics>,
    finished: AtomicBool,
    _permit: OwnedSemaphorePermit,
}

impl Slot {
    /// Notes that the whole body was transferred, so that it is not counted as aborted.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if !self.finished.load(Relaxed) {
            self.metrics.streams_aborted.inc();
        }
        self.metrics.streams_active.dec();
    }
}
