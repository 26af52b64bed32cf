//! Sweeps, the cache simulation and the client survey, against theory.

use strum::VariantArray;

use super::plain::{self, PlainRing};
use super::*;

fn swept(cluster: &Cluster, counts: &[u32], trials: u32) -> Vec<SweepRow> {
    let mut sweep = Sweep::new(cluster, counts).unwrap();
    sweep.run(trials, &Progress::new()).unwrap();
    sweep.rows()
}

fn five(vnodes: u32) -> Cluster {
    Cluster::lettered(5, settings(Scheme::Ring, vnodes)).unwrap()
}

/// Runs `before` to its steady state, changes to `after`, and records `seconds`.
fn simulate(
    before: &Cluster,
    after: &Cluster,
    capacity: Option<u32>,
    seconds: u32,
) -> (CacheSim, Vec<Second>) {
    let keys = hashed(&generated(10_000), before);
    let progress = Progress::new();
    let mut sim = CacheSim::new(before, &keys, Traffic::Uniform, &progress).unwrap();
    sim.set(after, capacity, &keys, &progress).unwrap();
    let seconds = (0..seconds).map(|_| sim.step(&keys, &progress).unwrap()).collect();
    (sim, seconds)
}

#[test]
fn a_thousand_nodes_reproduce_lamping_and_veach() {
    let rows =
        swept(&Cluster::lettered(1000, Settings::default()).unwrap(), &[1, 10, 100, 1000], 6);
    for (row, published) in rows.iter().zip([0.998, 0.315, 0.0997, 0.0316]) {
        assert!((row.sigma / published - 1.0).abs() < 0.04, "{row:?}");
        assert!((row.sigma_theory / published - 1.0).abs() < 0.005, "{row:?}");
    }
}

#[test]
fn a_trial_has_the_balance_of_the_plain_ring() {
    let cluster = edited(&five(8), |c| c.set_weight("B", 3).and(c.kill("D")));
    for row in swept(&cluster, &[1, 2, 7, 40], 1) {
        let ring = edited(&cluster, |c| c.configure(settings(Scheme::Ring, row.vnodes)));
        let plain = PlainRing::new(&ring);
        let strains = [("A", 1.0), ("B", 3.0), ("C", 1.0), ("E", 1.0)]
            .map(|(node, weight)| plain.share(node) * 6.0 / weight);
        let sigma = (strains.iter().map(|it| (it - 1.0).powi(2)).sum::<f64>() / 4.0).sqrt();
        let peak = strains.into_iter().fold(0.0, f64::max);
        assert!((row.sigma - sigma).abs() < 1e-12 && (row.peaks.median - peak).abs() < 1e-12);
    }
}

#[test]
fn theory_holds_for_unequal_weights() {
    let row = swept(&edited(&five(8), |c| c.set_weight("B", 6)), &[10], 2000)[0];
    assert!((row.sigma / row.sigma_theory - 1.0).abs() < 0.03, "{row:?}");
}

#[test]
fn the_recommendation_is_the_least_count_that_passes() {
    let ten = Cluster::lettered(10, Settings::default()).unwrap();
    let sweep = Sweep::new(&ten, &[]).unwrap();
    let count = sweep.recommend(1.1, 1000, &Progress::new()).unwrap();
    assert!((550..700).contains(&count), "{count}");
    let rows = swept(&ten, &Vec::from_iter(1..=count), 1000);
    assert_eq!(rows.iter().find(|row| row.peaks.p95 < 1.1).map(|row| row.vnodes), Some(count));
    assert_eq!(sweep.recommend(1.0001, 100, &Progress::new()), Err(Error::PeakOutOfReach));
}

#[test]
fn rows_that_come_from_a_search_are_those_of_a_plain_run() {
    let ten = Cluster::lettered(10, Settings::default()).unwrap();
    // The search stays below the listed counts for the first target, and passes them for the others.
    for target in [2.0, 1.2, 1.1] {
        let mut sweep = Sweep::new(&ten, &[1, 100]).unwrap();
        let alone = sweep.recommend(target, 60, &Progress::new());
        assert_eq!(sweep.run_and_recommend(target, 60, &Progress::new()), alone);
        assert_eq!(sweep.rows(), swept(&ten, &[1, 100], 60));
    }
}

#[test]
fn a_weak_hash_is_worse_than_theory() {
    let weak = Settings { hash: HashFn::Fnv1a, ..Settings::default() };
    let row = swept(&Cluster::lettered(10, weak).unwrap(), &[160], 100)[0];
    assert!(row.sigma > 2.0 * row.sigma_theory, "{row:?}");
}

