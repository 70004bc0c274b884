//! A debrief in three pages: write the notes, confirm each turn, and look up a point for one.

use crossterm::event::Event;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};

use crate::coach::Coach;
use crate::coach::documents::Naming;
use crate::domain::Level;
use crate::domain::documents::TurnResult;
use crate::text::count;
use crate::tui::editor::Editor;
use crate::tui::form::Closed;
use crate::tui::form::field::{self, Field};
use crate::tui::keys::{Key, key, nested, quiet};
use crate::tui::link::{Link, Slot};
use crate::tui::list::{List, MOVES, Move};
use crate::tui::prose::{Prose, fit};
use crate::tui::theme::{self, CAUTION, FAINT, PLAIN, STRONG};
use crate::view::documents::{DebriefView, Subject, TurnDraft};

const GUIDE: &str = "Begin each question with `Q:`, each follow-up with `Follow-up:` and each \
    answer with `A:`. A path alone reads that file. You confirm points and results next.";

pub struct DebriefForm {
    field: Field,
    /// The selected job's, for notes that name none.
    company: Option<String>,
    page: Page,
    /// Whether the latest key tried to save, and was told what that leaves out.
    warned: bool,
    subjects: Vec<Subject>,
    arriving_subjects: Slot<Vec<Subject>>,
    arriving: Slot<DebriefView>,
    closed: Slot<Closed>,
}

enum Page {
    Writing,
    Confirming { debrief: DebriefView, list: List, search: Option<Box<(Editor, List)>> },
}

#[derive(Clone, Copy)]
pub enum Action {
    Next,
    Back,
    Field(field::Action),
    Move(Move),
    Result(TurnResult),
    Deeper(i8),
    Search,
    LeaveOut,
}

impl DebriefForm {
    pub fn new(company: Option<&str>, link: &Link) -> Self {
        let form = Self {
            field: Field::new("Q: How does Redis rewrite the AOF?"),
            company: company.map(str::to_owned),
            page: Page::Writing,
            warned: false,
            subjects: Vec::new(),
            arriving_subjects: Slot::default(),
            arriving: Slot::default(),
            closed: Slot::default(),
        };
        link.fetch(&form.arriving_subjects, |coach| coach.debrief_subjects());
        form
    }

    pub fn is_typing(&self) -> bool {
        !matches!(self.page, Page::Confirming { search: None, .. })
    }

    pub fn has_unsaved_text(&self) -> bool {
        self.field.has_unsaved_text() || matches!(self.page, Page::Confirming { .. })
    }

    pub fn keys(&self) -> Vec<Key<Action>> {
        let back = key("Esc", "back", Action::Back);
        match self.page {
            Page::Writing => [
                vec![key("^D ^S", "read it", Action::Next), back],
                nested(Field::keys(), Action::Field),
            ]
            .concat(),
            Page::Confirming { search: Some(_), .. } => vec![
                key("Enter", "choose", Action::Next),
                key("↓", "down", Action::Move(Move::Down)),
                quiet("↑", "up", Action::Move(Move::Up)),
                back,
            ],
            Page::Confirming { search: None, .. } => {
                let mut keys = vec![
                    key("^D ^S", "save", Action::Next),
                    key("p", "passed", Action::Result(TurnResult::Passed)),
                    key("f", "failed", Action::Result(TurnResult::Failed)),
                    key("/ Enter", "point", Action::Search),
                    key("+", "level", Action::Deeper(1)),
                    key("x", "leave out", Action::LeaveOut),
                    key("n", "didn't know", Action::Result(TurnResult::DontKnow)),
                    quiet("-", "a level lower", Action::Deeper(-1)),
                    back,
                ];
                keys.extend(nested(MOVES, Action::Move));
                keys
            }
        }
    }

    pub fn act(&mut self, action: Action, link: &Link) {
        let Page::Confirming { debrief, list, search } = &mut self.page else {
            return self.act_on_notes(action, link);
        };
        let (position, length) = (list.selected, debrief.turns.len());
        let left_out = debrief.turns.iter().filter(|turn| !debrief.counts(turn)).count();
        let warned = std::mem::take(&mut self.warned);
        let turn = &mut debrief.turns[position];
        match (action, search.as_deref_mut()) {
            (Action::Move(step), Some((typed, found))) => {
                found.step(step, matching(&self.subjects, typed).len())
            }
            (Action::Next, Some((typed, found))) => {
                if let Some(subject) = matching(&self.subjects, typed).get(found.selected) {
                    debrief.set_subject(position, Some((*subject).clone()));
                    *search = None;
                }
            }
            (_, Some(_)) => *search = None,
            (Action::Next, None) if left_out > 0 && !warned => {
                self.warned = true;
                link.notice(format!(
                    "{} without a point or a result will not be kept. Save again if that is right.",
                    count(left_out, "question")
                ));
            }
            (Action::Next, None) => {
                let (debrief, link_back) = (debrief.clone(), link.clone());
                link.fetch(&self.closed, move |coach| {
                    let (source, _) = coach.add_debrief(&debrief, &Naming::default())?;
                    link_back.notice(format!("Saved as {source}."));
                    Ok(Closed::Saved(source))
                });
            }
            (Action::Move(step), None) => list.step(step, length),
            (Action::Result(result), None) => {
                turn.result = Some(result);
                list.step(Move::Down, length);
            }
            (Action::Deeper(by), None) => {
                turn.level = Level::clamped(turn.level.get().saturating_add_signed(by))
            }
            (Action::Search, None) => {
                *search = Some(Box::new((Editor::new("Part of a name"), List::default())))
            }
            (Action::LeaveOut, None) => turn.subject = None,
            (Action::Back | Action::Field(_), None) => self.page = Page::Writing,
        }
    }

