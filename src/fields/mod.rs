//! The named values of a request, from wherever they came: a query, JSON, a form or flags.
//!
//! An operation declares its fields as data. A name that it has not declared is refused before any
//! value is read, so an option cannot work in one place and be ignored in another.

mod declaration;
mod field;
mod json;

use hashbrown::HashMap;

use crate::diagnostic::{Code, Diagnostic, quote, shorten};
pub use declaration::{Declaration, Flag, Key, Kind, object_schema};
pub use field::{Field, Origin, Unread};
pub use json::Json;

/// Room for every part of the largest grade. A reader may stop at the first field past this.
pub const MOST_FIELDS: usize = 8192;

/// The fields that were sent, all of which are declared.
pub struct Fields<'a> {
    sent: Vec<Field<'a>>,
    /// These count as not sent, and need not be declared.
    nulls: Vec<Field<'a>>,
}

/// The fields that are named `NAME.something`, for one `NAME`.
pub struct Group<'a> {
    pub name: String,
    pub sent: Vec<Field<'a>>,
}

impl<'a> Fields<'a> {
    pub fn new(sent: Vec<Field<'a>>, declared: &[Declaration]) -> Result<Self, Diagnostic> {
        Self::with_groups(sent, declared, false)
    }

    /// If `takes_groups`, a name with a dot in it is left for [`Self::take_groups`].
    pub fn with_groups(
        mut sent: Vec<Field<'a>>,
        declared: &[Declaration],
        takes_groups: bool,
    ) -> Result<Self, Diagnostic> {
        if sent.len() > MOST_FIELDS {
            let detail = format!("the request is over the limit of {MOST_FIELDS} parts or fields");
            return Err(Diagnostic::new(Code::TooManyParts, detail));
        }
        let nulls = sent.extract_if(.., |field| field.is_null()).collect();
        for field in &sent {
            let is_declared = declared.iter().any(|known| known.name == field.key());
            let is_in_group = takes_groups && field.key().contains('.');
            let says_nothing = field.origin == Origin::Default || field.is_blank_part();
            if !is_declared && !is_in_group && !says_nothing {
                return Err(unknown(field, declared));
            }
        }
        // The sort is stable, so repeated files keep their order.
        sent.sort_by_key(|field| field.origin);
        let fields = Self { sent, nulls };
        for declaration in declared {
            fields.check_not_repeated(declaration)?;
        }
        Ok(fields)
    }

    /// A value that is overruled is read too, so that a mistake in it is still reported.
    pub fn get<T>(&self, key: &Key<T>) -> Result<Option<T>, Diagnostic> {
        let mut winner = None;
        for field in self.named(&key.declaration) {
            if field.is_blank_part() {
                continue;
            }
            let value = (key.read)(field)?;
            if winner.is_none() {
                winner = Some(value);
            }
        }
        Ok(winner)
    }

    /// Whether the sender gave this field a value.
    pub fn is_given(&self, declaration: &Declaration) -> bool {
        self.named(declaration)
            .any(|field| field.origin != Origin::Default && !field.is_blank_part())
    }

    pub fn is_null(&self, declaration: &Declaration) -> bool {
        self.nulls.iter().any(|field| field.key() == declaration.name)
    }

    pub fn take_file(&mut self, declaration: &Declaration) -> Option<Field<'a>> {
        let index = self.sent.iter().position(|field| field.key() == declaration.name)?;
        Some(self.sent.remove(index))
    }

    /// Files in the body overrule those in the query.
    pub fn take_files(&mut self, declaration: &Declaration) -> Vec<Field<'a>> {
        let winner = self.named(declaration).next().map(|field| field.origin);
        let is_wanted =
            |field: &mut Field| field.key() == declaration.name && Some(field.origin) == winner;
        self.sent.extract_if(.., is_wanted).collect()
    }

    /// In the order in which the groups first came. Each field's key is then what follows its last dot.
    pub fn take_groups(&mut self) -> Vec<Group<'a>> {
        let mut groups = Vec::new();
        let mut indices = HashMap::new();
        for mut field in self.sent.extract_if(.., |field| field.key().contains('.')) {
            let name = field.split_off_group();
            let index = *indices.entry(name.clone()).or_insert(groups.len());
            if index == groups.len() {
                groups.push(Group { name, sent: Vec::new() });
            }
            groups[index].sent.push(field);
        }
        groups
    }

    /// The one that overrules the others comes first.
    fn named(&self, declaration: &Declaration) -> impl Iterator<Item = &Field<'a>> {
        self.sent.iter().filter(|field| field.key() == declaration.name)
    }

    fn check_not_repeated(&self, declaration: &Declaration) -> Result<(), Diagnostic> {
        if matches!(declaration.kind, Kind::Files) {
            return Ok(());
        }
        let mut last_origin = None;
        for field in self.named(declaration) {
            if last_origin == Some(field.origin) {
                return Err(field.fault("it is given twice"));
            }
            last_origin = Some(field.origin);
        }
        Ok(())
    }
}

fn unknown(field: &Field, declared: &[Declaration]) -> Diagnostic {
    let name = quote(field.name());
    let has_it =
        |outer: &&Declaration| outer.members().iter().any(|member| member.name == field.key());
    let detail = if let Some(outer) = declared.iter().find(has_it) {
        format!("the option {name} belongs inside `{}`, and not beside it", outer.name)
    } else if let Some(nearest) = nearest_name(field.key(), declared) {
        format!("there is no option {name} here, and the nearest is `{nearest}`")
    } else {
        format!("there is no option {name} here")
    };
    let names: Vec<&str> = declared.iter().map(|known| known.name).collect();
    field.locate(detail).hint(format!("it takes `{}`", names.join("`, `")))
}

/// The declared name that `typed` may be a slip for.
fn nearest_name(typed: &str, declared: &[Declaration]) -> Option<&'static str> {
    /// Of Jaro and Winkler's similarity, which is from 0 to 1.
    const LEAST_LIKENESS: f64 = 0.7;
    let typed = shorten(typed, 40).to_lowercase();
    let mut nearest = None;
    let mut best = LEAST_LIKENESS;
    for known in declared {
        let likeness = strsim::jaro_winkler(&typed, known.name);
        if likeness > best {
            nearest = Some(known.name);
            best = likeness;
        }
    }
    nearest
}
