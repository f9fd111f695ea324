//! Errors on their way to Python.

use cardscript::protocol::{Code, Diagnostic};
use cardscript::{Diagnostics, PlayError};
use pyo3::prelude::*;
use serde_json::{Value, json};

pub fn refusal(code: Code, message: impl ToString) -> PyErr {
    error(&json!({"code": code, "message": message.to_string()}))
}

pub fn mistakes(mistakes: &Diagnostics) -> PyErr {
    error(&json!({"code": Code::Mistakes, "message": mistakes.to_string(), "diagnostics": Diagnostic::list(mistakes)}))
}

pub fn of_play(refused: &PlayError) -> PyErr {
    let command = if let PlayError::Failed(it) = refused {
        json!({"name": it.command(), "code": it.code()})
    } else {
        json!(null)
    };
    error(&json!({"code": Code::from(refused), "message": refused.to_string(), "command": command}))
}

/// The `cardscript.Error` for a `Failure`.
fn error(failure: &Value) -> PyErr {
    Python::attach(|py| {
        let made = py.import("cardscript._error").and_then(|it| it.call_method1("of_text", (failure.to_string(),)));
        made.map_or_else(|error| error, PyErr::from_value)
    })
}
