//! Calls the router without a socket.

use axum::body::{Body, to_bytes};
use axum::{Router, http::Request};
use hanoi::Limits;
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

use crate::client::Reply;

pub struct Routes {
    router: Router,
    runtime: Runtime,
}

impl Routes {
    pub fn new() -> Routes {
        Routes::within(|_| ())
    }

    pub fn within(change: fn(&mut Limits)) -> Routes {
        let mut limits = Limits::default();
        change(&mut limits);
        Routes::of(hanoi::router(limits))
    }

    pub fn of(router: Router) -> Routes {
        let runtime = Builder::new_current_thread().enable_time().build().unwrap();
        Routes { router, runtime }
    }

    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[&str],
        body: impl Into<Body>,
    ) -> Reply {
        let mut request = Request::builder().method(method).uri(path);
        for header in headers {
            let (name, value) = header.split_once(':').unwrap();
            request = request.header(name, value.trim());
        }

        self.runtime.block_on(async {
            let response = self
                .router
                .clone()
                .oneshot(request.body(body.into()).unwrap());
            let (head, body) = response.await.unwrap().into_parts();
            let headers = head.headers.iter();
            Reply {
                status: head.status.as_u16(),
                headers: headers
                    .map(|(name, value)| (name.to_string(), value.to_str().unwrap().into()))
                    .collect(),
                body: to_bytes(body, usize::MAX).await.unwrap().into(),
            }
        })
    }

    pub fn get(&self, path: &str) -> Reply {
        self.get_with(path, &[])
    }

    pub fn get_with(&self, path: &str, headers: &[&str]) -> Reply {
        let reply = self.request("GET", path, headers, ());
        assert!(
            reply.status == 304 || reply.length() == reply.body.len() as u64,
            "{path}"
        );
        reply
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.request("POST", path, &[], body.as_ref().to_vec())
    }
}
