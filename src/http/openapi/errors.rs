//! The errors that any operation may give, each described once.

use serde_json::{Map, Value, json};

use super::{EXAMPLE_WORKS, Schemas};
use crate::contest::solve;
use crate::http::error::{PROBLEM_JSON, ProblemDetails};
use crate::problems::wipe::Wipe;

struct ErrorResponse {
    status: u16,
    /// Among the document's `responses`.
    name: &'static str,
    description: &'static str,
}

const ERRORS: &[ErrorResponse] = &[
    ErrorResponse {
        status: 400,
        name: "Malformed",
        description: "Broken JSON, multipart or gzip, or not exactly one `Host`.",
    },
    ErrorResponse {
        status: 401,
        name: "Unauthorized",
        description: "The service has a token, and the request does not bear it.",
    },
    ErrorResponse {
        status: 408,
        name: "SlowUpload",
        description: "The body took too long to arrive.",
    },
    ErrorResponse {
        status: 413,
        name: "OverLimit",
        description: "The request is over the limit that `detail` names.",
    },
    ErrorResponse {
        status: 415,
        name: "Unsupported",
        description: "An unknown content encoding or charset.",
    },
    ErrorResponse {
        status: 422,
        name: "Invalid",
        description: "A bad puzzle, bad jury data, or an option that is unknown or has a bad value.",
    },
    ErrorResponse {
        status: 500,
        name: "Failed",
        description: "The service failed on this request.",
    },
    ErrorResponse {
        status: 502,
        name: "BadGateway",
        description: "Another server, which this request needs, has failed.",
    },
    ErrorResponse {
        status: 503,
        name: "Full",
        description: "The service is full, or is shutting down. Try again after `Retry-After` seconds.",
    },
    ErrorResponse {
        status: 504,
        name: "PastDeadline",
        description: "The work passed its deadline.",
    },
];

/// What [`add_references`] refers to.
pub fn definitions(schemas: &mut Schemas) -> Map<String, Value> {
    let fault = solve::output::<Wipe>("1\nroute 66\n#\n").expect_err(EXAMPLE_WORKS);
    let example = json!(ProblemDetails::new(fault, "5e0c1a7b9d3f2468"));
    let mut definitions = Map::new();
    for error in ERRORS {
        let mut content = json!({"schema": schemas.reply_schema::<ProblemDetails>()});
        if example["status"] == error.status {
            content["example"] = example.clone();
        }
        let response =
            json!({"description": error.description, "content": {PROBLEM_JSON: content}});
        definitions.insert(error.name.to_owned(), response);
    }
    definitions
}

/// Adds the errors whose status is wanted to an operation's `responses`.
pub fn add_references(responses: &mut Value, is_wanted: impl Fn(u16) -> bool) {
    for ErrorResponse { status, name, .. } in ERRORS {
        if is_wanted(*status) {
            responses[status.to_string()] =
                json!({"$ref": format!("#/components/responses/{name}")});
        }
    }
}
