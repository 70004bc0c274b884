//! The Jobs screen: postings and applications, with the match card of the selected one.

mod card;
mod debrief;
mod step;

use card::Card;
use crossterm::event::Event;
use debrief::DebriefForm;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use step::StepForm;

use super::chooser::{self, Chooser};
use super::form::{self, DocumentForm};
use super::keys::{Key, key, nested, quiet};
use super::link::{Link, Message, Slot};
use super::list::{List, MOVES, Move};
use super::prose::{Prose, fit};
use super::screen::Screen;
use super::theme::{self, ACCENT, FAINT, PLAIN};
use crate::coach::Request;
use crate::coach::documents::DocumentKind;
use crate::domain::SourceRef;
use crate::view::documents::{JobsView, MatchView, readiness};

const MOST_JOB_ROWS: usize = 5;

#[derive(Default)]
pub struct JobsScreen {
    arriving: Slot<JobsView>,
    view: Option<JobsView>,
    list: List,
    /// The job to select once it is in the list.
    wanted: Option<SourceRef>,
    card: Card,
    mode: Mode,
    forgetting: Option<Chooser<SourceRef>>,
}

#[derive(Default)]
enum Mode {
    #[default]
    Browsing,
    Adding(Box<DocumentForm>),
    Noting(Box<StepForm>),
    Debriefing(Box<DebriefForm>),
}

#[derive(Clone, Copy)]
pub enum Action {
    Add,
    Edit,
    Practise,
    Interview,
    Note,
    Debrief,
    AskToForget,
    Forget(chooser::Action),
    Job(Move),
    Row(Move),
    Form(form::Action),
    Step(step::Action),
    Turns(debrief::Action),
}

impl JobsScreen {
    fn job(&self) -> Option<&MatchView> {
        self.view.as_ref()?.jobs.get(self.list.selected)
    }

    fn act_on_job(&mut self, action: Action, job: &MatchView, link: &Link) {
        match action {
            Action::Edit => {
                let form = DocumentForm::editing(DocumentKind::Posting, &job.source, link);
                self.mode = Mode::Adding(Box::new(form));
            }
            Action::Practise => {
                match self.card.row(job).and_then(|row| Some((row.practise.as_ref()?, row))) {
                    Some((scope, row)) => {
                        link.send(Message::Practise(Request {
                            level: row.requirement.level,
                            ..Request::on(scope)
                        }));
                    }
                    None => link.notice("viva has no questions for this one yet."),
                }
            }
            Action::Interview => {
                let job = Some(job.source.to_string());
                link.send(Message::Practise(Request { job, ..Request::default() }));
            }
            Action::Note => self.mode = Mode::Noting(Box::new(StepForm::new(job))),
            Action::AskToForget => {
                let (question, source) = (format!("Forget {}?", job.heading()), job.source.clone());
                let yes = "Erase it and its steps; my answers stay";
                self.forgetting = Some(Chooser::confirm(question, "Keep it", yes, source));
            }
            Action::Row(step) => self.card.step(step, job),
            _ => {}
        }
    }

    fn draw_jobs(&mut self, frame: &mut Frame, area: Rect) {
        let Some(view) = &self.view else { return };
        if view.jobs.is_empty() {
            let inner = theme::pane(frame, area, "Jobs");
            let mut prose = Prose::new(inner.width);
            prose.paragraph(
                "Press a and paste a posting, or give the path of a file. viva sets each requirement \
                 beside your resume and your answers, and practises what is not yet held.",
                PLAIN,
            );
            prose.blank();
            prose.item(
                Span::styled("Your technologies  ", FAINT),
                [readiness(&view.profile).into()],
            );
            return frame.render_widget(Text::from(prose.lines), inner);
        }
        let rows = Constraint::Length(view.jobs.len().min(MOST_JOB_ROWS) as u16 + 2);
        let [list, card] = Layout::vertical([rows, Constraint::Fill(1)]).areas(area);
        let list = theme::pane(frame, list, "Jobs");
        let room = usize::from(list.width).saturating_sub(36).min(60);
        self.list.draw(frame, list, &view.jobs, |job| {
            let status = Span::styled(
                fit(&job.status, 32),
                if job.next_interview.is_some() { ACCENT } else { FAINT },
            );
            Line::from(vec![
                Span::styled(fit(&job.heading(), room), if job.open { PLAIN } else { FAINT }),
                "  ".into(),
                status,
            ])
        });
        self.card.draw(frame, card, &view.jobs[self.list.selected]);
    }
}

impl Screen for JobsScreen {
    type Action = Action;

