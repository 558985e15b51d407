-- Finds the server, and sets up a buffer once the server has attached to it.
local M = {}

M.INSTALL = "run `cargo install --path . --locked` in puz's source folder, or see :help puz-settings"

--- `puz` from PATH, or else from where cargo installs it.
function M.executable()
  local installed = vim.fn.exepath(vim.fs.normalize("~/.cargo/bin/puz"))
  return (vim.fn.executable("puz") == 0 and installed ~= "") and installed or "puz"
end

--- The configured program, if it cannot be run.
function M.missing_program()
  local command = vim.lsp.config.puz.cmd
  return type(command) == "table" and vim.fn.executable(command[1]) == 0 and command[1] or nil
end

--- Without this, choosing a template such as `grid 3x3` would insert its name.
local function fill_in_templates(client, buffer)
  vim.lsp.completion.enable(true, client.id, buffer)
  -- A template is filled in only when it is chosen from a menu, so a lone choice needs one too.
  if vim.bo[buffer].completeopt == "" and vim.list_contains(vim.opt_global.completeopt:get(), "menu") then
    vim.bo[buffer].completeopt = vim.go.completeopt:gsub("menu%f[%A]", "menuone")
  end
end

---@param client vim.lsp.Client
function M.attach(client, buffer)
  require("puz.line_ends").attach(client, buffer)
  vim.api.nvim_buf_create_user_command(buffer, "PuzWriteResults", function()
    local command = { title = "Write results", command = "puz.writeResults", arguments = { vim.uri_from_bufnr(buffer) } }
    client:exec_cmd(command, { bufnr = buffer })
  end, { desc = "Write each step's result under it" })
  fill_in_templates(client, buffer)
  if vim.g.puz_hints ~= false and vim.g.puz_hints ~= 0 then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    require("puz.lenses").show(client, buffer)
  end
end

return M
