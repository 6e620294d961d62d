//! The rules file: what `config export` writes, and `config import` and `--rules FILE` read.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use super::{HouseRules, Kind, RuleOption, ServerRules};
use crate::limits;
use crate::odds::Halt;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice};

const VERSION: i64 = 1;

type Section<T> = BTreeMap<Spanned<String>, T>;

/// Version 1. Every later release must still read it.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Layout {
    version: i64,
    #[serde(rename = "use")]
    in_use: Option<Spanned<String>>,
    presets: Section<Section<Value>>,
    weapons: Section<String>,
    #[serde(alias = "sheets")]
    targets: Section<String>,
    #[serde(alias = "hidden-sheets")]
    hidden_targets: Section<String>,
    cards: Section<String>,
    #[serde(alias = "armor", skip_serializing_if = "Section::is_empty")]
    armour: Section<String>,
    #[serde(alias = "talents", skip_serializing_if = "Section::is_empty")]
    effects: Section<String>,
    #[serde(skip_serializing_if = "Section::is_empty")]
    powers: Section<String>,
    #[serde(skip_serializing_if = "Section::is_empty")]
    abilities: Section<String>,
}

impl Layout {
    fn section(&mut self, kind: Kind, hidden: bool) -> &mut Section<String> {
        match kind {
            Kind::Sheet if hidden => &mut self.hidden_targets,
            Kind::Sheet => &mut self.targets,
            Kind::Weapon => &mut self.weapons,
            Kind::Armour => &mut self.armour,
            Kind::Card => &mut self.cards,
            Kind::Effect => &mut self.effects,
            Kind::Power => &mut self.powers,
            Kind::Ability => &mut self.abilities,
        }
    }
}

/// The text of a rules file.
pub struct RulesFile(pub String);

