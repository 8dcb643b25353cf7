//! What is wrong with a file: where, what, and what to do.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Source, printable};
use crate::Files;

/// One error or warning. `Display` shows it with the line that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    is_error: bool,
    file: String,
    /// The text that it is about, unless it is about the whole file.
    place: Option<(Source, Range<usize>)>,
    message: String,
    hint: Option<String>,
}

impl Problem {
    /// An error about a whole file. The message follows its name: "is missing".
    pub fn in_file(file: &str, message: impl Into<String>) -> Problem {
        let file = file.to_owned();
        let message = message.into();
        Problem(Box::new(Details { is_error: true, file, place: None, message, hint: None }))
    }

    /// An error about `span`, which is cut to its first line.
    pub(super) fn at(source: &Source, span: Range<usize>, message: impl Into<String>) -> Problem {
        let text = source.text();
        let start = text.floor_char_boundary(span.start);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end));
        let mut problem = Problem::in_file(source.name(), message);
        problem.0.place = Some((source.clone(), start..end));
        problem
    }

    /// What follows a semicolon in `message` becomes the hint.
    pub(super) fn at_with_hint(source: &Source, span: Range<usize>, message: &str) -> Problem {
        match message.split_once("; ") {
            Some((what, hint)) => Problem::at(source, span, what).hint(hint),
            None => Problem::at(source, span, message),
        }
    }

    /// Adds what to do about it.
    pub fn hint(mut self, hint: impl Into<String>) -> Problem {
        self.0.hint = Some(hint.into());
        self
    }

    /// Makes it a warning, which does not stop the data from loading.
    pub fn warning(mut self) -> Problem {
        self.0.is_error = false;
        self
    }

    /// Whether it stops the data from loading.
    pub(crate) fn is_error(&self) -> bool {
        self.0.is_error
    }

    /// The line that it is about, from 1.
    pub fn line(&self) -> Option<usize> {
        let (source, span) = self.0.place.as_ref()?;
        Some(1 + source.text()[..span.start].matches('\n').count())
    }

    /// All of it on one line, for the screen.
    pub fn summary(&self) -> String {
        let Details { file, message, hint, .. } = &*self.0;
        let place = self.line().map_or_else(String::new, |line| format!(":{line}:"));
        let hint = hint.as_ref().map_or_else(String::new, |hint| format!(" ({hint})"));
        printable(&format!("{file}{place} {message}{hint}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { is_error, file, place, message, hint } = &*self.0;
        let Some((source, span)) = place else {
            let level = if *is_error { "error" } else { "warning" };
            return write!(f, "{level}: {}", self.summary());
        };
        let marked =
            AnnotationKind::Primary.span(span.clone()).label(hint.as_deref().map(printable));
        let snippet = Snippet::source(source.text()).path(printable(file)).annotation(marked);
        let level = if *is_error { Level::ERROR } else { Level::WARNING };
        let report = [level.primary_title(printable(message)).element(snippet)];
        let rendered = Renderer::plain().render(&report);
        f.write_str(&rendered.lines().map(printable).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problem {}

/// Every problem that was found, up to [`Problems::MAX`] errors and as many warnings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// More than this many help nobody, and would make a badly broken file slow to refuse.
    pub const MAX: usize = 100;

    /// Adds one, unless it is already here.
    pub fn push(&mut self, problem: Problem) {
        // Each has its own limit, so that no number of warnings can hide an error.
        let has_room =
            if problem.is_error() { !self.is_full() } else { self.has_room_for_warnings() };
        if has_room && !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    /// Adds all of `others`.
    pub fn extend(&mut self, others: Problems) {
        for problem in others.0 {
            self.push(problem);
        }
    }

    /// Those that are not about any of `files`.
    pub(crate) fn except_in(&self, files: &Files) -> Problems {
        let is_kept =
            |problem: &&Problem| files.iter().all(|(_, file)| file.name() != problem.0.file);
        Problems(self.iter().filter(is_kept).cloned().collect())
    }

    /// Whether no more errors will be kept.
    pub fn is_full(&self) -> bool {
        self.error_count() >= Problems::MAX
    }

    /// Whether another warning would be kept.
    pub fn has_room_for_warnings(&self) -> bool {
        self.0.len() - self.error_count() < Problems::MAX
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many are errors.
    pub fn error_count(&self) -> usize {
        self.iter().filter(|problem| problem.is_error()).count()
    }

    /// Each, in the order found.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    /// The first error on one line, and how many more there are.
    pub fn summary(&self) -> String {
        let first = self.iter().find(|problem| problem.is_error()).or(self.0.first());
        let first = first.map(Problem::summary).unwrap_or_default();
        match self.error_count() {
            0 | 1 => first,
            count => format!("{first}, and {} more", count - 1),
        }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Problems {
        Problems(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sorted: Vec<&Problem> = self.iter().collect();
        sorted.sort_by_cached_key(|problem| (problem.0.file.clone(), problem.line()));
        f.write_str(&sorted.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Problems {}

/// A hint for a word that is none of `known`: the nearest of them, or else a list.
///
/// ```
/// use hindsight_data::suggest;
///
/// assert_eq!(suggest("embr", ["ember", "gale"]), "did you mean `ember`?");
/// assert_eq!(suggest("ryu", ["ember", "gale"]), "expected one of `ember`, `gale`");
/// ```
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    suggest_from(word, &known.into_iter().collect::<Vec<_>>())
}

fn suggest_from(word: &str, known: &[&str]) -> String {
    /// More names than this do not fit on a line.
    const MAX_LISTED: usize = 12;
    /// The edit distance takes quadratic time, so only the start of a long word is compared.
    const MAX_COMPARED_CHARS: usize = 64;
    /// A word counts as misspelt if it is at most one edit away for each this many bytes.
    const BYTES_PER_EDIT: usize = 3;

    let word: String = word.to_lowercase().chars().take(MAX_COMPARED_CHARS).collect();
    let distance = |other: &str| strsim::damerau_levenshtein(&word, &other.to_lowercase());
    let Some(nearest) = known.iter().min_by_key(|other| distance(other)) else {
        return "there are none".to_owned();
    };
    if distance(nearest) <= word.len().div_ceil(BYTES_PER_EDIT) {
        return format!("did you mean `{nearest}`?");
    }
    let listed = known[..known.len().min(MAX_LISTED)].join("`, `");
    let more = if known.len() > MAX_LISTED { ", …" } else { "" };
    format!("expected one of `{listed}`{more}")
}
