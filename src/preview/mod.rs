//! `ders serve`: the site from memory, with a parameter panel.
//!
//! Nothing tracks what depends on what. A change only tells the open pages to ask again; a request builds its lesson
//! afresh, and the runner's memory keeps that from running any model whose inputs are the same.

mod panel;
mod server;
mod session;
mod watch;

pub(crate) use self::server::Server;
pub(crate) use self::session::Session;