#[test]
fn clustered_keys_swamp_one_node_until_points_break_the_stretch_up() {
    let keys = Keys::clustered(5000, five(1).key_hash()).unwrap();
    assert!(hashed(&keys, &five(1)).positions().iter().all(|at| (1 << 29..1 << 30).contains(at)));
    let peak = |vnodes| census(&five(vnodes), &keys).balance().unwrap().peak;
    assert!(peak(1) > 4.0 && peak(1000) < 1.3, "{} {}", peak(1), peak(1000));
}

#[test]
fn the_steady_state_misses_what_renewal_theory_says() {
    let (sim, seconds) = simulate(&five(8), &five(8), None, 200);
    let misses: u32 = seconds.iter().map(|second| second.sides[0].misses).sum();
    let share = f64::from(misses) / f64::from(200 * sim.rate());
    assert!((share - 1.0 / 21.0).abs() < 0.003, "{share}");
}

#[test]
fn any_one_failure_swamps_only_the_modulo_database_and_both_recover() {
    for victim in ["A", "B", "C", "D", "E"] {
        let (sim, seconds) = simulate(&five(8), &edited(&five(8), |c| c.kill(victim)), None, 60);
        let peak =
            |side: usize| seconds.iter().map(|second| second.sides[side].misses).max().unwrap();
        assert!(peak(0) < sim.database_capacity() && peak(1) > sim.database_capacity() * 3 / 2);
        assert!(seconds[59].sides.iter().all(|side| side.misses < sim.rate() / 12));
    }
}

#[test]
fn both_sides_settle_at_one_level_and_modulo_never_gets_ahead() {
    let (_, seconds) = simulate(&five(8), &edited(&five(8), |c| c.kill("C")), None, 300);
    for stretch in seconds.chunks(10) {
        let [ring, modulo] =
            [0, 1].map(|side| stretch.iter().map(|it| it.sides[side].misses).sum::<u32>());
        assert!(modulo >= ring, "{ring} {modulo}");
    }
    assert!(seconds[150..].iter().all(|second| second.sides[0].misses == second.sides[1].misses));
}

#[test]
fn a_seed_gives_the_same_stream_on_every_platform() {
    let (_, seconds) = simulate(&five(8), &edited(&five(8), |c| c.kill("C")), None, 3);
    let misses: Vec<_> =
        seconds.iter().map(|s| s.sides.each_ref().map(|side| side.misses)).collect();
    assert_eq!(misses, [[305, 775], [257, 694], [233, 652]], "a recording");
}

#[test]
fn a_failure_cascades_with_one_point_each_and_is_absorbed_with_many() {
    let survivors = |vnodes, victim: Option<&str>| {
        let after = edited(&five(vnodes), |c| victim.map_or(Ok(()), |name| c.kill(name)));
        let (_, seconds) = simulate(&five(vnodes), &after, Some(300), 50);
        seconds[49].sides[0].burden.cluster.up().count()
    };
    let loads = census(&five(1), &generated(10_000)).loads().to_vec();
    let busiest = letter_name((0..5).max_by_key(|&i| loads[i]).unwrap());
    assert_eq!(survivors(1, None), 5, "{loads:?}");
    assert_eq!(survivors(1, Some(&busiest)), 0, "{loads:?}");
    assert_eq!(survivors(160, Some(&busiest)), 4);
}

#[test]
fn one_hot_key_overloads_a_node_however_many_points_there_are() {
    let cluster = five(1000);
    let progress = Progress::new();
    let mut list = KeysBuilder::default();
    (0..5000).for_each(|i| list.push(format!("key:{i}").as_bytes(), 1).unwrap());
    list.push(b"hot", 5000).unwrap();
    let keys = hashed(&list.finish().unwrap(), &cluster);
    let mut sim = CacheSim::new(&cluster, &keys, Traffic::Recorded, &progress).unwrap();
    assert_eq!(sim.hottest(), Some((&b"hot"[..], 0.5)));
    let burden = sim.step(&keys, &progress).unwrap().sides[0].burden.clone();
    let most = |shares: &[f64]| shares.iter().copied().fold(0.0, f64::max);
    assert!(most(&burden.keys) < 0.23 && most(&burden.traffic) > 0.58);
}

