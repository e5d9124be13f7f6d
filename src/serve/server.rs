//! The thread that listens: its connections, its routes, and its way to the game.

use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{io, net};

use axum::Router;
use axum::http::{self, HeaderValue, header};
use axum::response::Response;
use axum::routing::get;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{sleep, timeout};

use super::address::{Address, PublicUrl, Reach};
use super::pictures::{self, Cutter, PictureJob, Wanted};
use super::protocol::Closing;
use super::seat::Device;
use super::socket::{self, Lobby, Turnstile};
use super::{Waker, page};
use crate::sim::command::{Refusal, Reply};

/// Connections that fetch the page. A browser opens six or so.
const MAX_FETCHING: usize = 256;
const TIME_FOR_HEADERS: Duration = Duration::from_secs(5);
const TIME_FOR_A_CONNECTION: Duration = Duration::from_secs(120);
/// The sockets have so long to say why they close.
const TIME_TO_END: Duration = Duration::from_millis(300);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Clone, Copy, PartialEq)]
pub(super) struct DeviceId(pub(super) u64);

/// What a socket or a route asks of the game. Each waits for its answer, so they cannot pile up.
pub(super) enum Request {
    Join {
        key: String,
        device: Device,
        admitted: oneshot::Sender<Result<Turnstile, Closing>>,
    },
    /// `done` is also told how long it took.
    Command {
        device: DeviceId,
        id: Value,
        line: String,
        done: oneshot::Sender<(Result<Reply, Refusal>, Duration)>,
    },
    Leave(DeviceId),
    /// `found` is given None for a wrong key.
    Picture {
        key: String,
        wanted: Wanted,
        found: oneshot::Sender<Option<Option<PictureJob>>>,
    },
}

/// What every route shares.
pub(super) struct Shared {
    requests: mpsc::Sender<Request>,
    wake: Waker,
    pub(super) lobby: Lobby,
    pub(super) cutter: Cutter,
}

impl Shared {
    pub(super) fn tell(&self, request: Request) {
        self.requests.send(request).ok();
        (self.wake)();
    }

    /// None if the game has gone.
    pub(super) async fn ask<T>(
        &self,
        request: impl FnOnce(oneshot::Sender<T>) -> Request,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        self.tell(request(answer));
        answered.await.ok()
    }
}

/// It stops when it is dropped.
pub(super) struct Server {
    pub(super) address: Address,
    requests: Mutex<mpsc::Receiver<Request>>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub(super) fn start(
        reach: &Reach,
        last_port: Option<u16>,
        wake: Waker,
    ) -> Result<Self, String> {
        let (listener, address) = reach.bind(last_port)?;
        let (sender, requests) = mpsc::channel();
        let shared =
            Shared { requests: sender, wake, lobby: Lobby::default(), cutter: Cutter::default() };
        let prefix = reach.public_url.as_ref().map(PublicUrl::prefix).unwrap_or_default();
        let running = spawn(listener, Arc::new(shared), prefix);
        let running = Some(running.map_err(|error| format!("the server cannot start: {error}"))?);
        Ok(Self { address, requests: requests.into(), running })
    }

    /// Those that are waiting now. Any that come meanwhile wait until the front end has had its turn.
    pub(super) fn requests(&mut self) -> Vec<Request> {
        self.requests.get_mut().unwrap_or_else(PoisonError::into_inner).try_iter().collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

fn spawn(
    listener: net::TcpListener,
    shared: Arc<Shared>,
    prefix: String,
) -> io::Result<(oneshot::Sender<()>, JoinHandle<()>)> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    let (stop, stopped) = oneshot::channel();
    let serve = move || {
        runtime.block_on(async {
            tokio::select! {
                () = accept(listener, routes(shared), prefix.into()) => {}
                _ = stopped => sleep(TIME_TO_END).await,
            }
        });
        runtime.shutdown_background();
    };
    Ok((stop, thread::Builder::new().name("server".into()).spawn(serve)?))
}

fn routes(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/ws", get(socket::upgrade))
        .route("/icons/{names}", get(page::icons))
        .route("/art/{image}", get(pictures::art))
        .route("/ground/{picture}/{col}/{row}", get(pictures::ground))
        .fallback(get(page::file))
        .layer(axum::middleware::map_response(guard))
        .with_state(shared)
}

async fn guard(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// `axum::serve` would wait for a request's headers for ever, and take any number of connections.
async fn accept(listener: TcpListener, routes: Router, prefix: Arc<str>) {
    let room = Arc::new(Semaphore::new(MAX_FETCHING));
    while let Ok(place) = room.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        stream.set_nodelay(true).ok();
        let (routes, prefix) = (TowerToHyperService::new(routes.clone()), prefix.clone());
        let service = service_fn(move |request| routes.call(without_prefix(request, &prefix)));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(TIME_FOR_HEADERS);
        let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
        tokio::spawn(async move {
            timeout(TIME_FOR_A_CONNECTION, connection).await.ok();
            drop(place);
        });
    }
}

/// Some proxies take the prefix off, and some leave it on.
fn without_prefix<B>(mut request: http::Request<B>, prefix: &str) -> http::Request<B> {
    let rest = request.uri().path().strip_prefix(prefix).filter(|rest| rest.starts_with('/'));
    if let Some(uri) = rest.and_then(|rest| rest.parse().ok()) {
        *request.uri_mut() = uri;
    }
    request
}
