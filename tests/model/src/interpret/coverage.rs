//! What has run, so that tests can tell whether their walks get anywhere.

use std::collections::BTreeSet;

use super::Line;
use crate::chart::StateId;

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub entered: BTreeSet<StateId>,
    /// The handlers that were tried: their trigger came, and no other line took it first.
    pub tried: BTreeSet<Line>,
    /// The handlers whose body ran, or that failed.
    pub handlers: BTreeSet<Line>,
    pub initials: BTreeSet<Line>,
    pub rules: BTreeSet<Rule>,
}

impl Coverage {
    pub(super) fn note(&mut self, rule: Rule, applies: bool) {
        self.rules.extend(applies.then_some(rule));
    }
}

macro_rules! rules {
    ($($rule:ident)*) => {
        /// A case in the language's rules that only some walks meet.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule { $($rule),* }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule),*];
        }
    };
}

rules! {
    PushSuspends PushRestartsActive PushUnwindsToSuspended PopWakes PopChoosesAnew PushInGoto
    PopInGoto StackOnRoot StackOfTwo NestedStackSuspended ParallelSuspended SuspendedChildExits
    SuspendedChildRecorded LateSuspend LateWake ClockStopsAtZero

    BestPicks RandomPicks InfiniteScoreSkipsRoll AllArmsOut ArmLeftOut ChoiceStays ChoiceHolds
    ChoiceWithArguments ChoiceWithDo InitialChooses

    CoolingBarsLine CoolingIsTraced RefusalIsTraced CoolingBarsInitial CoolingOnlyByLateness RestsAtCoolingTarget EnteredWhileCooling

    CountRunsOut CountBroken CountPassedOver

    BufferReplaced BufferedHandled BufferedStays BufferEmptiedByNewer BufferMissesTurn BufferExpires
    DeferredMeetsBuffer

    TimerFiresLate TimerStartedLate TimerRestarted TimerStopped DueTimerRead TimerSuspendedLate
    TimerWokenLate

    FailsOnEvent FailsInUpdatePass FailsInRound FailsOnTimer StartFails ForceFails StopFails
    FailsWhenOver TransitionOutlastsFailure FailureDropsArgument LaterErrorDropped SecondUncaught
    CatchStays CatchDeclines CatchMovesForHandler CaughtAboveInactiveState CatchChain
    CatchSkipsTakenLine CatchLineFails

    PendingInDelivery PendingInLateStep PendingAfterFailure

    ChangedEventKept ChangedEventUnhandled

    ParameterMoves LetMoves TokenMoves MoveOutlastsFailure

    RaisedEventLost BlockLosesTwoEvents RaisedEventNotDeferred SettlingCutShort
}
