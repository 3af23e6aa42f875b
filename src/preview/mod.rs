//! `ders serve`: the site from memory, with a parameter panel.
//!
//! Nothing tracks what depends on what. A change tells the open pages to ask again, and each one's lesson is built
//! afresh. Runs go on in the background: until they end, the answer is the last good page, marked as computing.

mod action;
mod edits;
mod page;
mod panel;
mod rewrite;
mod server;
mod session;
mod titles;
mod typed;
mod watch;

pub(crate) use self::server::Server;
pub(crate) use self::session::Session;