#[test]
fn stale_modulo_clients_move_keys_needlessly_by_a_count_of_each_key() {
    let cluster = five(8).as_modulo();
    let audience = Audience::default();
    let truth = Placement::new(&cluster).unwrap();
    let keys = generated(2000);
    let survey = Survey::new(&truth, audience, &hashed(&keys, &cluster), &Progress::new()).unwrap();
    let names = Vec::from_iter((0..2000).map(|index| format!("key:{index}")));
    let learning = |client| {
        let view = audience.view(&cluster, client);
        let ends = plain::owners(&view, &names).into_iter().zip(plain::owners(&cluster, &names));
        ends.filter(|(from, to)| from != to && view.find(to.as_ref().unwrap()).is_ok()).count()
            as u64
    };
    assert_eq!(survey.needless, (0..audience.clients).map(learning).sum::<u64>());
    assert!(survey.needless > 0);
}

#[test]
fn a_survey_counts_what_each_client_says_of_each_key_under_every_scheme() {
    let keys = generated(9000);
    for &scheme in Scheme::VARIANTS {
        let mut cluster = Cluster::lettered(9, settings(scheme, 8)).unwrap();
        cluster.set_up("C", false).unwrap();
        let keys = hashed(&keys, &cluster);
        let truth = Placement::for_keys(&cluster, &keys, &Progress::new()).unwrap();
        let audience = Audience { clients: 5, stale: 30 };
        let survey = Survey::new(&truth, audience, &keys, &Progress::new()).unwrap();

        let mut spread = vec![0; 6];
        let mut load = vec![0; 9];
        let mut needless = 0;
        for key in (0..9000).map(|index| format!("key:{index}").into_bytes()) {
            let owner = truth.owner(&key);
            let mut targets = std::collections::BTreeSet::new();
            for client in &survey.clients {
                let Some(target) = client.sends(&key, keys.position(&key)) else { continue };
                targets.insert(target);
                if owner.is_some_and(|owner| owner != target && client.knows(owner)) {
                    needless += 1;
                }
            }
            spread[targets.len()] += 1;
            for target in targets {
                load[target.index()] += 1;
            }
        }
        assert_eq!(survey.spread, spread, "{scheme}");
        assert_eq!(survey.load, load, "{scheme}");
        assert_eq!(survey.needless, needless, "{scheme}");
    }
}

#[test]
fn an_alias_for_another_machine_is_an_empty_cache() {
    let at = |address: &str| {
        let mut node = Node::new("alias");
        node.address = Some(address.into());
        Cluster::new([node], Settings::default()).unwrap()
    };
    let (sim, seconds) = simulate(&at("a:1"), &at("b:1"), None, 1);
    assert!(seconds[0].sides[0].misses > sim.rate() * 9 / 10);
}

#[test]
fn look_up_steps_and_labels_are_what_the_schemes_say() {
    let placed =
        |scheme| Placement::new(&Cluster::lettered(100, settings(scheme, 8)).unwrap()).unwrap();
    // 2^9 < 800 points, 2^13 < 15,600, and the 100th harmonic number is 5.19.
    let steps = [
        (Scheme::Ring, 10),
        (Scheme::Ketama, 14),
        (Scheme::Jump, 5),
        (Scheme::Rendezvous, 100),
        (Scheme::Maglev, 1),
    ];
    for (scheme, steps) in steps {
        assert_eq!(placed(scheme).lookup_steps(), steps, "{scheme}");
    }
    for placement in [Scheme::Ring, Scheme::JavaFnv, Scheme::Ketama].map(placed) {
        let first_of_four = placement.ring().unwrap().points().filter(|it| it.number % 4 == 1);
        for point in first_of_four {
            let label = placement.label(point).unwrap();
            assert_eq!(placement.cluster().key_hash().position(label.as_bytes()), point.position);
        }
    }
}

#[test]
fn the_java_sample_with_labels_from_names_moves_only_a_leavers_keys() {
    let named = Settings { named_labels: true, ..settings(Scheme::JavaFnv, 8) };
    let before = Cluster::lettered(6, named).unwrap();
    let keys = generated(5000);
    let after = edited(&before, |c| c.remove("A"));
    let score = Comparison::new(&before, &after, &keys).score(Scheme::JavaFnv, &Progress::new());
    assert_eq!(score.unwrap().moved, census(&before, &keys).loads()[0]);
}

#[test]
fn the_tables_of_all_clients_count_towards_the_limit_on_points() {
    let maglev = Settings { scheme: Scheme::Maglev, table_size: 156_253, ..Settings::default() };
    let cluster = Cluster::lettered(5, maglev).unwrap();
    let truth = Placement::new(&cluster).unwrap();
    let keys = hashed(&generated(10), &cluster);
    let ask =
        |clients| Survey::new(&truth, Audience { clients, stale: 0 }, &keys, &Progress::new());
    assert_eq!(ask(64).err(), Some(Error::Over(Limit::Points)));
    assert_eq!(ask(2).unwrap().spread, [0, 10, 0]);
}
