// Imported from old_fetch.json (XState 4).

/// What [`Fetch`] reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `FETCH`
    Fetch,
    /// `PROGRESS`
    Progress,
    /// `xstate.done.actor.request`
    DownloadDone,
}

/// What [`Fetch`] does and asks. Implement it for your data.
pub trait Actions {
    /// `showSpinner`
    fn show_spinner(&mut self);

    /// `xstate.assign`
    ///
    /// `{"assignment":{"spinner":false}}`
    fn assign(&mut self);

    /// `start the activity poll`
    fn start_poll(&mut self);

    /// `stop the activity poll`
    fn stop_poll(&mut self);

    /// `start the actor download`
    fn start_download(&mut self);

    /// `stop the actor download`
    fn stop_download(&mut self);

    /// `showProgress`
    fn show_progress(&mut self);

    /// `isValid`
    fn is_valid(&self) -> bool;
}

hsm::hsm! {
    pub machine Fetch<Cx: Actions> {
        context cx: Cx;
        event Event;
        time u64; // milliseconds
        initial Idle;

        state Idle {
            on Fetch if is_in!(Idle) => Loading;
        }

        // Warning, line 12: `invoke` of `download` runs no actor: start and stop the work in this
        // state's methods, and pass its result to `handle`.
        state Loading {
            enter {
                cx.show_spinner();
                cx.start_poll();
                cx.start_download();
            }
            exit {
                cx.assign();
                cx.stop_poll();
                cx.stop_download();
            }
            on Fetch => Loading;
            on Progress => { cx.show_progress(); }
            on DownloadDone => Checking;
        }

        state Checking {
            always if cx.is_valid() => Loaded;
            always => Loading;
        }

        // Warning, line 22: the key `data` is not imported.
        final Loaded;
    }
}
