//! `#[serde(alias = "Old")]`

use serde::{Deserialize, Serialize};

use crate::formats::{assert_refused, edition, load};

hsm::hsm! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    machine Door(width: u8) {
        event u8;
        time u32;
        let uses: u8 = 4;
        initial Usable;
        on 0 => push Held;
        state Usable {
            initial Open(5);
            on 1 => Jammed(6);
            state Open(angle: u8);
        }
        state Jammed(force: u8) {
            initial Rattle;
            on 2 => buffer 50;
            on 3 => Usable at history;
            when true for 99 => {}
            state Rattle { cooldown 30; on 4 => Still; }
            state Still;
        }
        state Held;
    }
}

hsm::hsm! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[hsm(state_derive(serde::Serialize, serde::Deserialize))]
    #[serde(alias = "Hatch", alias = "Door")]
    machine Gate(#[serde(alias = "width")] span: u8) {
        event u8;
        time u32;
        #[serde(default, alias = "uses")]
        let passes: u8 = 4;
        initial Working;
        on 0 => push Gripped;
        #[serde(alias = "Usable")]
        state Working {
            initial Ajar(5);
            on 1 => Stuck(6);
            #[serde(alias = "Wide")]
            #[serde(alias = "Open")]
            state Ajar(#[serde(alias = "angle")] degrees: u8);
        }
        #[cfg_attr(all(), serde(alias = "Jammed"))]
        state Stuck(#[serde(alias = "force")] load: u8) {
            initial Shake;
            on 2 => buffer 50;
            on 3 => Working at history;
            when true for 99 => {}
            #[serde(alias = "Rattle")]
            state Shake { cooldown 30; on 4 => Still; }
            state Still;
        }
        #[serde(alias = "Held")]
        state Gripped;
    }
}

#[test]
fn an_old_name_loads_as_the_new_wherever_it_stands() {
    let (mut door, mut gate) = (Door::new(2), Gate::new(2));
    for event in [1, 4, 2, 0] {
        assert_eq!(load::<Gate>(&door), gate);
        assert_eq!(door.handle(&event), gate.handle(&event));
        assert_eq!(door.update(1), gate.update(1));
    }
    let save = serde_json::to_string(&door).unwrap();
    for part in [
        r#""stack":["Jammed","Held"]"#,
        r#""Rattle":{"due""#,
        r#""state":"Jammed""#,
        r#"{"Open":{"angle""#,
    ] {
        assert!(save.contains(part), "no {part} in {save}");
    }
    assert_eq!(load::<Gate>(&door), gate);
}

#[test]
fn an_alias_is_only_for_loading_the_machine() {
    assert_refused::<Door>(&Gate::new(2), "expected a save of `Door`, found one of `Gate`");
    assert!("Held".parse::<gate::State>().is_err());
    assert!(serde_json::from_str::<gate::State>(r#""Held""#).is_err());
}

#[test]
fn a_save_cannot_have_both_names_or_a_states_alias_for_the_machine() {
    let mut gate = Gate::new(2);
    gate.start();
    crate::damage::assert_edits_are_refused(
        &gate,
        &[
            (r#""span":2"#, r#""span":2,"width":2"#, "has `Gate.span` twice"),
            (r#"{"Working":{}}"#, r#"{"Working":{}},{"Usable":{}}"#, "has `Working` twice"),
            (r#""degrees""#, r#""force""#, "`Ajar` has no field `force`"),
            (r#""machine":"Gate""#, r#""machine":"Held""#, "found one of `Held`"),
        ],
    );
}

edition!(before { initial Old; state Old; });
edition!(left_out { initial New; #[cfg_attr(any(), serde(alias = "Old"))] state New; });

#[test]
fn an_alias_that_cfg_leaves_out_does_not_count() {
    let mut machine = before::M::new();
    machine.start();
    assert_refused::<left_out::M>(&machine, "`M` has no state `Old`");
}

hsm::hsm! {
    part FirstAttack(foe: u8) { initial Prepare; state Prepare; }
}
hsm::hsm! {
    part FirstCombat { initial Hit(1); state Hit(foe: u8) = super::FirstAttack(2); }
}
hsm::hsm! {
    part Attack(#[serde(alias = "foe")] pub victim: u8) {
        initial Windup;
        #[serde(alias = "Prepare")]
        state Windup;
    }
}
hsm::hsm! {
    part Combat {
        initial Slam(1);
        #[serde(alias = "Hit")]
        state Slam(#[serde(alias = "foe")] pub enemy: u8) = super::Attack(2);
    }
}

edition!(first { initial Old; state Old = super::FirstCombat; });
edition!(same_host { initial Old; state Old = super::Combat; });
edition!(renamed { initial Fight; #[serde(alias = "Old")] state Fight = super::Combat; });

#[test]
fn aliases_of_hosts_and_of_parts_combine() {
    let (mut first, mut same_host) = (first::M::new(), same_host::M::new());
    first.start();
    same_host.start();
    assert_eq!(load::<same_host::M>(&first), same_host);
    for machine in [load::<renamed::M>(&first), load(&same_host)] {
        assert_eq!(machine.path().to_string(), "M > Fight > FightSlam > FightSlamWindup");
        assert_eq!((machine.fight_slam_enemy(), machine.fight_slam_victim()), (Some(&1), Some(&2)));
    }
}

edition!(hosted { initial Old; state Old = super::FirstAttack(3); });
edition!(host_field { initial Old(1); state Old(foe: u8) = super::FirstAttack(3); });
edition!(host_field_renamed {
    initial Old(1);
    state Old(#[serde(alias = "foe")] enemy: u8) = super::FirstAttack(3);
});

#[test]
fn a_host_may_rename_a_field_whose_name_its_part_has_too() {
    let (mut old, mut new) = (host_field::M::new(), host_field_renamed::M::new());
    old.start();
    new.start();
    assert_eq!(load::<host_field_renamed::M>(&old), new);
    assert_eq!(load::<host_field_renamed::M>(&new), new);
}

edition!(real_wins {
    initial New;
    #[serde(alias = "Old")]
    state New = super::FirstAttack(3) { state OldPrepare; }
});
edition!(written_wins {
    initial New;
    #[serde(alias = "Old")]
    state New = super::FirstAttack(3) { initial Own; #[serde(alias = "OldPrepare")] state Own; }
});
edition!(own_child { initial Old; state Old = super::FirstAttack(3) { initial OldOwn; state OldOwn; } });

#[test]
fn an_alias_that_comes_of_a_host_yields_and_covers_only_the_part() {
    let (mut machine, mut own_child) = (hosted::M::new(), own_child::M::new());
    machine.start();
    own_child.start();
    assert_eq!(load::<real_wins::M>(&machine).path().to_string(), "M > New > OldPrepare");
    assert_eq!(load::<written_wins::M>(&machine).path().to_string(), "M > New > Own");
    assert_refused::<written_wins::M>(&own_child, "`M` has no state `OldOwn`");
}
