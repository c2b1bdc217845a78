//! The list of problems. Each is one folder, and `docs/architecture.md` says how to add another.

pub mod fill;
pub mod hangul;
pub mod wipe;

use prometheus_client::registry::Registry;

pub use fill::Offer;

/// Defines [`Puzzle`], [`Problems`] and `with_problem!` from one list. `$d` is a dollar sign for the inner macro.
macro_rules! list_problems {
    ($d:tt $($(#[$doc:meta])* $name:ident in $module:ident,)*) => {
        /// One of the problems.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Puzzle {
            $($(#[$doc])* $name,)*
        }

        impl Puzzle {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];
        }

        /// Each problem, with whatever has been loaded for it.
        #[derive(Default)]
        pub struct Problems {
            $(pub $module: $module::$name,)*
        }

        $(impl AsRef<$module::$name> for Problems {
            fn as_ref(&self) -> &$module::$name {
                &self.$module
            }
        })*

        /// Evaluates `body` with `P` standing for the puzzle's `Problem` type.
        macro_rules! with_problem {
            ($d puzzle:expr, $d P:ident => $d body:expr) => {
                match $d puzzle {
                    $($crate::problems::Puzzle::$name => {
                        type $d P = $crate::problems::$module::$name;
                        $d body
                    })*
                }
            };
        }
        pub(crate) use with_problem;
    };
}

list_problems! { $
    /// Blank out the unsupported words of a paragraph until none can fall.
    Wipe in wipe,
    /// Read a simplified Korean word from a bitmap.
    Hangul in hangul,
    /// Restore the letters hidden by `#` in English prose.
    Fill in fill,
}

impl Problems {
    pub fn offer(&self, puzzle: Puzzle) -> Offer {
        if puzzle == Puzzle::Fill { self.fill.offer() } else { Offer::default() }
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.fill.register_metrics(registry);
    }
}
