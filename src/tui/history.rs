//! The History screen: past interviews, two attempts side by side, and the calibration chart.

mod attempts;
mod calibration;

use attempts::Attempts;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::chooser::{self, Chooser};
use super::keys::{Key, key, nested};
use super::link::{Link, Message, Slot};
use super::list::{List, MOVES, Move};
use super::page::Page;
use super::prose::fit;
use super::report::{self, Report};
use super::screen::Screen;
use super::theme::{self, FAINT};
use crate::coach::{Coach, Request};
use crate::domain::SourceRef;
use crate::error::Result;
use crate::text::count;
use crate::view::evidence::{Calibration, SourceView};
use crate::view::history::{HistoryView, Past, Repeated};

#[derive(Default)]
pub struct History {
    arriving: Slot<HistoryView>,
    view: Option<HistoryView>,
    list: List,
    opening: Slot<Opened>,
    opened: Option<Opened>,
    chooser: Option<Chooser<Choice>>,
}

enum Opened {
    Report(Box<Report>),
    Page(Page),
    Attempts(Attempts),
    Calibration(Calibration),
}

enum Choice {
    Compare(Repeated),
    Forget(SourceRef),
}

#[derive(Clone, Copy)]
pub enum Action {
    Open,
    Compare,
    Calibration,
    Forget,
    Move(Move),
    Back,
    Report(report::Action),
    Attempts(attempts::Action),
    Chooser(chooser::Action),
}

impl History {
    pub fn open_report(&mut self, source: SourceRef, link: &Link) {
        self.fetch(link, move |coach| {
            Ok(match coach.past(Some(source.as_str()))? {
                Past::Held(report) => Opened::Report(Box::new(Report::new(report))),
                past => Opened::Page(Page::new(past.document())),
            })
        });
    }

    fn fetch(&self, link: &Link, job: impl FnOnce(&mut Coach) -> Result<Opened> + Send + 'static) {
        link.fetch(&self.opening, job);
    }

    fn interviews(&self) -> &[(SourceView, String)] {
        self.view.as_ref().map_or(&[], |view| &view.interviews)
    }

    fn choose(&mut self, choice: Choice, link: &Link) {
        match choice {
            Choice::Compare(rung) => self.fetch(link, move |coach| {
                Ok(Opened::Attempts(Attempts::new(&rung, coach.why(rung.point.as_str())?)))
            }),
            Choice::Forget(source) => {
                link.run(move |session| {
                    session.coach.forget(source.as_str()).and(session.reload())
                });
                self.open(link);
            }
        }
    }
}

impl Screen for History {
    type Action = Action;

    fn keys(&self) -> Vec<Key<Action>> {
        let back = vec![key("Esc", "back", Action::Back)];
        match &self.opened {
            _ if self.chooser.is_some() => nested(chooser::keys(), Action::Chooser),
            Some(Opened::Report(report)) if report.is_checking() => {
                nested(report.keys(), Action::Report)
            }
            Some(Opened::Report(report)) => [back, nested(report.keys(), Action::Report)].concat(),
            Some(Opened::Page(_)) => [back, nested(MOVES, Action::Move)].concat(),
            Some(Opened::Attempts(_)) => {
                [back, nested(attempts::keys(), Action::Attempts)].concat()
            }
            Some(Opened::Calibration(_)) => back,
            None if self.view.is_none() => Vec::new(),
            None if self.interviews().is_empty() => {
                vec![key("Enter", "start an interview", Action::Open)]
            }
            None => {
                let own = vec![
                    key("Enter", "report", Action::Open),
                    key("s", "side by side", Action::Compare),
                    key("c", "calibration", Action::Calibration),
                    key("D", "forget", Action::Forget),
                ];
                [own, nested(MOVES, Action::Move)].concat()
            }
        }
    }

