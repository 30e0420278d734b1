-- Runs after the documented set-up, in a project with `t.json` and `t.args.json`. Prints "fresh" if nothing goes stale.
local function rules(buffer)
  return table.concat(vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(buffer)), " ")
end
local function shows(buffer, expected)
  assert(vim.wait(20000, function() return rules(buffer) == expected end), rules(buffer) .. " is not " .. expected)
end

vim.lsp.config("slotlint", { settings = { slotlint = { allow = { "minimum" } } } })
local most = 0
vim.api.nvim_create_autocmd("DiagnosticChanged", {
  callback = function(event) most = math.max(most, #event.data.diagnostics) end,
})
vim.cmd.edit("t.json")
local tool = vim.api.nvim_get_current_buf()
shows(tool, "ignored-keyword")
assert(most == 1, "the first diagnostics ignored the settings")

vim.cmd.split("t.args.json")
local sample = vim.api.nvim_get_current_buf()
shows(sample, "slot-error")
vim.api.nvim_set_current_buf(tool)
vim.cmd("%s/integer/number/")
shows(sample, "")

vim.fn.writefile({ '{ "validator": "full" }' }, "slotlint.json")
vim.cmd("silent write")
shows(tool, "")
io.write("fresh")
