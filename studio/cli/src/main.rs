//! The `leeway` command.

mod call;
mod check;
mod convert;
mod key;
mod mcp;
mod plan_file;
mod serve;

use clap::{Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;

/// A floor-plan studio that measures whether a home works for a wheelchair.
#[derive(Parser)]
#[command(name = "leeway", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the studio and the sample shop and, with --data, shared plans and MCP
    Serve(serve::Serve),
    /// Make, list and revoke the keys of a server's agents
    Key(key::Keys),
    /// Be an MCP server on standard input and output
    Mcp {
        /// The plan to start from and to save each edit to; without it, a blank plan that is not kept
        plan: Option<PathBuf>,
    },
    /// Read tool calls, a line of {"tool": …, "args": …} each, and print a line of result for each
    Call {
        /// Approve destructive calls
        #[arg(long)]
        yes: bool,
        /// The plan to start from and to save each edit to; without it, a blank plan that is not kept
        plan: Option<PathBuf>,
    },
    /// Print a plan's findings, and exit with 1 if it fails
    Check {
        /// Print the result of check_plan as JSON
        #[arg(long)]
        json: bool,
        /// The standard to check against
        #[arg(long)]
        pack: Option<String>,
        #[command(flatten)]
        source: convert::Source,
    },
    /// Convert a plan to a drawing, a model, a schedule, a link or the assessment report
    Export {
        #[command(flatten)]
        source: convert::Source,
        #[command(flatten)]
        target: convert::Target,
    },
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Serve(options) => serve::run(options),
        Command::Key(keys) => key::run(keys),
        Command::Mcp { plan } => mcp::run(plan),
        Command::Call { yes, plan } => call::run(yes, plan),
        Command::Check { json, pack, source } => check::run(&source, pack, json),
        Command::Export { source, target } => convert::run(&source, target),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("leeway: {error:#}");
        ExitCode::from(2)
    })
}
