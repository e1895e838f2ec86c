//! The viewer: one page, with its style and scripts inline, so that it needs no route but `/`.

use std::sync::LazyLock;

use axum::http::header;
use axum::response::{Html, IntoResponse};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

const STYLE: &str = include_str!("style.css");
/// The scripts share one scope. Each uses only those before it.
const SCRIPT: &str = concat!(
    include_str!("elements.js"),
    include_str!("numbers.js"),
    include_str!("view.js"),
    include_str!("board.js"),
    include_str!("captions.js"),
    include_str!("service.js"),
    include_str!("commands.js"),
    include_str!("player.js"),
    include_str!("address.js"),
    include_str!("display.js"),
    include_str!("controls.js"),
);

static HTML: LazyLock<String> = LazyLock::new(|| {
    include_str!("index.html")
        .replace("<!-- style -->", &format!("<style>{STYLE}</style>"))
        .replace(
            "<!-- script -->",
            &format!("<script type=\"module\">{SCRIPT}</script>"),
        )
});

static POLICY: LazyLock<String> = LazyLock::new(|| {
    let [style, script] = [STYLE, SCRIPT].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; \
         connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
    )
});

pub(super) fn response() -> impl IntoResponse {
    (
        [(header::CONTENT_SECURITY_POLICY, POLICY.as_str())],
        Html(HTML.as_str()),
    )
}
