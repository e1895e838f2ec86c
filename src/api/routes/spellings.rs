//! The stray slashes that a path may have: one at its end, or a second one at its start, which a
//! proxy leaves when it strips a prefix.
//!
//! Each spelling is a route of its own. Rewriting the path would have to happen before routing,
//! which a router that is nested in a caller's service cannot do.

/// The paths that lead to the route with this template.
pub(crate) fn of(template: &str) -> Vec<String> {
    if template == "/" {
        return vec!["/".to_owned(), "//".to_owned()];
    }
    vec![
        template.to_owned(),
        format!("{template}/"),
        format!("/{template}"),
        format!("/{template}/"),
    ]
}

/// The template that has this spelling.
pub(crate) fn template_of(spelling: &str) -> &str {
    let spelling = match spelling.strip_prefix('/') {
        Some(rest) if rest.starts_with('/') => rest,
        _ => spelling,
    };
    match spelling.strip_suffix('/') {
        Some(rest) if !rest.is_empty() => rest,
        _ => spelling,
    }
}
