//! Takes each request of a connection to the routes, or refuses it.

use std::convert::Infallible;
use std::future::poll_fn;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::{HeaderValue, Request, Response, Version, header};
use http_body::Body as _;
use hyper::body::Incoming;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;
use tower::Service as _;

use super::activity::{Activity, InFlight, Party};
use super::bodies::{Receiving, Sending};
use super::roster::Roster;
use super::socket::Socket;
use crate::api::{self, App, HangUpCheck};

/// A client that has been silent this long after our last answer has sent all that it will.
pub(super) const LINGER: Duration = Duration::from_secs(2);

/// What the requests of all connections share.
pub(super) struct Dispatcher {
    routes: Router,
    bad_host: Router,
    too_many_requests: Router,
    /// Places for HTTP/2 requests beyond the first of each connection.
    further_places: Arc<Semaphore>,
    roster: Arc<Roster>,
}

impl Dispatcher {
    pub fn new(app: &Arc<App>, roster: Arc<Roster>) -> Dispatcher {
        Dispatcher {
            routes: api::routes(app.clone()),
            bad_host: api::bad_host(app.clone()),
            too_many_requests: api::too_many_requests(app.clone()),
            further_places: Arc::new(Semaphore::new(app.caps.further_requests)),
            roster,
        }
    }
}

/// What the requests of one connection share.
pub(super) struct Caller {
    dispatcher: Arc<Dispatcher>,
    peer: SocketAddr,
    socket: Socket,
    activity: Arc<Activity>,
    /// Each connection can have one request in flight, however many the others have.
    own_place: Arc<Semaphore>,
    has_hung_up: HangUpCheck,
}

impl Caller {
    pub fn new(
        dispatcher: Arc<Dispatcher>,
        peer: SocketAddr,
        socket: Socket,
        activity: Arc<Activity>,
    ) -> Caller {
        Caller {
            dispatcher,
            peer,
            socket: socket.clone(),
            activity,
            own_place: Arc::new(Semaphore::new(1)),
            has_hung_up: Arc::new(move || socket.has_hung_up()),
        }
    }

    pub async fn answer(
        self: Arc<Self>,
        mut request: Request<Incoming>,
    ) -> Result<Response<Sending>, Infallible> {
        let is_http2 = request.version() == Version::HTTP_2;
        let hang_up_check = self.hang_up_check(&request);
        let (router, place) = self.admit(&request);
        let has_place = place.is_some();
        let in_flight = Arc::new(InFlight::begin(&self.activity, place));

        let (hand_back, mut handed_back) = oneshot::channel();
        request.extensions_mut().insert(ConnectInfo(self.peer));
        let request = request.map(|body| Receiving::new(body, in_flight.clone(), hand_back));

        // A router is always ready, so it can be called at once.
        let answering = router.clone().call(request);
        let mut response = api::with_hang_up_check(hang_up_check, answering).await?;
        in_flight.now_waits_for(Party::Client);

        let unread_upload = handed_back.try_recv().ok();
        let must_make_way = self.dispatcher.roster.wants_seat_of(&self.activity);
        if is_http2 {
            if must_make_way {
                self.activity.finish.cancel();
            }
            // A request past the cap has no place, and taking its upload would use what the cap
            // saves.
            if has_place && let Some(rest) = unread_upload {
                tokio::spawn(discard(rest, in_flight.clone()));
            }
        } else if must_make_way || unread_upload.is_some() {
            let close = HeaderValue::from_static("close");
            response.headers_mut().insert(header::CONNECTION, close);
        }

        Ok(response.map(|body| Sending::new(body, in_flight, self.socket.clone())))
    }

    /// Who answers this request, and the place that it holds meanwhile.
    fn admit(&self, request: &Request<Incoming>) -> (&Router, Option<OwnedSemaphorePermit>) {
        let dispatcher = &*self.dispatcher;

        // HTTP/1 has one request at a time, so it needs no place.
        if request.version() != Version::HTTP_2 {
            return match has_sound_host(request) {
                true => (&dispatcher.routes, None),
                false => (&dispatcher.bad_host, None),
            };
        }

        let own = self.own_place.clone().try_acquire_owned();
        match own.or_else(|_| dispatcher.further_places.clone().try_acquire_owned()) {
            Ok(place) => (&dispatcher.routes, Some(place)),
            Err(_) => (&dispatcher.too_many_requests, None),
        }
    }

    /// On HTTP/2, hyper itself drops the request of a client that leaves. An upload is always
    /// judged, since many programs close their sending side when they have sent it.
    fn hang_up_check(&self, request: &Request<Incoming>) -> Option<HangUpCheck> {
        let needs_check = request.version() != Version::HTTP_2 && request.body().is_end_stream();
        needs_check.then(|| self.has_hung_up.clone())
    }
}

/// RFC 9112 demands one `Host` of HTTP/1.1, and at most one of HTTP/1.0.
fn has_sound_host(request: &Request<Incoming>) -> bool {
    match request.headers().get_all(header::HOST).iter().count() {
        0 => request.version() == Version::HTTP_10,
        1 => true,
        _ => false,
    }
}

/// Takes the rest of a refused HTTP/2 upload. Dropping it would reset the stream, and a client that
/// reads only after it has sent all would never see why it was refused.
async fn discard(mut rest: Incoming, in_flight: Arc<InFlight>) {
    loop {
        let frame = poll_fn(|cx| Pin::new(&mut rest).poll_frame(cx));
        let Ok(Some(Ok(_))) = timeout(LINGER, frame).await else {
            return;
        };

        // A client that is still sending has not stalled, and is not to be replaced.
        in_flight.now_waits_for(Party::Client);
    }
}
