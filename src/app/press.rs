//! A press of a button, a choice from a menu, or a form that was filled in.

pub struct Press {
    pub id: String,
    /// The menu's choices, or the form's fields in their order.
    pub values: Vec<String>,
    pub is_on_private_message: bool,
}

impl Press {
    /// The first of its values.
    pub fn input(&self) -> Option<&str> {
        self.values.first().map(String::as_str)
    }
}
