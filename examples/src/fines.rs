use rmcp::{handler::server::wrapper::Parameters, tool, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct WaiveArgs {
    /// The member's card number.
    pub card: String,
    /// How much of the fine to waive.
    #[schemars(range(max = 100))]
    pub percent: u32,
    #[schemars(rename = "approvedBy")]
    pub approved_by: Option<String>,
}

pub struct Fines;

#[tool_router]
impl Fines {
    /// Waive a part of a member's fine
    #[tool]
    fn waive_fine(&self, Parameters(args): Parameters<WaiveArgs>) -> String {
        format!("{}: {}%, by {:?}", args.card, args.percent, args.approved_by)
    }
}
