use serde::Deserialize;
use serde_json::{Value, json};

use crate::loans::DeskTool;

#[derive(Deserialize)]
struct HoldArgs {
    isbn: String,
    branch: String,
    days: Option<u8>,
}

pub struct PlaceHold;

impl DeskTool for PlaceHold {
    fn name(&self) -> &str {
        "reserve_copy"
    }

    fn input_schema(&self) -> Value {
        json!({
            "type": "object",
            "properties": {
                "isbn": { "type": "string" },
                "branch": { "type": "string" },
                "days": { "type": "integer", "minimum": 0, "maximum": 14 }
            },
            "required": ["isbn"]
        })
    }

    fn call(&self, args: Value) -> Value {
        match serde_json::from_value::<HoldArgs>(args) {
            Ok(hold) => json!({ "held": hold.isbn, "at": hold.branch, "days": hold.days }),
            Err(error) => json!({ "error": error.to_string() }),
        }
    }
}