    pub fn type_in(&mut self, event: &Event) {
        match &mut self.page {
            Page::Writing => self.field.editor.type_in(event),
            Page::Confirming { search, .. } => search.iter_mut().for_each(|search| {
                search.0.type_in(event);
                search.1 = List::default();
            }),
        }
    }

    pub fn refresh(&mut self, link: &Link) -> Option<Closed> {
        self.field.refresh();
        self.subjects.extend(self.arriving_subjects.take().into_iter().flatten());
        match self.arriving.take() {
            Some(debrief) if debrief.speakers_told_apart => {
                let debrief = DebriefView {
                    company: debrief.company.clone().or(self.company.clone()),
                    ..debrief
                };
                self.page = Page::Confirming { debrief, list: List::default(), search: None };
            }
            Some(debrief) => link.notice(debrief.warnings.join(" ")),
            None => {}
        }
        self.closed.take()
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let Page::Confirming { debrief, list, search } = &mut self.page else {
            let mut guide = Prose::new(area.width.saturating_sub(2));
            guide.item(" ", [Span::styled(GUIDE, FAINT)]);
            let rows = Constraint::Length(guide.lines.len() as u16);
            let [notes, below] = Layout::vertical([Constraint::Fill(1), rows]).areas(area);
            frame.render_widget(Text::from(guide.lines), below);
            return self.field.draw(frame, notes, "Debrief of a real interview");
        };
        let [turns, detail] = Layout::vertical([Constraint::Fill(1); 2]).areas(area);
        let company = debrief.company.as_ref().map(|name| format!(" · {name}"));
        let turns = theme::pane(
            frame,
            turns,
            &format!("Confirm each point and result{}", company.unwrap_or_default()),
        );
        list.draw(frame, turns, &debrief.turns, |turn| {
            row(turn, debrief.counts(turn), turns.width)
        });

        if let Some((typed, found)) = search.as_deref_mut() {
            let inner = theme::pane(frame, detail, "What was it about?");
            let [line, rows] =
                Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inner);
            typed.draw(frame, line, true);
            let subjects = matching(&self.subjects, typed);
            return found.draw(frame, rows, &subjects, |subject| subject.name().into());
        }
        let (inner, turn) =
            (theme::pane(frame, detail, "This turn"), &debrief.turns[list.selected]);
        let mut prose = Prose::new(inner.width);
        debrief.warnings.iter().for_each(|warning| prose.paragraph(warning, CAUTION));
        let about = turn.subject.as_ref().map_or("nothing yet, so it is left out", Subject::name);
        let level = format!("{}, {}", turn.level, turn.level.theme());
        for (label, text) in [
            ("About ", about),
            ("Level ", &level),
            ("Asked ", &turn.question),
            ("You   ", &turn.answer),
        ] {
            prose.item(Span::styled(label, STRONG), [Span::raw(text)]);
        }
        frame.render_widget(Text::from(prose.lines), inner);
    }

    fn act_on_notes(&mut self, action: Action, link: &Link) {
        match (action, self.field.path()) {
            (Action::Next, Some(path)) => self.field.load(path, link),
            (Action::Next, None) => {
                let arriving = self.arriving.clone();
                self.field.read(link, Coach::read_debrief, move |_, debrief| {
                    arriving.put(debrief);
                    Ok(())
                });
            }
            (Action::Field(action), _) => self.field.act(action, link),
            _ if self.field.may_discard(link) => self.closed.put(Closed::Cancelled),
            _ => {}
        }
    }
}

/// Those that have every typed word in their name, then those that have it in their id.
fn matching<'a>(subjects: &'a [Subject], typed: &Editor) -> Vec<&'a Subject> {
    let typed = typed.text().to_lowercase();
    let has_all =
        |text: &str| typed.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let (named, others): (Vec<_>, Vec<_>) =
        subjects.iter().partition(|subject| has_all(subject.name()));
    named.into_iter().chain(others.into_iter().filter(|subject| has_all(subject.id()))).collect()
}

fn row(turn: &TurnDraft, counts: bool, width: u16) -> Line<'static> {
    let room = usize::from(width).saturating_sub(20) / 2;
    let question = format!("{}{}", if turn.follow_up { "↳ " } else { "" }, turn.question);
    Line::from(vec![
        Span::raw(fit(&question, room) + " "),
        Span::styled(fit(turn.subject.as_ref().map_or("", Subject::name), room) + " ", FAINT),
        Span::styled(turn.outcome(), if counts { PLAIN } else { CAUTION }),
    ])
}
