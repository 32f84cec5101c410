//! Puts the machine behind the interface.

use crate::chart::Guard;
use crate::{Body, Brain, Event};

pub fn new() -> Box<dyn Brain> {
    Box::new(Guard::new())
}

pub fn load(save: &str) -> Result<Box<dyn Brain>, String> {
    let guard: Guard = serde_json::from_str(save).map_err(|error| error.to_string())?;
    Ok(Box::new(guard))
}

impl Brain for Guard {
    fn update(&mut self, body: &mut Body, dt: f32) {
        Guard::update(self, body, dt);
    }

    fn handle(&mut self, body: &mut Body, event: &Event) {
        Guard::handle(self, body, event);
    }

    fn path(&self) -> String {
        Guard::path(self).to_string()
    }

    fn save(&self) -> Result<String, String> {
        serde_json::to_string(self).map_err(|error| error.to_string())
    }
}
