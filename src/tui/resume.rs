//! The Resume screen: the defense outline, each line, and each experience.

mod corrections;
mod details;

use corrections::Choice;
use crossterm::event::Event;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::chooser::{self, Chooser};
use super::form::{self, DocumentForm};
use super::keys::{Key, key, nested, quiet};
use super::link::{Link, Message, Slot};
use super::list::{List, MOVES, Move};
use super::prose::{Prose, fit};
use super::screen::{Screen, Tab};
use super::scroll::Scroll;
use super::theme::{self, ACCENT, FAINT, PLAIN, STRONG};
use crate::coach::Request;
use crate::coach::documents::DocumentKind;
use crate::domain::{FindingId, SourceRef};
use crate::view::resume::{LineView, ResumeReview};

#[derive(Default)]
pub struct ResumeScreen {
    arriving: Slot<ResumeReview>,
    review: Option<ResumeReview>,
    page: Page,
    /// One for each page.
    lists: [List; 3],
    details: Scroll,
    adding: Option<DocumentForm>,
    correcting: Option<Chooser<Choice>>,
    corrected: Slot<SourceRef>,
    /// The corrections made here, the latest last.
    undoable: Vec<SourceRef>,
    /// The findings that the details last showed.
    disclosed: Vec<FindingId>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Outline,
    Lines,
    Experiences,
}

const PAGES: [(Page, &str); 3] = [
    (Page::Outline, "Defense outline"),
    (Page::Lines, "Lines"),
    (Page::Experiences, "Experiences"),
];

#[derive(Clone, Copy)]
pub enum Action {
    Practise,
    TurnPage(usize),
    Move(Move),
    ScrollDetails(Move),
    Add,
    Edit,
    Form(form::Action),
    Correct,
    Chooser(chooser::Action),
    Undo,
    Workshop,
}

impl ResumeScreen {
    fn selected(&self) -> usize {
        self.lists[self.page as usize].selected
    }

    /// Of the selected row. An experience is practised on its first line that the outline has.
    fn topics(&self, review: &ResumeReview) -> Vec<String> {
        let selected = self.selected();
        match self.page {
            Page::Outline => {
                Vec::from_iter(review.outline.get(selected).map(|line| line.topic.clone()))
            }
            Page::Lines => {
                review.lines.get(selected).map(|line| line.topics.clone()).unwrap_or_default()
            }
            Page::Experiences => {
                let own = review.lines.iter().filter(|line| line.experience == Some(selected));
                let topics =
                    own.flat_map(|line| &line.topics).filter(|topic| Request::names_a_line(topic));
                let is_listed =
                    |topic: &&String| review.outline.iter().any(|line| line.topic == **topic);
                Vec::from_iter(topics.min_by_key(|topic| !is_listed(topic)).cloned())
            }
        }
    }

    fn corrections(&self, review: &ResumeReview) -> Option<Chooser<Choice>> {
        match self.page {
            Page::Outline | Page::Lines => corrections::of_line(self.written(review)?, review),
            Page::Experiences => {
                corrections::of_experience(review.experiences.get(self.selected())?, review)
            }
        }
    }

    /// Each row's text, its standing, and whether it is a heading.
    fn rows<'a>(&self, review: &'a ResumeReview) -> Vec<(&'a str, String, bool)> {
        match self.page {
            Page::Outline => {
                review.outline.iter().map(|l| (&*l.line, l.standing.clone(), false)).collect()
            }
            Page::Lines => {
                review.lines.iter().map(|l| (&*l.text, l.standing.clone(), l.is_heading)).collect()
            }
            Page::Experiences => {
                review.experiences.iter().map(|e| (&*e.title, e.standing(), false)).collect()
            }
        }
    }

    fn describe(&self, review: &ResumeReview, prose: &mut Prose) {
        let selected = self.selected();
        match self.page {
            Page::Outline => review.outline.get(selected).into_iter().for_each(|line| {
                details::outline_line(prose, line, self.written(review));
            }),
            Page::Lines => {
                review.lines.get(selected).into_iter().for_each(|l| details::line(prose, l))
            }
            Page::Experiences => {
                review
                    .experiences
                    .get(selected)
                    .into_iter()
                    .for_each(|e| details::experience(prose, e));
            }
        }
    }

    /// The resume's own line behind the selected row.
    fn written<'a>(&self, review: &'a ResumeReview) -> Option<&'a LineView> {
        match self.page {
            Page::Outline => {
                let topic = &review.outline.get(self.selected())?.topic;
                review
                    .lines
                    .iter()
                    .find(|line| Request::names_a_line(topic) && line.topics.contains(topic))
            }
            Page::Lines => review.lines.get(self.selected()),
            Page::Experiences => None,
        }
    }

    fn disclose(&mut self, link: &Link) {
        let Some(review) = &self.review else { return };
        let findings = match self.page {
            Page::Experiences => review.experiences.get(self.selected()).map(|e| &e.findings),
            Page::Outline | Page::Lines => self.written(review).map(|line| &line.findings),
        };
        let open = findings.into_iter().flatten().filter(|view| view.finding.state.is_open());
        let shown: Vec<_> = open.map(|view| view.finding.id.clone()).collect();
        if shown != self.disclosed {
            self.disclosed = shown.clone();
            link.run(move |session| session.coach.disclose(shown, "resume"));
        }
    }

    fn page_names(&self) -> Line<'static> {
        let name = |(page, name): (Page, &str)| match page == self.page {
            true => Span::styled(format!("[{name}] "), ACCENT.bold()),
            false => Span::styled(format!(" {name}  "), FAINT),
        };
        Line::from_iter(PAGES.map(name))
    }
}

