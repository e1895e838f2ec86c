//! Runs the requests of an HTTP/2 connection.

use futures_util::FutureExt;

/// Begins each request at once, and gives it a task only if it has to wait.
///
/// A task for each would queue up behind the other connections. In a burst, every request would
/// then be in memory at the same time, even those that are only going to be refused.
#[derive(Clone, Copy)]
pub(super) struct EagerExecutor;

impl<F: Future<Output = ()> + Send + 'static> hyper::rt::Executor<F> for EagerExecutor {
    fn execute(&self, request: F) {
        let mut request = Box::pin(request);
        if request.as_mut().now_or_never().is_none() {
            tokio::spawn(request);
        }
    }
}
