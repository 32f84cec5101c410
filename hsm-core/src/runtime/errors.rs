//! The errors of one call.

use super::Reply;

pub struct Errors<S, E> {
    /// The first that has yet to be offered to `catch` lines, and the state whose code failed.
    pending: Option<(S, E)>,
    uncaught: Option<E>,
    /// A block has failed, and that has not been traced.
    is_untraced: bool,
    /// The number of the state whose handler has just run.
    handler: usize,
    /// What the transitions of `catch` lines have done to the parallel states above that one.
    caught: Reply,
}

impl<S, E> Errors<S, E> {
    #[inline(always)]
    pub const fn none() -> Self {
        Self {
            pending: None,
            uncaught: None,
            is_untraced: false,
            handler: 0,
            caught: Reply::UNHANDLED,
        }
    }

    /// Takes what some code of the state has ended with.
    #[inline(always)]
    pub fn note<T>(&mut self, state: S, result: Result<T, E>) -> Option<T> {
        let error = match result {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        self.pending.get_or_insert((state, error));
        self.is_untraced = true;
        None
    }

    #[inline(always)]
    pub fn take_untraced(&mut self) -> bool {
        core::mem::take(&mut self.is_untraced)
    }

    #[inline(always)]
    pub fn any_pending(&self) -> bool {
        self.pending.is_some()
    }

    #[inline(always)]
    pub fn take_pending(&mut self) -> Option<(S, E)> {
        self.pending.take()
    }

    /// Comes before the errors of a handler in that state are offered.
    #[inline(always)]
    pub fn answer_for(&mut self, handler: usize) {
        (self.handler, self.caught) = (handler, Reply::UNHANDLED);
    }

    /// Notes a transition of a `catch` line, which exits states numbered from `first` to `last`.
    #[inline(always)]
    pub fn note_transition(&mut self, first: usize, last: usize, parallels_kept: u8) {
        let is_near = (first..=last).contains(&self.handler);
        let reply =
            if is_near { Reply::transitioned(parallels_kept) } else { Reply::MOVED_ELSEWHERE };
        self.caught = self.caught.with_catch(reply);
    }

    /// All those transitions, as the handler's own.
    #[inline(always)]
    pub fn caught(&self) -> Reply {
        self.caught
    }

    #[inline(always)]
    pub fn give_up(&mut self, error: E) {
        self.uncaught.get_or_insert(error);
    }

    #[inline(always)]
    pub fn give_up_pending(&mut self) {
        if let Some((_, error)) = self.pending.take() {
            self.give_up(error);
        }
    }

    /// What the call returns.
    #[inline(always)]
    pub fn finish<T>(&mut self, value: T) -> Result<T, E> {
        self.give_up_pending();
        self.uncaught.take().map_or(Ok(value), Err)
    }
}

/// What a bare `return` gives, so that it fits both a block that can fail and a closure inside it.
#[diagnostic::on_unimplemented(
    message = "`return;` in a function that returns `{Self}`",
    label = "needs a value"
)]
pub trait Finished {
    fn finished() -> Self;
}

impl Finished for () {
    #[inline(always)]
    fn finished() {}
}

impl<E> Finished for Result<(), E> {
    #[inline(always)]
    fn finished() -> Self {
        Ok(())
    }
}

/// Tells an async block what its `?`s convert to.
#[inline(always)]
pub fn fallible<E, F: Future<Output = Result<(), E>>>(block: F) -> F {
    block
}
