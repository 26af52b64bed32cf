//! Someone with no manual, who presses only what the screen offers.

use ringlab::app::View;

use super::*;

impl Rig {
    fn take_offer(&mut self) -> &mut Self {
        let offer = self.app.offer().unwrap();
        self.shows(&format!("{}  {}", offer.key, offer.words)).key(offer.key).settle()
    }
}

#[test]
fn the_offers_lead_through_the_failure_modulo_the_database_and_virtual_nodes() {
    let mut rig = Rig::usual();
    rig.shows("the next node clockwise").shows("next clockwise:  C").shows("[C]").answers(&["5"]);
    rig.take_offer().answers(&["27%"]);
    rig.take_offer().answers(&["27%", "80%"]);
    rig.take_offer().shows("it holds").shows("OVERLOADED");
    rig.take_offer().answers(&["27%"]);
    rig.take_offer().answers(&["1.10×"]).shows("What if");
    rig.take_offer().answers(&["1.08×"]);
    assert_eq!(rig.take_offer().app.state().view, View::Balance);
    rig.take_offer().shows("Why hash % N collapses");
}

#[test]
fn someone_who_goes_their_own_way_is_left_alone_until_a_reset() {
    let mut rig = Rig::usual();
    assert!(rig.press("xa").app.offer().is_none());
    rig.shows("a add").press("0").shows("kill C, and watch");
}

#[test]
fn a_word_that_is_typed_without_a_slash_changes_no_setting() {
    for word in ["hello", "config", "testing", "the ring", "nginx", "Stefan"] {
        let mut rig = Rig::usual();
        rig.press(word);
        assert_eq!(rig.app.state().setup().cluster.settings(), Settings::default(), "{word}");
        assert_eq!((rig.app.lang(), rig.app.shade()), (Lang::En, Shade::Dark), "{word}");
    }
}

#[test]
fn chord_offers_whatever_it_needs_to_run() {
    for line in
        ["view ring", "scheme modulo", "circle 100", "weight B 2", "circle 32; nodes A@3+9,B@20"]
    {
        let mut rig = Rig::usual();
        rig.enter(line).press("7");
        for _ in 0..3 {
            if rig.app.offer().is_some() {
                rig.take_offer();
            }
        }
        rig.shows("the fingers of");
    }
}

#[test]
fn a_virtual_node_has_one_name_on_every_screen() {
    let mut rig = Rig::usual();
    rig.size = (120, 36);
    for keys in ["", "x", "+", "a", "/bob\n", "z", "\x1b\x1b", "m", "\x1bs"] {
        rig.press(keys);
        for (view, _) in view_keys().filter(|_| keys != "m") {
            rig.press(&view.to_string()).settle();
            let said = rig.screen() + &rig.scene(LAPTOP).description(Lang::En);
            for other in ["point", "vnode", "tidy", "top load"] {
                assert!(!said.to_lowercase().contains(other), "{other} in\n{said}");
            }
        }
        rig.press(RING);
    }
}

#[test]
fn a_total_never_counts_from_or_to_a_ring_with_no_node_up() {
    let mut rig = Rig::usual();
    rig.enter("kill A B C D").enter("kill E").settle().hides("in all");
    rig.enter("revive A").enter("revive B").settle().hides("in all");
    rig.enter("revive C").settle().shows("The last 2 changes");
}
