//! "Your input is wrong": the one kind of error whose text users see.

/// Names the cause and the fix, and where it can, the option and the place in its value.
///
/// Boxed, because every die rolled returns a `Result` that could hold one.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{}", self.option().map(|name| format!("{name}: ")).unwrap_or_default(), self.message())]
pub struct Refusal(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    option: Option<String>,
    message: String,
    place: Option<Place>,
}

/// A text, split where the trouble starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub before: String,
    pub after: String,
}

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { option: None, message: message.into(), place: None }))
    }

    /// Blames `option`, unless the code that refused has already named one.
    pub fn of(mut self, option: &str) -> Self {
        self.0.option.get_or_insert_with(|| option.to_owned());
        self
    }

    /// Blames something larger, such as a line of a file, and keeps the first blame in the text.
    pub fn within(mut self, whole: impl Into<String>) -> Self {
        self.0.message = self.to_string();
        self.0.option = Some(whole.into());
        self
    }

    /// Points at byte `offset` of `text`.
    pub fn at(mut self, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(offset);
        self.0.place = Some(Place { before: before.to_owned(), after: after.to_owned() });
        self
    }

    pub fn option(&self) -> Option<&str> {
        self.0.option.as_deref()
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

pub trait Blame<T> {
    /// Names the option whose value was refused.
    fn blame(self, option: &str) -> Result<T, Refusal>;
}

impl<T> Blame<T> for Result<T, Refusal> {
    fn blame(self, option: &str) -> Self {
        self.map_err(|refusal| refusal.of(option))
    }
}

/// Returns a [`Refusal`]: `refuse!("message")`, or `refuse!("option" => "message")`.
macro_rules! refuse {
    ($option:expr => $($message:tt)+) => {
        return Err($crate::refusal::Refusal::new(format!($($message)+)).of($option).into())
    };
    ($($message:tt)+) => {
        return Err($crate::refusal::Refusal::new(format!($($message)+)).into())
    };
}
pub(crate) use refuse;
