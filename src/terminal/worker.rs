//! The thread on which the lab works.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Instant;

use super::events::Event;
use crate::app::{Lab, Request};
use crate::engine::Progress;

pub struct Worker {
    jobs: Sender<(Request, Arc<Progress>)>,
    request: Option<Request>,
    pub progress: Arc<Progress>,
    pub asked_at: Instant,
}

impl Worker {
    pub fn new(events: Sender<Event>) -> Self {
        let (jobs, queue) = channel::<(Request, Arc<Progress>)>();
        std::thread::spawn(move || {
            let mut lab = Lab::default();
            while let Ok(job) = queue.recv() {
                let (request, progress) = queue.try_iter().last().unwrap_or(job);
                lab.work_out(&request, &progress, |findings| {
                    drop(events.send(Event::Found(Box::new(findings.clone()))))
                });
            }
        });
        Self { jobs, request: None, progress: Arc::default(), asked_at: Instant::now() }
    }

    /// A new request cancels the one before.
    pub fn ask(&mut self, request: &Request) {
        if self.request.as_ref() != Some(request) {
            std::mem::take(&mut self.progress).cancel();
            self.request = Some(request.clone());
            self.asked_at = Instant::now();
            let _ = self.jobs.send((request.clone(), self.progress.clone()));
        }
    }
}
