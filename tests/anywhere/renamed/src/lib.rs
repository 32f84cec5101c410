//! A renamed dependency, named directly and through a re-export.

#![cfg(test)]

mod vendor {
    pub use machines as charts;
}

machines::hsm! {
    #[hsm(crate = machines)]
    #[derive(Clone, Debug, PartialEq)]
    machine Direct {
        event u8;
        initial Waiting;
        state Waiting { on 0 => Ready; on _ => defer; }
        state Ready { on 1 => Finished; }
        final Finished;
    }
}

machines::hsm! {
    #[hsm(crate = self::vendor::charts)]
    machine Indirect {
        initial Waiting;
        state Waiting { after 1.0 => Finished; }
        final Finished;
    }
}

#[test]
fn both_run() {
    let mut direct = Direct::new();
    assert_eq!(direct.handle(&1), machines::Outcome::Deferred);
    assert_eq!(direct.handle(&0), machines::Outcome::Transitioned);
    assert!(direct.is_done());
    assert!(Indirect::new().update(1.0));
}

machines::hsm! {
    part Fight {
        use hsm_anywhere_2021::{moves::Attack, units::Damage};
        initial Slam;
        state Slam = Attack(Damage(40));
    }
}

machines::hsm! {
    #[hsm(crate = self::vendor::charts)]
    machine WithParts {
        context dealt: u32;
        time u32;
        initial Angry;
        state Angry = Fight;
    }
}

#[test]
fn parts_need_not_name_the_crate() {
    let (mut machine, mut dealt) = (WithParts::new(), 0);
    machine.update(&mut dealt, 30);
    assert_eq!((machine.leaf(), dealt), (Some(with_parts::State::AngrySlamStrike), 40));
}
