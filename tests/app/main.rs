//! The program without a terminal: keys in, screen out.
#![cfg(feature = "app")]

mod answers;
mod chord;
mod exports;
mod figures;
mod first_minute;
mod freshness;
mod hands;
mod inputs;
mod keyboard;
mod layout;
mod lessons;
mod monkey;
mod open_files;
mod outages;
mod practice;
mod reopening;
mod saving;
mod scenes;
mod screens;
mod settings;
mod truth;
mod watching;
mod what_if;

use std::time::Duration;

use keyboard::*;
use proptest::test_runner::{Config, RngSeed};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ringlab::app::lesson::{Lesson, Recording, nothing_beside};
use ringlab::app::{
    Action, App, Direction, Edit, Key, Lab, Pointer, Setting, Setup, Shade, Show, View,
};
use ringlab::engine::{Cluster, Keys, Settings};
use ringlab::paint::Look;
use ringlab::paint::svg::Vector;
use ringlab::scene::{Scene, Size};
use ringlab::text::{Lang, width};
use ringlab::ui;
use ringlab::views;

/// The room that a page has for its picture.
const LAPTOP: Size = Size::new(128.0, 52.0);

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn setup(nodes: usize, settings: Settings, keys: u64) -> Setup {
    Setup {
        cluster: Cluster::lettered(nodes, settings).unwrap(),
        keys: Keys::generated(keys).unwrap(),
    }
}

struct Rig {
    app: App,
    lab: Lab,
    look: Look,
    size: (u16, u16),
}

impl Rig {
    fn new(setup: Setup) -> Self {
        let app = App::new(setup, Lang::En, Shade::Dark);
        let mut rig = Self { app, lab: Lab::default(), look: Look::default(), size: (80, 24) };
        rig.app.work_out(&mut rig.lab);
        rig
    }

    fn usual() -> Self {
        Self::new(setup(5, Settings::default(), 10_000))
    }

    fn presenting(lesson: &Lesson) -> Self {
        let mut rig = Self::usual();
        rig.act(Action::Present(Box::new(lesson.clone()))).settle();
        rig
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.app.update(action);
        self.app.work_out(&mut self.lab);
        self
    }

    fn key(&mut self, code: Key) -> &mut Self {
        if let Some(action) = self.app.action_for(code) {
            self.act(action);
        }
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.key(match key {
                '\n' => Key::Enter,
                '\x1b' => Key::Esc,
                '↑' => Key::Up,
                '↓' => Key::Down,
                '←' => Key::Left,
                '→' => Key::Right,
                key => Key::Char(key),
            });
        }
        self
    }

    fn press_all(&mut self, keys: &[&str]) -> &mut Self {
        self.press(&keys.concat())
    }

    fn turn(&mut self, setting: Setting) -> &mut Self {
        self.act(Action::Turn(setting, Direction::Forward))
    }

    fn turn_back(&mut self, setting: Setting) -> &mut Self {
        self.act(Action::Turn(setting, Direction::Back))
    }

    /// Enters a line at the prompt.
    #[track_caller]
    fn enter(&mut self, line: &str) -> &mut Self {
        self.act(Action::Line(line.into()));
        assert!(self.app.notice().is_none(), "{line}: {:?}", self.app.notice());
        self.settle()
    }

    /// The entry of the lesson menu that begins with these words.
    #[track_caller]
    fn choose(&mut self, words: &str) -> &mut Self {
        self.press("L").shows(words);
        for _ in self.app.menu() {
            if self.screen().lines().any(|line| line.contains("│ ▶") && line.contains(words)) {
                return self.press("\n");
            }
            self.key(Key::Down);
        }
        panic!("no entry of the menu has {words:?}");
    }

    /// What `w` would save.
    fn record(&self) -> Recording {
        Recording::of(self.app.session(), "own", Lang::En).unwrap()
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.act(Action::Tick(Duration::from_millis(milliseconds)))
    }

    /// Lets the animation end.
    fn settle(&mut self) -> &mut Self {
        self.wait(100_000)
    }

    fn draw(&self) -> (Buffer, Scene) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        let scene = ui::draw(&self.app, self.look, &mut buffer);
        (buffer, scene)
    }

    /// Every cell but the footer's, whose keys depend on what has been done.
    fn cells(&self) -> Vec<ratatui::buffer::Cell> {
        let mut cells = self.draw().0.content;
        cells.truncate(cells.len() - usize::from(self.size.0));
        cells
    }

    /// The picture, as a page has it.
    fn scene(&self, size: Size) -> Scene {
        views::picture(&self.app, &Vector::Live, size.to_rect())
    }

    fn screen(&self) -> String {
        let buffer = self.draw().0;
        let mut screen = String::new();
        for y in 0..self.size.1 {
            let mut line = String::new();
            let mut x = 0;
            while x < self.size.0 {
                line += buffer[(x, y)].symbol();
                x += width(buffer[(x, y)].symbol()).max(1) as u16;
            }
            screen += line.trim_end();
            screen.push('\n');
        }
        screen
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn answers(&mut self, headlines: &[&str]) -> &mut Self {
        assert_eq!(self.draw().1.headlines(), headlines, "in\n{}", self.screen());
        self
    }

    /// What the screen says of each mark, as a key steps through them.
    fn explanations(&mut self) -> Vec<String> {
        let mut lines = vec![];
        loop {
            self.app.update(Action::Explain(Direction::Forward));
            let frame = self.is_whole().draw().0;
            let line = self.screen().lines().last().unwrap().trim().into();
            if lines.first().is_some_and(|(first, _)| *first == frame) {
                self.app.update(Action::Close);
                return lines.into_iter().map(|(_, line)| line).collect();
            }
            lines.push((frame, line));
        }
    }

    #[track_caller]
    fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn is_whole(&mut self) -> &mut Self {
        let scene = self.draw().1;
        assert!(scene.lacks().is_empty(), "{:?} left out of\n{}", scene.lacks(), self.screen());
        self
    }
}
