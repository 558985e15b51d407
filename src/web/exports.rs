//! What the WebAssembly module exports. `instance.js` is the other side.

// A fixed name for a function counts as unsafe. No pointer is read here.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::sync::OnceLock;

use super::Engine;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new());
    /// The call, and then its reply.
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// A panic ends in a trap, which carries no message.
static PANIC: OnceLock<String> = OnceLock::new();

/// Where to write a call of this length.
#[unsafe(no_mangle)]
extern "C" fn puz_reserve(length: usize) -> *mut u8 {
    std::panic::set_hook(Box::new(|panic| drop(PANIC.set(panic.to_string()))));
    BYTES.set(vec![0; length]);
    BYTES.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// Answers the call, and gives the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn puz_answer() -> usize {
    BYTES.set(
        ENGINE.with_borrow_mut(|engine| engine.answer(&BYTES.take())).to_string().into_bytes(),
    );
    BYTES.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn puz_reply() -> *const u8 {
    BYTES.with_borrow(|bytes| bytes.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn puz_panic() -> *const u8 {
    PANIC.get().map_or("", String::as_str).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn puz_panic_length() -> usize {
    PANIC.get().map_or(0, String::len)
}
