//! The preview's HTTP side: loopback only, and only for pages that it served itself.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use tokio::time::{Instant, timeout_at};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

use super::session::Answer;
use super::{Session, action, panel};
use crate::course::composed;
use crate::diagnostic::{Diagnostic, Result};
use crate::sync::locked;

/// How long a page waits for its runs before it is served as computing: when it is opened, and when it is open already.
const OPENING: Duration = Duration::from_secs(1);
const UPDATING: Duration = Duration::from_millis(100);
/// Longer than any run may take.
const SAVING: Duration = Duration::from_secs(2 * 86_400);

const STYLE: &str = include_str!("../../templates/tools/preview.css");
/// In one block, so that the parts share their names with each other and not with the page.
const SCRIPT: &str = concat!(
    "'use strict';{\n",
    include_str!("../../templates/tools/preview-text.js"),
    include_str!("../../templates/tools/preview-panel.js"),
    include_str!("../../templates/tools/preview.js"),
    "}\n",
);

pub(crate) struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    port: u16,
    session: Session,
    /// The path of the page that was last asked for.
    on_view: Mutex<String>,
}

impl Shared {
    /// Builds the page on view while the news is still on its way to the browser.
    fn files_changed(self: &Arc<Self>) {
        self.session.background.retry_failures();
        self.session.changed();
        if self.session.version.receiver_count() > 0 {
            let (shared, path) = (Arc::clone(self), locked(&self.on_view).clone());
            std::thread::spawn(move || shared.session.get(&path, true));
        }
    }
}

impl Server {
    /// Listens and watches; port 0 takes any free one.
    pub(crate) fn start(session: Session, port: u16) -> Result<Self> {
        let refused = |error| {
            Diagnostic::error(format!("cannot listen on port {port}: {error}")).hint("choose another with `--port N`")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
        let (root, port) = (session.folder.root().to_owned(), listener.local_addr().map_err(refused)?.port());
        let shared = Arc::new(Shared { port, session, on_view: Mutex::default() });
        let watched = Arc::clone(&shared);
        super::watch::watch(root, move || watched.files_changed())
            .map_err(|error| Diagnostic::error(format!("cannot watch the course: {error}")))?;
        Ok(Self { listener, shared })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.shared.port)
    }

    /// Serves until the process ends.
    pub(crate) fn run(self) -> io::Result<()> {
        let router = Router::new()
            .route("/_ders/preview.js", get(async || file("preview.js", SCRIPT.into())))
            .route("/_ders/preview.css", get(async || file("preview.css", STYLE.into())))
            .route("/_ders/events", get(events))
            .route("/_ders/panel", post(act))
            .fallback(get(site))
            .layer(middleware::from_fn_with_state(Arc::clone(&self.shared), guard))
            .with_state(self.shared);
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener =
                tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, router).await
        })
    }
}

/// Repeats `work` after each change until its answer is final or `patience` ends. No thread is held in between.
async fn settled<T: IntoResponse + Send + 'static>(
    shared: Arc<Shared>,
    patience: Duration,
    mut work: impl FnMut(&Session) -> Answer<T> + Send + 'static,
) -> Response {
    let (deadline, mut version) = (Instant::now() + patience, shared.session.version.subscribe());
    loop {
        let shared = Arc::clone(&shared);
        let Ok((answer, returned)) = tokio::task::spawn_blocking(move || (work(&shared.session), work)).await else {
            return StatusCode::INTERNAL_SERVER_ERROR.into_response();
        };
        if !answer.is_pending || Instant::now() > deadline || timeout_at(deadline, version.changed()).await.is_err() {
            return answer.content.into_response();
        }
        work = returned;
    }
}

/// A foreign Host is DNS rebinding, and a foreign Origin is another site's script.
async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let is_own = |value: &HeaderValue, scheme: &str| {
        ["127.0.0.1", "localhost"].iter().any(|host| *value == format!("{scheme}{host}:{}", shared.port))
    };
    let headers = request.headers();
    if !headers.get(header::HOST).is_some_and(|host| is_own(host, ""))
        || !headers.get(header::ORIGIN).is_none_or(|origin| is_own(origin, "http://"))
    {
        return (StatusCode::FORBIDDEN, "This preview answers only its own pages.\n").into_response();
    }
    let mut response = next.run(request).await;
    let policies = [
        ("cache-control", "no-store"),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-frame-options", "SAMEORIGIN"),
        ("x-content-type-options", "nosniff"),
    ];
    for (name, value) in policies {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn file(path: &str, bytes: Vec<u8>) -> Response {
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let charset = if kind.type_() == "text" { "; charset=utf-8" } else { "" };
    ([(header::CONTENT_TYPE, format!("{kind}{charset}"))], bytes).into_response()
}

async fn site(State(shared): State<Arc<Shared>>, uri: Uri, headers: HeaderMap) -> Response {
    let path = composed(&percent_encoding::percent_decode_str(uri.path().trim_start_matches('/')).decode_utf8_lossy());
    let path = if path.is_empty() { "index.html".to_owned() } else { path };
    let is_update = headers.contains_key("ders-update");
    if path.ends_with(".html") {
        locked(&shared.on_view).clone_from(&path);
        if !is_update {
            shared.session.background.retry_failures();
        }
        // Browsers send this on a reload, and not when a link is followed.
        if !is_update && headers.contains_key(header::CACHE_CONTROL) {
            let shared = Arc::clone(&shared);
            shared.session.background.forget_undeclared();
            let _ = tokio::task::spawn_blocking(move || shared.session.changed()).await;
        }
    }
    let work = move |session: &Session| {
        let Answer { content, is_pending } = session.get(&path, is_update);
        Answer {
            content: content.map(|bytes| file(&path, bytes)).ok_or((StatusCode::NOT_FOUND, "Not found.\n")),
            is_pending,
        }
    };
    settled(shared, if is_update { UPDATING } else { OPENING }, work).await
}

/// Starts with the current version, so that a page also learns what it missed while it was not listening.
async fn events(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let event = |version: u64| Ok::<_, Infallible>(Event::default().data(version.to_string()));
    Sse::new(WatchStream::new(shared.session.version.subscribe()).map(event))
}

async fn act(State(shared): State<Arc<Shared>>, Json(mut request): Json<action::Request>) -> Response {
    let work = move |session: &Session| {
        let Answer { content, is_pending } = request.carry_out(session);
        let version = content.map(|()| session.version.borrow().to_string());
        Answer {
            content: version.map_err(|error| (StatusCode::UNPROCESSABLE_ENTITY, panel::in_words(&error))),
            is_pending,
        }
    };
    settled(shared, SAVING, work).await
}
