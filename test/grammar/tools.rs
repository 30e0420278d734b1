// SYNTAX TEST "source.rust" "keywords and type names in tool definitions, and nowhere else"

fn tools() {
    tool("search", "Search").param("string", "u32").param("b", "usize");
//                                  ^^^^^^ - support.type.slotlint
//                                            ^^^ support.type.slotlint
//                                                              ^^^^^ - support.type.slotlint
    tool("a", "b").schema(json!({
        "type": "object",
//       ^^^^ keyword.other.schema.slotlint
//               ^^^^^^ support.type.slotlint
        "properties": { "pattern": { "title": format!("x"), "pattern": "^a" } }
//       ^^^^^^^^^^ keyword.other.schema.slotlint
//                       ^^^^^^^ - keyword.other.schema.slotlint
//                                                           ^^^^^^^ keyword.other.schema.slotlint
    }))
    .build(|args| json!({ "type": "string" }));
//                         ^^^^ - keyword.other.schema.slotlint
//                                 ^^^^^^ - support.type.slotlint

    Def { input_schema: json!({ "required": [] }), reply: json!({ "type": "x" }) };
//                               ^^^^^^^^ keyword.other.schema.slotlint
//                                                                 ^^^^ - keyword.other.schema.slotlint
    let other = json!({ "type": "object" }); // .schema(json!({ "type": 1
//                       ^^^^ - meta.slotlint.schema
//                                                               ^^^^ - keyword.other.schema.slotlint
}

trait Tool {
    fn input_schema(&self) -> Value;
    fn other(&self) -> Value { json!({ "type": "object" }) }
//                                      ^^^^ - keyword.other.schema.slotlint
}

impl Tool for Search {
    fn input_schema(&self) -> Value {
        json!({ "enum": [1] })
//               ^^^^ keyword.other.schema.slotlint
    }

    fn call(&self) -> Value { json!({ "enum": [1] }) }
//                                     ^^^^ - meta.slotlint.schema
}
