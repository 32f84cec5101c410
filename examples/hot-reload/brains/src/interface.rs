//! All that crosses between the program and the library. An edit here needs a restart.
//!
//! Use only types from this file and from `std`: the program watches no other for a changed layout.

#![expect(unsafe_code, reason = "the reloader finds functions by their unmangled names")]

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Noise,
}

/// The machine's context. It outlives the library, so it holds no `&'static str`, `fn` or `dyn`.
pub struct Body {
    pub name: String,
    pub has_bow: bool,
    pub speech: Vec<String>,
}

/// A machine whose layout only the library knows. Its vtable is there too, so drop it before a swap.
pub trait Brain {
    fn update(&mut self, body: &mut Body, dt: f32);
    fn handle(&mut self, body: &mut Body, event: &Event);
    fn path(&self) -> String;
    fn save(&self) -> Result<String, String>;
}

#[unsafe(no_mangle)]
pub fn new_brain() -> Box<dyn Brain> {
    crate::brain::new()
}

#[unsafe(no_mangle)]
pub fn load_brain(save: &str) -> Result<Box<dyn Brain>, String> {
    crate::brain::load(save)
}
