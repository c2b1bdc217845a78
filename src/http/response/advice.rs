//! Adds to the core's hints what a client of this service can do about each.

use std::borrow::Cow;

use crate::diagnostic::Diagnostic;
use crate::likely_cause::{CHARSET, FILE_NAME, FORM, GZIP, LOST_QUOTES, ONE_LINE};

pub fn with_remedy(hint: Cow<'static, str>) -> Cow<'static, str> {
    let remedy = match &*hint {
        FILE_NAME => ": to send the file with curl, put `@` before the name",
        LOST_QUOTES => ": put the body in a file, and send that with `curl --data-binary @FILE`",
        FORM => {
            ": send a puzzle as it is, with `curl --data-binary @FILE`, and any other request as JSON"
        }
        ONE_LINE => {
            ": send the file's exact bytes, as with curl's `--data-binary` or PowerShell's `Get-Content -Raw`"
        }
        GZIP => ", or send the header `Content-Encoding: gzip`",
        CHARSET => ", or name its charset, as in `Content-Type: text/plain; charset=windows-1252`",
        _ => return hint,
    };
    hint + remedy
}

pub fn add_remedies(diagnostics: &mut [Diagnostic]) {
    diagnostics.iter_mut().for_each(|fault| fault.hint = fault.hint.take().map(with_remedy));
}
