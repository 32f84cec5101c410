pub enum Event {
    Hit,
}

pub struct Body;

impl Body {
    fn is_brave(&self) -> bool {
        true
    }
}

hsm::hsm! {
    pub machine Guard {
        context body: Body;
        event Event;
        include "tests/commands/samples/guard.json";
    }
}

hsm::hsm! {
    part Guarding {
        context me;
        include "tests/commands/samples/guard.json";
    }
}

hsm::hsm! {
    pub machine Sentry {
        context body: Body;
        event Event;
        initial Gate;

        state Gate = Guarding {
            #[cfg(test)]
            after 60.0 => Tower;
            #[cfg(not(test))]
            after 90.0 => Tower;
        }
        state Tower = Guarding { after 60.0 => Gate at deep history; }
    }
}
