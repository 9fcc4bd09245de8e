//! The sliders, switches and buttons under a figure.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize)]
pub struct Control {
    /// The heading that it shares with its neighbours, if any.
    pub group: &'static str,
    pub label: String,
    /// The group and the label, which no other control of the figure has.
    pub name: String,
    pub value: Setting,
    /// Why the reader's last setting was refused, if it was.
    pub refusal: Option<String>,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Kind {
    Slider { min: f64, max: f64, step: f64 },
    Toggle,
    Choice { options: Vec<String> },
    Text,
    Button,
}

/// What a control is set to. A button that is pressed is on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    On(bool),
    Number(f64),
    Text(String),
}

impl Setting {
    pub(crate) fn is_on(&self) -> bool {
        *self == Self::On(true)
    }

    pub(crate) fn number(&self) -> f64 {
        if let Self::Number(number) = *self { number } else { 0.0 }
    }

    pub(crate) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

impl Control {
    pub(crate) fn slider(label: &str, value: f64, range: RangeInclusive<f64>, step: f64) -> Self {
        let (min, max) = range.into_inner();
        // An `f32` setting has stray digits as an `f64`.
        Self::new(
            label,
            Setting::Number((value * 1e4).round() / 1e4),
            Kind::Slider { min, max, step },
        )
    }

    pub(crate) fn toggle(label: &str, is_on: bool) -> Self {
        Self::new(label, Setting::On(is_on), Kind::Toggle)
    }

    pub(crate) fn choice<'a>(
        label: &str,
        chosen: &str,
        options: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let options = options.into_iter().map(String::from).collect();
        Self::new(label, Setting::Text(chosen.into()), Kind::Choice { options })
    }

    pub(crate) fn text(label: &str, text: &str) -> Self {
        Self::new(label, Setting::Text(text.into()), Kind::Text)
    }

    pub(crate) fn button(label: &str) -> Self {
        Self::new(label, Setting::On(false), Kind::Button)
    }

    pub(crate) fn under(self, group: &'static str) -> Self {
        Self { group, name: format!("{group} {}", self.label), ..self }
    }

    pub(crate) fn refused(self, refusal: Option<String>) -> Self {
        Self { refusal, ..self }
    }

    fn new(label: &str, value: Setting, kind: Kind) -> Self {
        Self { group: "", label: label.into(), name: label.into(), value, refusal: None, kind }
    }
}