impl RulesFile {
    pub fn check_size(bytes: usize) -> Result<(), Refusal> {
        if bytes > limits::IMPORT_BYTES {
            refuse!(
                "A rules file is {} KiB at most, and this one would be larger. Remove some homebrew.",
                limits::IMPORT_BYTES / 1024
            );
        }
        Ok(())
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Refusal> {
        Self::check_size(bytes.len())?;
        String::from_utf8(bytes).map(Self).map_err(|error| {
            let line =
                error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
            Refusal::new("This is not UTF-8 text. Save the file as UTF-8.").within(format!("line {line}"))
        })
    }

    pub fn of(server_rules: &ServerRules) -> Self {
        let key = |name: &str| Spanned::new(0..0, name.to_owned());
        let mut layout =
            Layout { version: VERSION, in_use: Some(key(server_rules.preset_in([]))), ..Layout::default() };
        for preset in server_rules.presets.values() {
            let options =
                RuleOption::ALL.iter().map(|&option| (key(option.name()), preset.rules.get(option).into()));
            layout.presets.insert(key(&preset.name), options.collect());
        }
        for entry in server_rules.homebrew.values() {
            layout.section(entry.kind, entry.hidden).insert(key(&entry.name), entry.profile.clone());
        }
        Self(toml::to_string(&layout).expect("the layout is all tables and strings"))
    }

    fn on_line(&self, span: Range<usize>, refusal: Refusal) -> Refusal {
        refusal.within(format!("line {}", self.0[..span.start].matches('\n').count() + 1))
    }

    fn parse<T: for<'de> Deserialize<'de>>(&self) -> Result<T, Refusal> {
        toml::from_str(&self.0).map_err(|error: toml::de::Error| {
            let refusal = Refusal::new(format!(
                "This is not a valid rules file: {}. Each line is a [section] or an entry, as in \"Old Faithful\" = \"boltgun pen 9\"",
                text::clip(error.message().trim(), 300)
            ));
            let span = error.span().unwrap_or_default();
            let start = self.0[..span.start].rfind('\n').map_or(0, |end| end + 1);
            let end = self.0[span.start..].find(['\r', '\n']).map_or(self.0.len(), |end| span.start + end);
            let refusal = refusal.at(&self.0[start..end], span.start - start);
            self.on_line(span, refusal)
        })
    }

    /// `server_rules` with this file's entries added. Those of the same name are replaced.
    pub fn laid_over(&self, mut server_rules: ServerRules, halt: &Halt) -> Result<ServerRules, Refusal> {
        // The version comes first, or a newer file would be refused for its new keys.
        #[derive(Deserialize)]
        struct Head {
            version: Option<Spanned<Value>>,
        }
        match self.parse::<Head>()?.version {
            Some(version) if version.get_ref().as_integer() == Some(VERSION) => {}
            Some(version) if version.get_ref().is_integer() => {
                let message =
                    format!("This release reads version {VERSION} files, not {version}. Update Genericus.");
                return Err(self.on_line(version.span(), Refusal::new(message)));
            }
            _ => {
                return Err(self
                    .on_line(0..0, Refusal::new(format!("A rules file starts with: version = {VERSION}"))));
            }
        }

        let mut layout: Layout = self.parse()?;
        let mut seen = BTreeSet::new();
        let mut once = |kind: Option<Kind>, name: &str| {
            if !seen.insert((kind, text::key(name))) {
                refuse!(
                    "{} is in the file twice, as names ignore case, spaces and hyphens. Keep one.",
                    text::quoted(name)
                );
            }
            Ok(())
        };
        let mut presets: Vec<_> = layout.presets.iter().collect();
        presets.sort_by_key(|(name, _)| name.span().start);
        for (name, options) in presets {
            let rules = self.preset(options, &server_rules)?;
            let added =
                once(None, name.get_ref()).and_then(|()| server_rules.put_preset(name.get_ref(), rules));
            added.map_err(|refusal| self.on_line(name.span(), refusal))?;
        }
        // Sheets come last, since they name the others.
        let others = Kind::ALL.iter().filter(|&&kind| kind != Kind::Sheet).map(|&kind| (kind, false));
        for (kind, hidden) in others.chain([(Kind::Sheet, false), (Kind::Sheet, true)]) {
            for (name, profile) in layout.section(kind, hidden) {
                halt.check()?;
                let added = once(Some(kind), name.get_ref()).and_then(|()| {
                    if !hidden && server_rules.hides(kind, name.get_ref()) {
                        refuse!(
                            "{} is hidden in this server, and the file would show it. Move it under [hidden-targets], or first show it with homebrew add hidden:false.",
                            text::quoted(name.get_ref())
                        );
                    }
                    server_rules.put_homebrew(kind, name.get_ref(), profile, hidden)
                });
                added.map_err(|refusal| self.on_line(name.span(), refusal))?;
            }
        }
        if let Some(name) = layout.in_use.filter(|name| name.get_ref() != server_rules.preset_in([])) {
            server_rules
                .use_preset(None, name.get_ref())
                .map_err(|refusal| self.on_line(name.span(), refusal))?;
        }
        Ok(server_rules)
    }

    /// A preset's options over the books' rules, or over the preset that `from` names.
    fn preset(&self, options: &Section<Value>, server_rules: &ServerRules) -> Result<HouseRules, Refusal> {
        let mut options: Vec<_> = options.iter().collect();
        options.sort_by_key(|(name, _)| name.get_ref() != "from");
        let mut rules = HouseRules::default();
        let mut given = BTreeSet::new();
        for (name, value) in options {
            let value = match value {
                Value::String(text) => text.clone(),
                Value::Array(numbers) => text::joined(numbers, ","),
                other => other.to_string(),
            };
            let mut apply = || {
                if name.get_ref() == "from" {
                    return server_rules.preset(&value).map(|preset| rules = preset.rules.clone());
                }
                let option = RuleOption::read(name.get_ref())?;
                if !given.insert(option) {
                    refuse!("{option} is set twice. Keep one.");
                }
                rules.set(option, &value)
            };
            apply().map_err(|refusal| self.on_line(name.span(), refusal))?;
        }
        Ok(rules)
    }

    /// For the terminal: the file alone, using the preset that it names or else its only one.
    pub fn alone(&self) -> Result<ServerRules, Refusal> {
        let mut server_rules = self.laid_over(ServerRules::default(), &Halt::default())?;
        if self.parse::<Layout>()?.in_use.is_none() {
            match &server_rules.presets.values().map(|preset| preset.name.clone()).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => server_rules.use_preset(None, only)?,
                [first, ..] => refuse!(
                    "The file has several presets. Pick one with a line at the top: use = \"{first}\""
                ),
            }
        }
        Ok(server_rules)
    }
}
