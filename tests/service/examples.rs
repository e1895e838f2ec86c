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
        let blocks = page
            .split("```console")
            .skip(1)
            .map(|rest| rest.split_once("\n```").unwrap().0);
        let examples: Vec<&str> = blocks
            .flat_map(|block| block.split("\n$ ").skip(1))
            .collect();
        assert!(examples.len() >= 2);
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap();
            let command = command.replace("localhost:8080", &server.address.to_string());
            let output = Command::new("sh")
                .args(["-c", &command])
                .env("no_proxy", "*")
                .output()
                .unwrap();
            assert_ne!(
                output.status.code(),
                Some(127),
                "the examples need curl: {command}"
            );
            assert_eq!(
                String::from_utf8(output.stdout).unwrap().replace('\r', ""),
                format!("{shown}\n"),
                "{command}"
            );
        }
    }
}
