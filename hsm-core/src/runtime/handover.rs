/// Takes a field from its state's exit to the next state's entry, if the transition moves it.
pub struct Handover<T> {
    is_wanted: bool,
    value: Option<T>,
}

impl<T> Handover<T> {
    #[inline(always)]
    pub const fn unwanted() -> Self {
        Self { is_wanted: false, value: None }
    }

    #[inline(always)]
    pub fn want(&mut self) {
        self.is_wanted = true;
    }

    /// Drops the value unless it is wanted.
    #[inline(always)]
    pub fn offer(&mut self, value: T) {
        if self.is_wanted {
            self.value = Some(value);
        }
    }

    /// The transition is sure to have exited the owner.
    #[inline(always)]
    pub fn take(&mut self) -> T {
        match self.value.take() {
            Some(value) => value,
            None => super::impossible(),
        }
    }
}
