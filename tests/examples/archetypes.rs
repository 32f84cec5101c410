#[path = "../../examples/archetypes/arena.rs"]
pub mod arena;
#[path = "../../examples/archetypes/behaviours.rs"]
pub mod behaviours;
#[path = "../../examples/archetypes/brute.rs"]
mod brute;
#[path = "../../examples/archetypes/duellist.rs"]
mod duellist;
#[path = "../../examples/archetypes/grunt.rs"]
mod grunt;

use arena::{Body, Event};
use brute::Brute;
use duellist::Duellist;
use grunt::Grunt;
use hsm::Handle;

trait Enemy: Handle<Body, Event, Time = u32> {}
impl<M: Handle<Body, Event, Time = u32>> Enemy for M {}

fn leaf_after(enemy: &mut impl Enemy, body: &mut Body, event: Event) -> String {
    let _ = enemy.handle(body, &event);
    enemy.leaf().unwrap().to_string()
}

/// At the start of its first attack, with the hero in reach.
fn attacking<M: Enemy>(mut enemy: M) -> (M, Body) {
    let mut body = Body::with_hero_at(1.0);
    let _ = enemy.handle(&mut body, &Event::Sees);
    enemy.update(&mut body, 0);
    (enemy, body)
}

#[test]
fn each_patrols_its_own_range_and_the_duellist_looks_first() {
    fn places(mut enemy: impl Enemy) -> [f32; 4] {
        let mut body = Body::with_hero_at(50.0);
        [(); 4].map(|()| {
            enemy.update(&mut body, 1000);
            body.x
        })
    }
    assert_eq!(places(Grunt::new()), [1.0, 2.0, 2.0, 1.0]);
    assert_eq!(places(Brute::new()), [1.0, 1.0, 0.0, -1.0]);
    assert_eq!(places(Duellist::new()), [0.0, -1.0, -2.0, -3.0]);
}

#[test]
fn each_attacks_with_its_own_numbers_and_goes_back_to_its_patrol() {
    fn first_blow(enemy: impl Enemy) -> (u32, u32, String) {
        let (mut enemy, mut body) = attacking(enemy);
        let windup = enemy.next_timer().unwrap();
        enemy.update(&mut body, windup);
        (windup, body.damage_dealt, leaf_after(&mut enemy, &mut body, Event::LostSight))
    }
    assert_eq!(first_blow(Grunt::new()), (400, 5, "GuardWalk".into()));
    assert_eq!(first_blow(Brute::new()), (1200, 40, "GuardWalk".into()));
    assert_eq!(first_blow(Duellist::new()), (400, 6, "GuardLook".into()));
}

#[test]
fn the_grunt_flinches_until_it_is_badly_hurt() {
    let (mut grunt, mut body) = attacking(Grunt::new());
    assert_eq!(leaf_after(&mut grunt, &mut body, Event::Hit), "FightFlinch");
    body.hp = 10;
    assert_eq!(leaf_after(&mut grunt, &mut body, Event::Hit), "Flee");
}

#[test]
fn the_brute_flinches_only_after_its_slam() {
    let (mut brute, mut body) = attacking(Brute::new());
    assert_eq!(leaf_after(&mut brute, &mut body, Event::Hit), "SlamWindup");
    brute.update(&mut body, 1200 + 100 + 500);
    assert_eq!(leaf_after(&mut brute, &mut body, Event::Hit), "FightFlinch");
}

#[test]
fn the_duellist_ripostes_only_from_the_windup_of_a_swing() {
    let (mut duellist, mut body) = attacking(Duellist::new());
    assert_eq!(leaf_after(&mut duellist, &mut body, Event::Hit), "RiposteWindup");
    duellist.update(&mut body, 100);
    assert_eq!(body.damage_dealt, 12);
    assert_eq!(leaf_after(&mut duellist, &mut body, Event::Hit), "RiposteStrike");
    duellist.update(&mut body, 100);
    assert_eq!(leaf_after(&mut duellist, &mut body, Event::Hit), "FightFlinch");
}
