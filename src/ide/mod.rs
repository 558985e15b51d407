//! What an editor shows and offers, as plain data and byte offsets. Knows no protocol.
//!
//! Values and answers come only through the queries of `Analysis`, which honour `assist`.

mod actions;
mod bindings;
mod card;
mod colours;
mod command;
mod completion;
mod cursor;
mod folding;
mod hover;
mod inlay;
mod lead_up;
mod lenses;
mod mentions;
mod progress;
mod rename;
mod selection;
mod session;
mod signature;
mod symbols;

pub use actions::{Action, actions, add_step};
pub use card::{Markup, message};
pub use colours::{Colour, colours};
pub use command::{Help, Reply, UserCommand};
pub use completion::{Completion, CompletionKind, completions};
pub use cursor::is_pending_at;
pub use folding::folds;
pub use hover::hover;
pub use inlay::{Hint, inlay_hints};
pub use lenses::{Lens, LensKind, lenses};
pub use mentions::mentions;
pub use rename::rename;
pub use selection::selections;
pub use session::{PendingJobs, Priority, Session, Snapshot, TakenJob};
pub use signature::{SignatureHelp, signature_help};
pub use symbols::{Symbol, SymbolKind, symbols};
#[cfg(feature = "web")]
pub use {actions::fixes::within as fixes, cursor::statements_within};
