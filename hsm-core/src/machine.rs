use crate::runtime::Forecast;
use crate::{Active, Chart, ForceError, Outcome, Path, StateId, Time};

/// Inspects any machine. Each method is the machine's own method of that name.
///
/// Only `hsm!` implements this trait, [`Drive`] and [`Handle`]; they may gain items.
///
/// ```
/// use hsm::{Handle, Machine, hsm};
///
/// fn feed<M: Handle<Cx, E>, Cx, E>(machine: &mut M, cx: &mut Cx, events: &[E]) -> String {
///     for event in events {
///         machine.handle(cx, event);
///     }
///     machine.path().to_string()
/// }
///
/// hsm! {
///     machine Lamp {
///         event bool;
///         initial Off;
///         state Off { on true => On; }
///         state On { on false => Off; }
///     }
/// }
///
/// assert_eq!(feed(&mut Lamp::new(), &mut (), &[true]), "Lamp > On");
/// ```
pub trait Machine {
    /// The enum of all its states.
    type State: StateId;

    /// The type that its `time` setting names.
    type Time: Time;

    /// Its states and lines, for diagrams and tools.
    const CHART: &'static Chart;

    /// Whether `state` is active.
    fn is_in(&self, state: Self::State) -> bool;

    /// Whether it has entered a `final` child of its root.
    fn is_done(&self) -> bool;

    /// Whether it has started, and is neither stopped nor over.
    fn is_running(&self) -> bool;

    /// The first active leaf.
    fn leaf(&self) -> Option<Self::State>;

    /// All active states, root first, in written order.
    fn active(&self) -> Active<Self::State>;

    /// The active states, for display.
    fn path(&self) -> Path<Self::State>;

    /// The time until the next timer falls due; `None` if none ever will.
    fn next_timer(&self) -> Option<Self::Time>;

    /// `[u64; N]`, with a mask for each value of `__position`.
    #[doc(hidden)]
    type __Masks: AsMut<[u64]>;

    #[doc(hidden)]
    const __NO_MASKS: Self::__Masks;

    /// A number for the first active leaf, or for the reason why there is none.
    #[doc(hidden)]
    fn __position(&self) -> usize;
}

/// Drives any machine whose context is `Cx`. A machine without a `context` takes `()`.
pub trait Drive<Cx: ?Sized>: Machine {
    /// Enters the root, unless the machine is running or over.
    fn start(&mut self, cx: &mut Cx);

    /// Lets `dt` pass, and returns whether any transition was taken.
    fn update(&mut self, cx: &mut Cx, dt: Self::Time) -> bool;

    /// Makes a transition to `state`.
    ///
    /// # Errors
    ///
    /// See [`ForceError`].
    fn force(&mut self, cx: &mut Cx, state: Self::State) -> Result<(), ForceError>;

    /// Exits every state, and forgets history and waiting events.
    fn stop(&mut self, cx: &mut Cx);

    /// How many ways `update` can go that the position alone decides.
    #[doc(hidden)]
    const __FRAMES: usize = 0;

    /// The frame for a position; `__FRAMES` if only `update` itself will do.
    #[doc(hidden)]
    fn __frame_of(_position: usize) -> usize {
        Self::__FRAMES
    }

    /// `update`, for a machine whose position leads to `FRAME`.
    #[doc(hidden)]
    fn __run_frame<const FRAME: usize>(&mut self, cx: &mut Cx, dt: Self::Time) -> bool {
        self.update(cx, dt)
    }
}

/// Gives events to any machine whose context is `Cx` and whose event type is `Event`.
pub trait Handle<Cx: ?Sized, Event: ?Sized>: Drive<Cx> {
    /// Delivers `event`, and returns what became of it.
    fn handle(&mut self, cx: &mut Cx, event: &Event) -> Outcome;

    /// `handle`, to be inlined however many calls there are. Returns `false` for `Full`.
    #[doc(hidden)]
    #[inline(always)]
    fn __consume(&mut self, cx: &mut Cx, event: &Event) -> bool {
        !matches!(self.handle(cx, event), Outcome::Full)
    }

    /// `None` if the chart is too large, or too few of its steps are without code.
    #[doc(hidden)]
    #[inline(always)]
    fn __forecast() -> Option<Forecast> {
        None
    }

    /// The event's column in the forecast.
    #[doc(hidden)]
    fn __column(_event: &Event) -> usize {
        0
    }

    /// Catches up with steps that have no code. The position is that of a leaf.
    #[doc(hidden)]
    fn __set_position(&mut self, _position: usize) {}
}
