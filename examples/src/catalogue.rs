use open_agent::{Tool, tool};
use serde_json::json;

pub fn search_books() -> Tool {
    tool("search_books", "Search the catalogue")
        .schema(json!({
            "query": { "type": "string" },
            "format": { "type": "string", "enum": ["print", "ebook", "audio"], "optional": true },
            "limit": { "type": "integer", "maximum": 100, "default": 10 }
        }))
        .build(|args| async move {
            let query = args["query"].as_str().unwrap_or_default();
            let limit = args["limit"].as_u64().unwrap_or(10);
            Ok(json!({ "query": query, "format": args["format"], "limit": limit }))
        })
}

pub fn similar_books() -> Tool {
    tool("similar_books", "Suggest books like this one")
        .param("isbn", "string")
        .param("count", "usize")
        .build(|args| async move { Ok(json!({ "like": args["isbn"], "count": args["count"] })) })
}

pub fn place_hold() -> Tool {
    tool("place_hold", "Reserve a book for a member")
        .param("member", "string")
        .schema(json!({
            "isbn": { "type": "string", "pattern": "^[0-9]{13}$" },
            "additionalProperties": false
        }))
        .build(|args| async move { Ok(json!({ "held": args })) })
}

pub fn opening_hours() -> Tool {
    tool("opening_hours", "When a branch is open")
        .param("branch", "string")
        .build(|args| async move { Ok(json!({ "branch": args["branch"], "hours": "9 to 18" })) })
}
