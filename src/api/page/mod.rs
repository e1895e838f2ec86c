//! The viewer: one page, with its style and scripts inline, so that it needs no route but `/`.

use axum::body::Bytes;
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::limits::Limits;

const STYLE: &str = include_str!("style.css");

/// The scripts are joined into one, so each may use the names of those before it.
const SCRIPT: &str = concat!(
    include_str!("elements.js"),
    include_str!("numbers.js"),
    include_str!("view.js"),
    include_str!("layout.js"),
    include_str!("board.js"),
    include_str!("captions.js"),
    include_str!("answers.js"),
    include_str!("service.js"),
    include_str!("commands.js"),
    include_str!("player.js"),
    include_str!("address.js"),
    include_str!("display.js"),
    include_str!("actions.js"),
    include_str!("fields.js"),
    include_str!("slider.js"),
    include_str!("controls.js"),
);

/// The page of one service. It is put together once, and all responses share its bytes.
pub(super) struct Page {
    html: Bytes,
    /// The Content-Security-Policy, which lets no style or script run but the page's own.
    policy: String,
}

impl Page {
    /// The page is given the limits, so that it neither offers nor asks for what would be refused.
    pub(super) fn new(limits: &Limits) -> Page {
        let style = format!("<style>{STYLE}</style>");
        let script = format!("<script type=\"module\">{SCRIPT}</script>");
        let html = include_str!("index.html")
            .replace("{max_disks}", &limits.max_disks.to_string())
            .replace("{max_moves}", &limits.max_moves.to_string())
            .replace("<!-- style -->", &style)
            .replace("<!-- script -->", &script);

        let policy = format!(
            "default-src 'none'; style-src {}; script-src {}; \
             connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'",
            hash_source(STYLE),
            hash_source(SCRIPT),
        );

        Page {
            html: html.into(),
            policy,
        }
    }

    pub(super) fn response(&self) -> Response {
        let headers = [(header::CONTENT_SECURITY_POLICY, self.policy.as_str())];
        (headers, Html(self.html.clone())).into_response()
    }
}

/// How a policy names an inline style or script that it allows.
fn hash_source(text: &str) -> String {
    let hash = BASE64_STANDARD.encode(Sha256::digest(text));
    format!("'sha256-{hash}'")
}
