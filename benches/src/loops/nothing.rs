use std::marker::PhantomData;

use world::{Context, Handle, Machine, Update};

/// A machine that does nothing, to show what a loop costs alone.
pub struct Nothing<Cx, Event>(PhantomData<(Cx, Event)>);

impl<Cx: Context, Event: 'static> Machine for Nothing<Cx, Event> {
    type Context = Cx;

    fn start(_: &mut Cx) -> Self {
        Self(PhantomData)
    }
}

impl<Cx: Context, Event: 'static> Handle for Nothing<Cx, Event> {
    type Event = Event;

    fn handle(&mut self, _: &mut Cx, _: &Event) {}
}

impl<Cx: Context, Event: 'static> Update for Nothing<Cx, Event> {
    fn update(&mut self, _: &mut Cx, _: f32) {}
}
