use serde_json::{Value, json};

use crate::policy::MAX_RENEWAL_DAYS;

pub trait DeskTool {
    fn name(&self) -> &str;
    fn input_schema(&self) -> Value;
    fn call(&self, args: Value) -> Value;
}

pub struct RenewLoan;

impl DeskTool for RenewLoan {
    fn name(&self) -> &str {
        "renew_loan"
    }

    fn input_schema(&self) -> Value {
        json!({
            "type": "object",
            "properties": {
                "loan_id": { "type": "string" },
                "days": { "type": "number", "maximum": MAX_RENEWAL_DAYS }
            },
            "requried": ["loan_id"]
        })
    }

    fn call(&self, args: Value) -> Value {
        let loan = args["loanId"].as_str().unwrap_or_default();
        let days = args["days"].as_u64().unwrap_or(14).min(MAX_RENEWAL_DAYS);
        json!({ "renewed": loan, "days": days })
    }
}
