//! `docs/tools.md` and the browser's copy of the table are made from the table. Run the tests with `UPDATE_DOCS=1`
//! to write them again.

use leeway_tools::table;
use serde_json::{Value, json};
use std::fmt::Write;

const HEAD: &str = "# Tool reference

This page is generated from the tool table. [Connecting an agent](agents.md) has the conventions, and
the arguments that every edit also takes. Arguments in bold are required.
";

fn kind(schema: &Value) -> String {
    let either = |options: &Vec<Value>, each: &dyn Fn(&Value) -> String| {
        options.iter().map(each).collect::<Vec<_>>().join(", ")
    };
    match (schema["enum"].as_array(), schema["anyOf"].as_array(), schema["type"].as_str()) {
        (Some(words), ..) => either(words, &|word| format!("`{}`", word.as_str().unwrap())),
        (_, Some(options), _) => either(options, &kind).replace(", ", " or "),
        (.., Some("array")) if schema["maxItems"] == 2 => "pair".to_owned(),
        (.., Some("array")) => format!("list of {}s", kind(&schema["items"])),
        (.., plain) => plain.unwrap().to_owned(),
    }
}

#[test]
fn the_reference_matches_the_table() {
    let mut page = HEAD.to_owned();
    for tool in table::for_agents() {
        let schema = tool.own_arguments();
        write!(page, "\n## `{}`\n\n{}\n", tool.name, tool.description).unwrap();
        for (index, (name, argument)) in schema["properties"].as_object().unwrap().iter().enumerate() {
            let bold =
                if schema["required"].as_array().is_some_and(|all| all.iter().any(|entry| entry == name)) {
                    "**"
                } else {
                    ""
                };
            let head = if index == 0 { "\n| Argument | Value | Meaning |\n|---|---|---|\n" } else { "" };
            writeln!(
                page,
                "{head}| {bold}`{name}`{bold} | {} | {} |",
                kind(argument),
                argument["description"].as_str().unwrap_or_default()
            )
            .unwrap();
        }
    }
    hold("docs/tools.md", &page);
}

#[test]
fn the_browsers_copy_matches_the_table() {
    let line = |tool: &leeway_tools::Tool| {
        let entry =
            json!({"description": tool.description, "traits": tool, "arguments": tool.own_arguments()});
        format!("{:?}:{entry}", tool.name)
    };
    let lines: Vec<_> = table::all().iter().map(line).collect();
    hold("studio/tools/src/table.json", &format!("{{\n{}\n}}\n", lines.join(",\n")));
}

fn hold(file: &str, text: &str) {
    let path = format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == text,
        "{file} is out of date: run the tests with UPDATE_DOCS=1"
    );
}
