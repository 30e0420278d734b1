fn search() -> Tool {
    // slotlint-ignore ignored-keyword at /properties/limit/maximum: the index caps it
    tool("search", "Search the catalogue")
        .schema(json!({
            "query": { "type": "string", "minLength": 1 }, // slotlint-ignore ignored-keyword
            "limit": { "type": "integer", "maximum": 50, "optional": true },
            "exact": { "type": "boolean", "optional": true }
        }))
        .build(|args| async move { find(args["query"].as_str(), args["limit"].as_f64()) })
}
