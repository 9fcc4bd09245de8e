//! Turning a failed check, or a panic in the learner's code, into a message.

use std::any::Any;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::path::Path;
use std::sync::{Mutex, Once};
use std::thread;

use super::lock;

/// The message and place of the running check's latest panic.
static LAST_PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

struct Failure(String);

#[doc(hidden)]
pub fn fail_with(message: String) -> ! {
    // Unlike `panic!`, this skips the panic hook, and so prints no backtrace.
    panic::resume_unwind(Box::new(Failure(message)))
}

/// Calls the learner's code. If that panics, the check fails, and adds `note` to the panic's
/// message. The note says what the input was.
pub fn if_it_panics<T>(note: impl Display, call: impl FnOnce() -> T) -> T {
    explain_panic(|_| note.to_string(), call)
}

/// As [`if_it_panics`], but the note is made from the panic's own message. So it can name a cause
/// only if that message supports it, as "index out of bounds" does.
pub fn explain_panic<T>(note: impl FnOnce(&str) -> String, call: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let (message, _) = lock(&LAST_PANIC).clone().unwrap_or_default();
        fail_with(describe(payload, &format!("\n{}", note(&message))))
    })
}

pub fn describe(payload: Box<dyn Any + Send>, note: &str) -> String {
    if let Ok(failure) = payload.downcast::<Failure>() {
        return failure.0;
    }
    let (message, place) = lock(&LAST_PANIC).take().unwrap_or_default();
    if message.starts_with("not yet implemented") {
        format!(
            "There is a todo!() at {place}.\nReplace it with your code: the TODO above it says what to write."
        )
    } else {
        format!(
            "The code panicked{}{place}:\n  {message}{}",
            if place.is_empty() { "" } else { " at " },
            note.trim_end()
        )
    }
}

/// Forgets a panic that was expected.
pub fn forget() {
    lock(&LAST_PANIC).take();
}

/// Keeps panics in checks and in their workers for [`describe`], in place of printing them.
/// The learner's own tests panic as usual.
pub fn record() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info: &PanicHookInfo| {
            if thread::current().name().is_some_and(|name| !name.starts_with("checks::")) {
                return usual(info);
            }
            // A place in the standard library or in another crate would only mislead.
            // Not `is_absolute`: on Windows that is false for the library's `/rustc/…`.
            let place = info.location().filter(|at| !Path::new(at.file()).has_root());
            let place = place.map(|at| format!("{}:{}", at.file(), at.line()));
            let message = info.payload_as_str().unwrap_or("(no message)").to_owned();
            *lock(&LAST_PANIC) = Some((message, place.unwrap_or_default()));
        }));
    });
}
