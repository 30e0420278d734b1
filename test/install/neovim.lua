-- Runs after the documented set-up. Prints the first diagnostic of a file, and the hover at its place.
vim.cmd.edit(arg[1])
assert(vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostics")
local first = vim.diagnostic.get(0)[1]
local params = {
  textDocument = { uri = vim.uri_from_bufnr(0) },
  position = { line = first.lnum, character = first.col + 1 },
}
local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/hover", params, 20000))
io.write(vim.json.encode({ diagnostic = first.message, hover = reply.result.contents.value }))
