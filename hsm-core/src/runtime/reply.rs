use crate::Outcome;

/// A line's answer to the search that tried it.
#[derive(Clone, Copy)]
pub struct Reply {
    pub outcome: Outcome,
    /// How many parallel states stayed active at or above the transition's LCA. The search needs
    /// telling, since a parallel state that was left and entered again looks unchanged.
    parallels_kept: u8,
}

impl Reply {
    /// The `outcome` of a transition, as a number.
    pub const MOVED: usize = Outcome::Transitioned as usize;
    pub const UNHANDLED: Self = Self::staying(Outcome::Unhandled);
    pub const HANDLED: Self = Self::staying(Outcome::Handled);
    /// The line has taken its trigger, but does not hold.
    pub const FAILED: Self = Self { outcome: Outcome::Handled, parallels_kept: u8::MAX - 1 };
    /// A `catch` line has made a transition in another region than that of the line which failed.
    pub const MOVED_ELSEWHERE: Self = Self::transitioned(u8::MAX - 2);
    /// These two stand for `UNHANDLED` until the line has traced them.
    pub const REFUSED: Self = Self { outcome: Outcome::Unhandled, parallels_kept: u8::MAX - 1 };
    pub const COOLING: Self = Self { outcome: Outcome::Unhandled, parallels_kept: u8::MAX - 2 };
    pub const DEFERRED: Self = Self::staying(Outcome::Deferred);

    #[inline(always)]
    pub const fn staying(outcome: Outcome) -> Self {
        Self { outcome, parallels_kept: u8::MAX }
    }

    #[inline(always)]
    pub const fn transitioned(parallels_kept: u8) -> Self {
        Self { outcome: Outcome::Transitioned, parallels_kept }
    }

    #[inline(always)]
    pub const fn is_taken(self) -> bool {
        !matches!(self.outcome, Outcome::Unhandled)
    }

    #[inline(always)]
    pub const fn is_refusal(self) -> bool {
        !self.is_taken() && self.parallels_kept != u8::MAX
    }

    #[inline(always)]
    pub(crate) const fn is_cooling(self) -> bool {
        self.parallels_kept == Self::COOLING.parallels_kept
    }

    #[inline(always)]
    pub const fn moved(self) -> bool {
        matches!(self.outcome, Outcome::Transitioned)
    }

    #[inline(always)]
    pub const fn holds(self) -> bool {
        self.is_taken() && self.parallels_kept == u8::MAX
    }

    /// A transition of a `catch` line counts as that of the line which failed.
    #[inline(always)]
    pub const fn with_catch(self, catch: Self) -> Self {
        if catch.moved() && catch.parallels_kept < self.parallels_kept { catch } else { self }
    }

    /// Whether the parallel state that is the `nesting`th from the root was exited.
    #[inline(always)]
    pub const fn exited(self, nesting: u8) -> bool {
        self.parallels_kept < nesting
    }

    /// The answer of two regions together, `later` being asked after `self`.
    #[inline(always)]
    pub const fn and(self, later: Self) -> Self {
        let earlier_wins = (self.outcome as u8) < (later.outcome as u8);
        let outcome = if earlier_wins { self.outcome } else { later.outcome };
        // Had `self` exited any enclosing parallel state, no later region would have been asked.
        Self { outcome, parallels_kept: later.parallels_kept }
    }
}
