use std::iter::Cycle;
use std::slice::ChunksExact;

/// An endless supply of inputs, a round at a time.
pub struct Rounds<T: 'static>(Cycle<ChunksExact<'static, T>>);

impl<T> Rounds<T> {
    pub fn new(inputs: &'static [T], length: usize) -> Self {
        Self(inputs.chunks_exact(length).cycle())
    }

    pub fn next(&mut self) -> &'static [T] {
        self.0.next().expect("the input holds at least one round")
    }
}
