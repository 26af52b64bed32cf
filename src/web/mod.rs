//! The second front end: the same app in a web page. It runs in a worker, which is given messages
//! and gives back frames; `live.js` is the page's end of that.

mod files;
mod input;
mod link;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::lesson::course;
use crate::app::practice::SEEDS;
use crate::app::{Action, App, Effect, Lab, Notice, Setup, Shade, Travel};
use crate::engine::{Feature, Progress};
use crate::export::page::{Patcher, frame_of, words};
use crate::text::{Lang, safe};
use crate::ui::{self, Drawn, Look, Theme};
use files::Files;
use input::Message;

/// What a phone's tab can be trusted to hold.
const MOST_KEYS: u64 = 10_000_000;
const MOST_POINTS: u64 = 2_000_000;

/// The lab stops at its first result after so many milliseconds, to let input in.
const SLICE: f64 = 12.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

#[wasm_bindgen]
pub struct Page {
    app: App,
    lab: Lab,
    files: Files,
    picture: Buffer,
    drawn: Drawn,
    patcher: Patcher,
    /// The language and theme that the page was last told of.
    framed: Option<(Lang, Shade)>,
    /// Names and packed contents.
    downloads: Vec<(String, String)>,
}

fn is_too_much(Setup { cluster, keys }: &Setup) -> bool {
    let (settings, has) = (cluster.settings(), |feature| cluster.scheme().supports(feature));
    let points = if has(Feature::TableSize) {
        settings.table_size.into()
    } else if has(Feature::Vnodes) {
        cluster.nodes().map(|(_, node)| node.points(settings.vnodes)).sum()
    } else {
        160 * cluster.listed_weight() * u64::from(has(Feature::PlainHash))
    };
    keys.len() as u64 > MOST_KEYS || points > MOST_POINTS
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(chinese: bool, dark: bool) -> Self {
        let (lab, files, drawn, patcher) = Default::default();
        let app = App::new(
            Setup::usual(),
            if chinese { Lang::Zh } else { Lang::En },
            if dark { Shade::Dark } else { Shade::Light },
        );
        Self {
            app,
            lab,
            files,
            picture: Buffer::empty(Rect::new(0, 0, 80, 20)),
            drawn,
            patcher,
            framed: None,
            downloads: vec![],
        }
    }

    /// `message` is JSON. `bytes` are a file's, if it tells of one.
    pub fn send(&mut self, message: &str, bytes: &[u8]) {
        let outcome = match serde_json::from_str(message)
            .expect("the page sends only its own messages")
        {
            Message::Size(columns, rows) => {
                self.picture.resize(Rect::new(0, 0, columns, rows));
                Ok(vec![])
            }
            Message::Tick(milliseconds) => {
                Ok(vec![Action::Tick(Duration::from_secs_f64(milliseconds.max(0.0) / 1000.0))])
            }
            Message::Link(link) => link::open(&link, &mut self.app, &self.files).map(|()| vec![]),
            Message::File(file) => self.files.open(&file, bytes, &self.app),
            Message::Lesson(index) => Ok(Vec::from_iter(self.files.lesson(index))),
            Message::Input(input) => Ok(Vec::from_iter(input.action(&self.app, &self.drawn))),
        };
        for action in outcome.unwrap_or_else(|words| vec![Action::Notify(Notice::Problem(words))]) {
            self.act(action);
        }
        if is_too_much(self.app.state().setup()) {
            self.back_off();
        }
    }

    /// Does a slice of the lab's work, and returns the frame as JSON.
    pub fn frame(&mut self) -> String {
        let is_complete = |app: &App| app.results().is_some_and(|results| results.complete);
        if !is_complete(&self.app) {
            let (progress, start) = (Progress::new(), now());
            self.lab.study(&self.app.state().request(), &progress, |_| {
                if now() - start > SLICE {
                    progress.cancel();
                }
            });
            self.app.update(Action::Found(Box::new(self.lab.findings().clone())));
        }
        let (app, theme) = (&self.app, Theme::new(self.app.shade(), Look::default()));
        self.drawn = ui::draw_picture(app, Look::default(), &mut self.picture);
        let look = Some((app.lang(), app.shade()));
        let titles = course()
            .iter()
            .chain(self.files.lessons())
            .map(|it| safe(it.title.get(app.lang())).into_owned());
        json!({
            "frame": (std::mem::replace(&mut self.framed, look) != look).then(|| frame_of(app.lang(), &theme)),
            "patch": self.patcher.patch(&self.picture, &theme),
            "words": words(app, &self.drawn),
            "view": app.state().view as usize,
            "lessons": Value::from_iter(titles),
            "entries": Value::from_iter(input::other_entries(app)),
            "link": app.hold().is_none().then(|| link::of(app, &self.files)),
            "downloads": std::mem::take(&mut self.downloads),
            "playing": app.next_tick().is_some(),
            "working": !is_complete(app),
        })
        .to_string()
    }
}

impl Page {
    fn act(&mut self, action: Action) {
        let saved = match self.app.update(action) {
            Some(Effect::SaveLesson) => files::lesson_of(&self.app),
            Some(Effect::SaveScreen) => Ok(files::screen_of(&self.app, self.picture.area)),
            Some(Effect::Practise) => {
                return self.act(Action::Practise((random() * SEEDS as f64) as u64));
            }
            Some(Effect::Quit | Effect::Suspend | Effect::Repaint) | None => return,
        };
        let lang = self.app.lang();
        let notice = saved.map_or_else(Notice::Problem, |files| {
            let names = lang.list(&Vec::from_iter(files.iter().map(|(name, _)| name)));
            self.downloads.extend(files);
            Notice::Info(lang.downloaded(names))
        });
        self.app.update(Action::Notify(notice));
    }

    /// Before the lab has begun on a cluster that is too large.
    fn back_off(&mut self) {
        self.app.update(Action::run(Travel::Undo));
        if is_too_much(self.app.state().setup()) {
            self.app.update(Action::Open(Box::new(Setup::usual())));
        }
        let lang = self.app.lang();
        let words = lang.too_much_for_a_tab(lang.keys(MOST_KEYS), lang.points(MOST_POINTS));
        self.app.update(Action::Notify(Notice::Problem(words)));
    }
}
