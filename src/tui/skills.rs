//! The Skills screen: every point with its band, and the way down to the evidence.

mod chart;
mod corrections;
mod evidence;
mod tree;

use corrections::Choice;
use crossterm::event::Event;
use evidence::EvidencePage;
use ratatui::Frame;
use ratatui::layout::Rect;
use tree::Tree;

use super::chooser::{self, Chooser};
use super::keys::{Key, key, nested};
use super::link::{Link, Message, Slot};
use super::list::{MOVES, Move};
use super::page::Page;
use super::screen::Screen;
use crate::coach::Request;
use crate::domain::Scope;
use crate::view::document::Document;
use crate::view::evidence::WhyView;
use crate::view::skills::SkillsView;

#[derive(Default)]
pub struct Skills {
    arriving: Slot<SkillsView>,
    tree: Tree,
    arriving_why: Slot<WhyView>,
    evidence: Option<EvidencePage>,
    arriving_lesson: Slot<Document>,
    lesson: Option<Page>,
    chooser: Option<Chooser<Choice>>,
}

#[derive(Clone, Copy)]
pub enum Action {
    Open,
    Practise,
    Learn,
    Correct,
    Search,
    EndSearch,
    Move(Move),
    Back,
    Chooser(chooser::Action),
}

impl Skills {
    fn subject(&self) -> Option<Scope> {
        self.evidence.as_ref().map(|page| page.why.id.clone()).or_else(|| self.tree.selected())
    }

    pub fn fetch(&self, link: &Link) {
        link.fetch(&self.arriving, |coach| coach.skills());
        self.evidence.iter().for_each(|page| self.fetch_why(page.why.id.clone(), link));
    }

    fn fetch_why(&self, id: Scope, link: &Link) {
        link.fetch(&self.arriving_why, move |coach| coach.why(id.as_str()));
    }
}

impl Screen for Skills {
    type Action = Action;

    fn keys(&self) -> Vec<Key<Action>> {
        let (back, practise) =
            (key("Esc", "back", Action::Back), key("p", "practise", Action::Practise));
        let own = if self.chooser.is_some() {
            return nested(chooser::keys(), Action::Chooser);
        } else if self.lesson.is_some() {
            vec![back]
        } else if let Some(page) = &self.evidence {
            let learn = page.why.is_point().then_some(key("l", "learn", Action::Learn));
            [practise, key("c", "correct…", Action::Correct)]
                .into_iter()
                .chain(learn)
                .chain([back])
                .collect()
        } else if self.tree.is_typing {
            let moves = [
                key("↓", "down", Action::Move(Move::Down)),
                key("↑", "up", Action::Move(Move::Up)),
            ];
            return [
                [key("Enter", "done", Action::EndSearch), key("Esc", "clear", Action::Back)],
                moves,
            ]
            .concat();
        } else {
            let clear =
                self.tree.is_filtered().then_some(key("Esc", "clear the search", Action::Back));
            [key("Enter", "evidence", Action::Open), practise, key("/", "search", Action::Search)]
                .into_iter()
                .chain(clear)
                .collect()
        };
        [own, nested(MOVES, Action::Move)].concat()
    }

    fn act(&mut self, action: Action, link: &Link) {
        match (action, self.subject()) {
            (Action::Search, _) => self.tree.is_typing = true,
            (Action::EndSearch, _) => self.tree.is_typing = false,
            (Action::Move(step), _) => match (&mut self.lesson, &mut self.evidence) {
                (Some(lesson), _) => lesson.scroll.step(step),
                (_, Some(page)) => page.scroll.step(step),
                _ => self.tree.step(step),
            },
            (Action::Back, _) => {
                if self.lesson.take().is_none() && self.evidence.take().is_none() {
                    self.tree.clear_search();
                }
            }
            (Action::Chooser(action), Some(id)) => {
                if let Some(choice) = chooser::act(&mut self.chooser, action) {
                    self.chooser = corrections::carry_out(choice, &id, link);
                    self.fetch(link);
                }
            }
            (Action::Open, Some(id)) => self.fetch_why(id, link),
            (Action::Practise | Action::Learn, Some(id)) if !self.tree.has_ladder(&id) => {
                self.chooser = Some(corrections::without_ladder())
            }
            (Action::Practise, Some(id)) => link.send(Message::Practise(Request::on(id))),
            (Action::Learn, Some(id)) => {
                link.fetch(&self.arriving_lesson, move |coach| coach.learn(id.as_str()))
            }
            (Action::Correct, _) => {
                self.chooser = self.evidence.as_ref().map(|page| corrections::offered(&page.why))
            }
            (_, None) => {}
        }
    }

    fn is_typing(&self) -> bool {
        self.tree.is_typing
    }

    fn type_in(&mut self, event: &Event, _: &Link) {
        self.tree.type_in(event);
    }

    fn open(&mut self, link: &Link) {
        self.fetch(link);
    }

    fn refresh(&mut self, link: &Link) {
        if let Some(view) = self.arriving.take() {
            let shown = view.findings.iter().map(|view| view.finding.id.clone()).collect();
            link.run(move |session| session.coach.disclose(shown, "skills"));
            link.run(|session| session.coach.catch_up());
            self.tree.show(view);
        }
        self.evidence = self.arriving_why.take().map(EvidencePage::new).or(self.evidence.take());
        self.lesson = self.arriving_lesson.take().map(Page::new).or(self.lesson.take());
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, link: &Link) {
        match (&mut self.lesson, &mut self.evidence) {
            (Some(lesson), _) => lesson.draw(frame, area, link),
            (_, Some(page)) => page.draw(frame, area, link),
            _ => self.tree.draw(frame, area),
        }
        self.chooser.iter_mut().for_each(|chooser| chooser.draw(frame, area));
    }
}
