//! `leeway key`.

use crate::convert::word;
use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use leeway_plan::words;
use leeway_server::Store;
use leeway_server::credentials::{Role, Terms};
use leeway_tools::Grant;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub struct Keys {
    /// The server's folder; it may be running
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make a key for an agent, and print it this once
    Create {
        /// What the log calls it
        name: String,
        /// read, edit, or full (destructive tools too)
        #[arg(long, default_value = "read", value_parser = word::<Grant>)]
        access: Grant,
        /// Limit it to this plan, by id or name; give it again for more
        #[arg(long)]
        plan: Option<Vec<String>>,
        /// 30, 90 or 365
        #[arg(long, default_value_t = 30)]
        days: u32,
    },
    /// List the keys and the links
    List,
    /// Stop a key or a link from working, at once
    Revoke {
        /// Its id or name
        key: String,
    },
    /// Print a new sign-in link for the owner, and sign out of the old one everywhere
    Owner {
        /// Where people reach the studio
        #[arg(long, default_value = "http://localhost:8080", value_parser = crate::serve::origin)]
        url: String,
    },
}

pub fn run(Keys { data, command }: Keys) -> Result<ExitCode> {
    let store = Store::open(&data.context("give the server's folder with --data")?, false)?;
    match command {
        Command::Create { name, access, plan, days } => {
            let (id, secret) =
                store.issue(Terms { role: Role::Key, name, grant: access, plans: plan }, days)?;
            eprintln!("Made the key {id}, for {days} days. It is not shown again.");
            println!("{secret}");
        }
        Command::List => {
            let day = |time: Option<i64>| time.map_or("never".to_owned(), |time| words::instant(time as u64));
            for each in store.credentials()? {
                let (Terms { role, name, grant, plans }, ends) =
                    (&each.terms, if each.has_expired() { "expired" } else { "expires" });
                let plans = plans.as_ref().map_or("all plans".to_owned(), |plans| plans.join(","));
                println!(
                    "{}  {:<4}  {}  {plans}  {ends} {}  last used {}  {name}",
                    each.id,
                    words::word(role),
                    words::word(grant),
                    day(each.expires),
                    day(each.last_used)
                );
            }
        }
        Command::Revoke { key } => store.revoke(&key)?,
        Command::Owner { url } => println!("{url}{}", store.new_sign_in()?),
    }
    Ok(ExitCode::SUCCESS)
}
