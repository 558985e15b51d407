//! What an editor shows and offers, as plain data and byte offsets. Knows no protocol.
//!
//! Values and answers come only through the queries of `Analysis`, which honour `assist`.

mod actions;
mod card;
mod cursor;
mod hover;
mod standing;

pub use actions::{Action, ActionKind, actions};
pub use card::Markup;
pub use cursor::is_pending_at;
pub use hover::hover;