impl Screen for ResumeScreen {
    type Action = Action;

    fn keys(&self) -> Vec<Key<Action>> {
        if let Some(form) = &self.adding {
            return nested(form.keys(), Action::Form);
        }
        if self.correcting.is_some() {
            return nested(chooser::keys(), Action::Chooser);
        }
        let Some(review) = &self.review else { return Vec::new() };
        let offers = [
            (!self.topics(review).is_empty(), key("Enter p", "practise", Action::Practise)),
            (review.source.is_some(), key("Tab → l", "page", Action::TurnPage(1))),
            (review.source.is_some(), quiet("BackTab ← h", "previous page", Action::TurnPage(2))),
            (self.corrections(review).is_some(), key("c", "correct", Action::Correct)),
            (!self.undoable.is_empty(), key("u", "undo", Action::Undo)),
            (true, key("a", "add", Action::Add)),
            (review.source.is_some(), quiet("e", "correct the text of the resume", Action::Edit)),
            (review.source.is_some(), key("W", "workshop", Action::Workshop)),
            (true, quiet("J", "scroll the details down", Action::ScrollDetails(Move::PageDown))),
            (true, quiet("K", "scroll the details up", Action::ScrollDetails(Move::PageUp))),
        ];
        let offered = offers.into_iter().filter_map(|(applies, key)| applies.then_some(key));
        offered.chain(nested(MOVES, Action::Move)).collect()
    }

    fn act(&mut self, action: Action, link: &Link) {
        let Some(review) = &self.review else { return };
        match action {
            Action::Practise => {
                link.send(Message::Practise(Request {
                    topics: self.topics(review),
                    ..Request::default()
                }));
            }
            Action::TurnPage(ahead) => {
                (self.page, self.details) =
                    (PAGES[(self.page as usize + ahead) % PAGES.len()].0, Scroll::default());
            }
            Action::Move(step) => {
                let length = self.rows(review).len();
                self.lists[self.page as usize].step(step, length);
                self.details = Scroll::default();
            }
            Action::ScrollDetails(step) => self.details.step(step),
            Action::Add => self.adding = Some(DocumentForm::new(DocumentKind::Resume)),
            Action::Edit => {
                let editing = |source| DocumentForm::editing(DocumentKind::Resume, source, link);
                self.adding = review.source.as_ref().map(editing);
            }
            Action::Form(action) => self.adding.iter_mut().for_each(|form| form.act(action, link)),
            Action::Correct => self.correcting = self.corrections(review),
            Action::Chooser(action) => {
                if let Some(choice) = chooser::act(&mut self.correcting, action) {
                    link.fetch(&self.corrected, |coach| choice.carry_out(coach));
                    self.open(link);
                }
            }
            Action::Undo => {
                if let Some(correction) = self.undoable.pop() {
                    link.run(move |session| session.coach.forget(correction.as_str()).map(drop));
                }
                self.open(link);
            }
            Action::Workshop => link.send(Message::Go(Tab::Workshop)),
        }
    }

    fn is_typing(&self) -> bool {
        self.adding.is_some()
    }

    fn has_unsaved_text(&self) -> bool {
        self.adding.as_ref().is_some_and(DocumentForm::has_unsaved_text)
    }

    fn type_in(&mut self, event: &Event, link: &Link) {
        self.adding.iter_mut().for_each(|form| form.type_in(event, link));
    }

    fn open(&mut self, link: &Link) {
        link.fetch(&self.arriving, |coach| coach.resume_review());
    }

    fn refresh(&mut self, link: &Link) {
        self.review = self.arriving.take().or(self.review.take());
        self.disclose(link);
        self.undoable.extend(self.corrected.take());
        if self.adding.take_if(|form| form.refresh(link).is_some()).is_some() {
            self.open(link);
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &Link) {
        if let Some(form) = &mut self.adding {
            return form.draw(frame, area);
        }
        let Some(review) = &self.review else {
            theme::pane(frame, area, "Resume");
            return;
        };
        let [main, side] = match area.width >= theme::WIDE {
            true => Layout::horizontal([Constraint::Fill(3), Constraint::Fill(2)]).areas(area),
            false => Layout::vertical([Constraint::Fill(1), Constraint::Fill(1)]).areas(area),
        };
        let mut prose = Prose::new(side.width.saturating_sub(4));
        self.describe(review, &mut prose);
        let inner = theme::pane(frame, side, "What interviews showed");
        self.details.draw(frame, inner, &prose.lines);

        let (title, heading) = match &review.source {
            Some(source) => (format!("Resume · {source}"), self.page_names()),
            None => (
                "Defense outline".to_owned(),
                Line::styled(
                    "From your technologies. Press a to add a resume and defend that.",
                    ACCENT,
                ),
            ),
        };
        let inner = theme::pane(frame, main, &title);
        let [top, list] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inner);
        frame.render_widget(heading, top);
        let rows = self.rows(review);
        self.lists[self.page as usize].draw(frame, list, &rows, |(text, standing, is_heading)| {
            let room = usize::from(list.width).saturating_sub(standing.len() + 3);
            Line::from(vec![
                Span::styled(fit(text, room), if *is_heading { STRONG } else { PLAIN }),
                Span::styled(format!(" {standing}"), FAINT),
            ])
        });
        self.correcting.iter_mut().for_each(|menu| menu.draw(frame, area));
    }
}
