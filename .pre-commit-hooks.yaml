- id: slotlint
  name: slotlint
  description: Checks what the schemas of tools for language models promise against what enforces them.
  entry: slotlint check
  language: node
  types_or: [python, rust, ts, tsx, javascript, json]
  require_serial: true