    fn keys(&self) -> Vec<Key<Action>> {
        let (add, debrief) = (key("a", "add", Action::Add), key("d", "debrief", Action::Debrief));
        match &self.mode {
            Mode::Adding(form) => nested(form.keys(), Action::Form),
            Mode::Noting(form) => nested(form.keys(), Action::Step),
            Mode::Debriefing(form) => nested(form.keys(), Action::Turns),
            Mode::Browsing if self.forgetting.is_some() => nested(chooser::keys(), Action::Forget),
            Mode::Browsing if self.job().is_none() => vec![add, debrief],
            Mode::Browsing => {
                let has_several = self.view.as_ref().is_some_and(|view| view.jobs.len() > 1);
                let mut keys = vec![
                    key("Enter p", "practise", Action::Practise),
                    Key {
                        in_footer: has_several,
                        ..key("→ l", "next job", Action::Job(Move::Down))
                    },
                    quiet("← h", "previous job", Action::Job(Move::Up)),
                    key("m", "mock interview", Action::Interview),
                    key("i", "date or step", Action::Note),
                    debrief,
                    add,
                    key("e", "edit", Action::Edit),
                    key("D", "forget", Action::AskToForget),
                ];
                keys.extend(nested(MOVES, Action::Row));
                keys
            }
        }
    }

    fn act(&mut self, action: Action, link: &Link) {
        match (action, &mut self.mode) {
            (Action::Form(action), Mode::Adding(form)) => form.act(action, link),
            (Action::Step(action), Mode::Noting(form)) => form.act(action, link),
            (Action::Turns(action), Mode::Debriefing(form)) => form.act(action, link),
            (Action::Add, _) => {
                self.mode = Mode::Adding(Box::new(DocumentForm::new(DocumentKind::Posting)))
            }
            (Action::Debrief, _) => {
                let company = self.job().and_then(|job| job.company.as_deref());
                self.mode = Mode::Debriefing(Box::new(DebriefForm::new(company, link)));
            }
            (Action::Forget(action), _) => {
                if let Some(source) = chooser::act(&mut self.forgetting, action) {
                    link.run(move |session| session.coach.forget(source.as_str()).map(drop));
                    self.open(link);
                }
            }
            (Action::Job(step), _) => {
                self.list.step(step, self.view.as_ref().map_or(0, |view| view.jobs.len()));
                self.card = Card::default();
            }
            _ => {
                self.job().cloned().into_iter().for_each(|job| self.act_on_job(action, &job, link))
            }
        }
    }

    fn is_typing(&self) -> bool {
        match &self.mode {
            Mode::Adding(_) | Mode::Noting(_) => true,
            Mode::Debriefing(form) => form.is_typing(),
            Mode::Browsing => false,
        }
    }

    fn has_unsaved_text(&self) -> bool {
        match &self.mode {
            Mode::Adding(form) => form.has_unsaved_text(),
            Mode::Debriefing(form) => form.has_unsaved_text(),
            Mode::Browsing | Mode::Noting(_) => false,
        }
    }

    fn type_in(&mut self, event: &Event, link: &Link) {
        match &mut self.mode {
            Mode::Adding(form) => form.type_in(event, link),
            Mode::Noting(form) => form.type_in(event),
            Mode::Debriefing(form) => form.type_in(event),
            Mode::Browsing => {}
        }
    }

    fn open(&mut self, link: &Link) {
        link.fetch(&self.arriving, |coach| coach.jobs());
    }

    fn refresh(&mut self, link: &Link) {
        let closed = match &mut self.mode {
            Mode::Adding(form) => form.refresh(link),
            Mode::Noting(form) => form.refresh(),
            Mode::Debriefing(form) => form.refresh(link),
            Mode::Browsing => None,
        };
        if let Some(closed) = closed {
            if let form::Closed::Saved(source) = closed {
                self.wanted = Some(source);
            }
            self.mode = Mode::Browsing;
            self.open(link);
        }
        if let Some(view) = self.arriving.take() {
            link.fetch_deadline();
            // The order follows the dates, so the selection follows its job.
            let selected = self.job().map(|job| job.source.clone());
            let position = |source| view.jobs.iter().position(|job| job.source == source);
            let position = self.wanted.take().and_then(position).or(selected.and_then(position));
            (self.list, self.view) = (List::at(position.unwrap_or(0)), Some(view));
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &Link) {
        match &mut self.mode {
            Mode::Adding(form) => form.draw(frame, area),
            Mode::Noting(form) => form.draw(frame, area),
            Mode::Debriefing(form) => form.draw(frame, area),
            Mode::Browsing => self.draw_jobs(frame, area),
        }
        self.forgetting.iter_mut().for_each(|confirm| confirm.draw(frame, area));
    }
}
