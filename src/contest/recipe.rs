//! A recipe as it is sent, and as a reply gives it.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;

use super::Problem;
use super::generate::{self, Recipe, Size, SuiteTest};
use crate::diagnostic::{Code, Diagnostic, quote};
use crate::fields::{self, Declaration, Fields, Flag, Key};

pub const SEED: Key<u64> =
    Key::scalar("seed", "Up to 2^53-1. Needed to judge; otherwise drawn if absent.")
        .with_flag(Flag::Value { long: "seed", value_name: "SEED" });
pub const SIZE: Key<Size> = Key::scalar(
    "size",
    "A test for practice: `small`, the default, is readable, `edge` has corners, and `max` is large.",
)
.with_flag(Flag::Value { long: "size", value_name: "SIZE" });
pub const TEST: Key<String> =
    Key::string("test", "In place of `size`, the name of a test of the suite, such as `01-tiny`.")
        .with_flag(Flag::Value { long: "test", value_name: "NAME" });
pub const VERSION: Key<u32> =
    Key::scalar("version", "The generator. Needed to judge; otherwise the newest.")
        .with_flag(Flag::Value { long: "version", value_name: "VERSION" });
pub const TEXT: Key<String> =
    Key::string("text", "The line to make the test from, if the problem takes a text.")
        .with_flag(Flag::Value { long: "text", value_name: "TEXT" });
pub const FIELDS: &[Declaration] =
    &[SEED.declaration, SIZE.declaration, TEST.declaration, VERSION.declaration, TEXT.declaration];

pub const RECIPE: Key<PartialRecipe> = Key::nested(
    "recipe",
    "A test, as the `recipe` that `generate` or `suite` gave for it.",
    FIELDS,
    SchemaGenerator::subschema_for::<PartialRecipe>,
    |field| field.nested(|json| PartialRecipe::take(&json.object(FIELDS)?)),
);

#[derive(Clone, Default, Serialize)]
pub struct PartialRecipe {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl PartialRecipe {
    pub fn take(fields: &Fields) -> Result<Self, Diagnostic> {
        Ok(Self {
            seed: fields.get(&SEED)?,
            size: fields.get(&SIZE)?,
            test: fields.get(&TEST)?,
            version: fields.get(&VERSION)?,
            text: fields.get(&TEXT)?,
        })
    }

    /// The recipe of a test that exists already. To guess at any part of it could fail a right output.
    pub fn stored<P: Problem>(self) -> Result<Recipe, Diagnostic> {
        let missing = |code, name| {
            Diagnostic::new(code, format!("the recipe has no `{name}`"))
                .hint("send the `recipe` that `generate` or `suite` gave, as it is")
        };
        if self.seed.is_none() {
            return Err(missing(Code::InvalidSeed, "seed"));
        }
        if self.version.is_none() {
            return Err(missing(Code::UnknownVersion, "version"));
        }
        self.or_fresh::<P>()
    }

    /// By default, a fresh test from the newest generator.
    pub fn or_fresh<P: Problem>(self) -> Result<Recipe, Diagnostic> {
        let Self { seed, size, test, version, text } = self;
        let version = version.unwrap_or(generate::newest::<P>());
        let seed = seed.unwrap_or_else(generate::fresh_seed);
        let Some(name) = test else {
            return Ok(Recipe { seed, size: size.unwrap_or_default(), test: None, version, text });
        };
        if size.is_some() || text.is_some() {
            let detail = "`test` names a whole test, so it takes no `size` and no `text`";
            return Err(Diagnostic::new(Code::InvalidTest, detail));
        }
        let Some(test) = generate::suite::<P>(seed, version)?.find(|test| test.name() == name)
        else {
            let detail = format!("the {} suite has no test {}", P::NAME, quote(&name));
            let hint = "a test's name starts with its number";
            return Err(Diagnostic::new(Code::InvalidTest, detail).hint(hint));
        };
        Ok(test.recipe(seed, version))
    }
}

impl JsonSchema for PartialRecipe {
    fn schema_name() -> Cow<'static, str> {
        "Recipe".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        fields::object_schema(FIELDS, generator)
    }
}

impl From<Recipe> for PartialRecipe {
    fn from(recipe: Recipe) -> Self {
        Self {
            seed: Some(recipe.seed),
            // A test of the suite decides its own size.
            size: recipe.test.is_none().then_some(recipe.size),
            test: recipe.test.map(SuiteTest::name),
            version: Some(recipe.version),
            text: recipe.text,
        }
    }
}
