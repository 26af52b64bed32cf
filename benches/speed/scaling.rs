//! Ten times the input should cost about ten times as much.

use ringlab::app::lesson::{Lesson, nothing_beside};
use ringlab::app::{Action, App, Direction, Setup, Shade};
use ringlab::engine::{Census, Cluster, Progress, Scheme, Settings, letter_name};
use ringlab::input::{KeyFormat, NoIncludes, read_keys, read_nodes};
use ringlab::text::Lang;

use super::{address, cluster, peak_memory, race};

fn compare(what: &str, small: &mut dyn FnMut(), large: &mut dyn FnMut()) {
    let [small, large] = race(3, [small, large]);
    println!("{what}: {small:.1?} → {large:.1?} ({:.1}×)", large.div_duration_f64(small));
}

pub fn scaling() {
    let progress = Progress::new();
    let [few, many] = [2_000_000, 20_000_000]
        .map(|keys| String::from_iter((0..keys).map(|i| format!("user:{i}\n"))));
    let hash = cluster(1, Scheme::Ring).key_hash();
    let load = |file: &str| {
        drop(read_keys(file.as_bytes(), KeyFormat::Auto).unwrap().hashed(hash, &progress))
    };
    compare("key file, 2M → 20M lines", &mut || load(&few), &mut || load(&many));

    let keys = ringlab::engine::Keys::generated(100_000).unwrap();
    let files = [400, 4000].map(|nodes| String::from_iter((0..nodes).map(|i| address(i) + "\n")));
    for &scheme in <Scheme as strum::VariantArray>::VARIANTS {
        let settings = cluster(3, scheme).settings();
        let hashed = keys.hashed(settings.key_hash(), &progress).unwrap();
        let fail = |file: &str| {
            let mut cluster = Cluster::new(
                read_nodes(file.as_bytes(), None, &NoIncludes).map(|file| file.nodes).unwrap(),
                settings,
            )
            .unwrap();
            let census = Census::new(&cluster, &hashed, &progress).unwrap();
            cluster.kill(&address(7)).unwrap();
            census.migrate(&cluster, &hashed, &progress).unwrap();
        };
        compare(&format!("{scheme}, 400 → 4,000 nodes"), &mut || fail(&files[0]), &mut || {
            fail(&files[1])
        });
    }
}

/// Each step kills a node, or brings it back.
fn lesson(nodes: usize, steps: usize) -> Lesson {
    let step = |step| {
        let verb = ["kill", "revive"][step % 2];
        let node = letter_name(step / 2 * 37 % nodes);
        format!("[[step]]\ndo=[{{{verb}=\"{node}\"}}]\n")
    };
    let text = format!(
        "format = 2\n[start]\nnodes = {nodes}\n{}",
        String::from_iter((0..steps).map(step))
    );
    Lesson::read(text.as_bytes(), &nothing_beside).unwrap()
}

pub fn lessons() {
    let open = |steps| drop(lesson(4096, steps));
    compare("open, 4,096 nodes, 2,800 → 28,000 steps", &mut || open(2800), &mut || open(28_000));
    println!("peak memory {}", peak_memory());
    let change = |edits| {
        let line = Vec::from_iter((0..edits).map(|index| format!("kill {}", letter_name(index))))
            .join("; ");
        let cluster = Cluster::lettered(4096, Settings::default()).unwrap();
        let mut app = App::new(Setup { cluster, ..Setup::usual() }, Lang::En, Shade::Dark);
        app.update(Action::Line(line));
        assert_eq!(app.state().setup().cluster.up().count(), 4096 - edits);
    };
    compare("one change, 4,096 nodes, 400 → 4,000 kills", &mut || change(400), &mut || {
        change(4000)
    });
    let [short, long] = [100, 1000].map(|steps| lesson(1000, steps));
    let play = |lesson: &Lesson| {
        let mut app = App::new(Setup::usual(), Lang::En, Shade::Dark);
        app.update(Action::Present(Box::new(lesson.clone())));
        for direction in [Direction::Forward, Direction::Back] {
            lesson.steps.iter().for_each(|_| _ = app.update(Action::Step(direction)));
        }
    };
    compare(
        "step to the end and back, 1,000 nodes, 100 → 1,000 steps",
        &mut || play(&short),
        &mut || play(&long),
    );
}
