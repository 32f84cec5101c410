// Imported from awkward.json (XState 4).

/// What [`LoopMachineMachine`] reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `event`
    Event2,
    /// `Self`
    Self2,
    /// `Go`
    Go,
    /// `GO`
    Go2,
    /// `go`
    Go3,
    /// `🚀`
    Rocket,
    /// `?`
    Event3,
    /// `a`
    A,
    /// ```text
    /// a\u{2066}b
    /// ```
    Ab,
}

/// What [`LoopMachineMachine`] does and asks. Implement it for your data.
///
/// In the file, that data starts as:
///
/// `````text
/// ```` [Missing] <b> https://example.com
/// `````
pub trait Actions {
    /// `fn`
    fn action_fn(&mut self);

    /// `into`
    fn action_into(&mut self);

    /// `drop`
    fn action_drop(&mut self);

    /// `gen`
    fn action_gen(&mut self);

    /// `_`
    fn action(&mut self);

    /// `2 + 2`
    fn action_2_2(&mut self);

    /// ```text
    /// a
    /// b
    /// ```
    fn a_b(&mut self);

    /// ```text
    /// `
    /// ```
    fn action_2(&mut self);

    /// `Fn`
    fn action_fn_2(&mut self);

    /// `!ready`
    fn not_ready(&self) -> bool;

    /// `ready`
    fn ready(&self) -> bool;

    /// `clone`
    fn guard_clone(&self) -> bool;
}

hsm::hsm! {
    /// ````text
    /// Two fences:
    /// ```
    /// panic!()
    /// ```
    ///
    /// ~~~rust
    /// panic!()
    /// ~~~
    ///
    ///     panic!()
    /// */ fn main() { \u{202e}
    /// ````
    pub machine LoopMachineMachine<Cx: Actions> {
        context cx: Cx;
        event Event;
        time u64; // milliseconds
        tag AllTag, SelfTag;
        initial SelfState;

        /// `self`
        ///
        /// ```text
        /// panic!()
        /// ```
        state SelfState {
            on Event2 => All;
            on Self2 => State1st;
            always => All2;
        }

        state All {
            on Go => Go;
            on Go2 => Go2;
            on Go3 => Zhdat;
            on Rocket => DaiJi;
        }

        /// `a l l`
        state All2 {
            enter {
                cx.action_fn();
                cx.action_into();
                cx.action_drop();
                cx.action_gen();
                cx.action();
                cx.action_2_2();
                cx.a_b();
                cx.action_2();
                cx.action_fn_2();
            }
            on Event3 => All;
        }

        /// ```text
        /// - item
        ///
        ///       panic!()
        /// ```
        state State1st {
            on A if cx.not_ready() => Option;
        }

        state Go {
            on A if cx.ready() && cx.guard_clone() => LoopMachine;
        }

        /// `Go`
        ///
        /// ```text
        /// See [this] and <that>.
        /// ```
        state Go2;

        /// `ждать`
        state Zhdat {
            // Warning, line 14: `a\r\nb` names no state, and is left out.
            on Ab => {}
        }

        /// `待机`
        state DaiJi;

        state LoopMachine;

        parallel Option {
            state Crate {
                initial CrateSome;

                state CrateSome;
            }

            state Copy {
                initial CopySome;

                state CopySome;
            }

            state State {
                initial Tag;

                state Tag;
            }

            state Cx {
                initial Event;

                state Event;
            }
        }
    }
}
