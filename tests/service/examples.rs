//! Runs the `console` examples of the README and the docs in a shell, against a server.

use std::process::Command;

use crate::server::Server;

const PAGES: [&str; 3] = [
    include_str!("../../README.md"),
    include_str!("../../docs/api.md"),
    include_str!("../../docs/checking.md"),
];

#[test]
fn each_command_prints_what_the_docs_show() {
    let server = Server::start(&[]);

    for page in PAGES {
        let examples = examples(page);
        assert!(examples.len() >= 2);

        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap();
            let command = command.replace("localhost:8080", &server.address.to_string());
            assert_eq!(output(&command), format!("{shown}\n"), "{command}");
        }
    }
}

/// Each is a command's line, without its `$`, and then what it prints.
fn examples(page: &str) -> Vec<&str> {
    let mut examples = Vec::new();
    for rest in page.split("```console").skip(1) {
        let (block, _) = rest.split_once("\n```").unwrap();
        examples.extend(block.split("\n$ ").skip(1));
    }
    examples
}

fn output(command: &str) -> String {
    const COMMAND_NOT_FOUND: i32 = 127;

    let output = Command::new("sh")
        .args(["-c", command])
        .env("no_proxy", "*")
        .output()
        .unwrap();
    assert_ne!(
        output.status.code(),
        Some(COMMAND_NOT_FOUND),
        "the examples need curl: {command}"
    );

    // Headers end in CRLF, which the docs do not show.
    String::from_utf8(output.stdout).unwrap().replace('\r', "")
}