    fn act(&mut self, action: Action, link: &Link) {
        let (selected, length) = (
            self.interviews().get(self.list.selected).map(|(i, _)| i.source.clone()),
            self.interviews().len(),
        );
        match (action, &mut self.opened) {
            (Action::Open, _) => match selected {
                Some(source) => self.open_report(source, link),
                None => link.send(Message::Practise(Request::default())),
            },
            (Action::Compare, _) => match self
                .view
                .as_ref()
                .map(|view| &view.repeated)
                .filter(|rungs| !rungs.is_empty())
            {
                Some(rungs) => {
                    let choice = |r: &Repeated| {
                        (
                            format!("{} {} · {}", r.title, r.level, count(r.attempts, "attempt")),
                            Choice::Compare(r.clone()),
                        )
                    };
                    self.chooser =
                        Some(Chooser::new("Compare attempts at", rungs.iter().map(choice)));
                }
                None => {
                    link.notice("No question has been answered twice yet. A drill brings one back.")
                }
            },
            (Action::Calibration, _) => {
                self.fetch(link, |coach| coach.calibration().map(Opened::Calibration))
            }
            (Action::Forget, _) => {
                self.chooser = selected.map(|source| {
                    let question = format!("Forget {source} and its answers?");
                    Chooser::confirm(
                        question,
                        "Keep it",
                        "Erase it for good",
                        Choice::Forget(source),
                    )
                });
            }
            (Action::Chooser(action), _) => chooser::act(&mut self.chooser, action)
                .into_iter()
                .for_each(|choice| self.choose(choice, link)),
            (Action::Back, _) => self.opened = None,
            (Action::Move(step), Some(Opened::Page(page))) => page.scroll.step(step),
            (Action::Move(step), _) => self.list.step(step, length),
            (Action::Attempts(action), Some(Opened::Attempts(attempts))) => attempts.act(action),
            (Action::Report(action), Some(Opened::Report(report))) => {
                let was_checking = report.is_checking();
                report.act(action, link);
                if was_checking && !report.is_checking() {
                    let source = report.view.source.clone();
                    self.open_report(source, link);
                }
            }
            (Action::Attempts(_) | Action::Report(_), _) => {}
        }
    }

    fn open(&mut self, link: &Link) {
        self.opened = None;
        link.fetch(&self.arriving, |coach| coach.history());
    }

    fn refresh(&mut self, _: &Link) {
        self.view = self.arriving.take().or(self.view.take());
        match (self.opening.take(), &mut self.opened) {
            // The same report again after a check: the user keeps their place in it.
            (Some(Opened::Report(new)), Some(Opened::Report(old)))
                if new.view.source == old.view.source =>
            {
                old.view = new.view
            }
            (Some(opened), _) => self.opened = Some(opened),
            (None, _) => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, link: &Link) {
        match &mut self.opened {
            Some(Opened::Report(report)) => report.draw(frame, area, link),
            Some(Opened::Page(page)) => page.draw(frame, area, link),
            Some(Opened::Attempts(attempts)) => attempts.draw(frame, area, link),
            Some(Opened::Calibration(view)) => calibration::draw(frame, area, view),
            None => {
                let inner = theme::pane(frame, area, "History");
                let Some(view) = &self.view else { return };
                if view.interviews.is_empty() {
                    frame.render_widget(
                        Line::styled("No interviews yet. Enter asks the first question.", FAINT),
                        inner,
                    );
                }
                self.list.draw(frame, inner, &view.interviews, |(interview, asked)| {
                    row(interview, asked, inner.width)
                });
            }
        }
        self.chooser.iter_mut().for_each(|chooser| chooser.draw(frame, area));
    }
}

fn row(interview: &SourceView, technologies: &str, width: u16) -> Line<'static> {
    let SourceView { day, about, kind, questions, source, .. } = interview;
    let what = match interview.is_imported() {
        true if about.is_empty() => format!("A {kind} interview"),
        true => format!("{about} ({kind})"),
        false => about.clone(),
    };
    let (what, questions) = (fit(&what, 20), fit(&count(*questions, "question"), 13));
    let mut line = Line::from(format!("{day}  {what} {questions} "));
    if width < theme::WIDE {
        line.push_span(technologies.to_owned());
    } else {
        line.extend([fit(technologies, 44).into(), Span::styled(format!(" {source}"), FAINT)]);
    }
    line
}
