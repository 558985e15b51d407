-- :checkhealth puz
local M = {}

local function check_program(program)
  local result = vim.system({ program, "--version" }, { text = true }):wait(30000)
  if result.code == 0 and vim.startswith(result.stdout, "puz ") then
    vim.health.ok(("%s at %s"):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(("`%s --version` does not answer as puz does"):format(program), require("puz").INSTALL)
  end
end

function M.check()
  vim.health.start("puz")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("the language server needs Neovim 0.11 or later")
  end

  local puz = require("puz")
  local command = vim.lsp.config.puz.cmd
  local missing = puz.missing_program()
  if missing then
    vim.health.error(("`%s` was not found"):format(missing), puz.INSTALL)
  elseif type(command) == "table" then
    check_program(command[1])
  end

  if vim.filetype.match({ filename = "notebook.puz" }) ~= "puz" then
    vim.health.warn("*.puz files do not get the filetype puz", "load this plugin at startup")
  end
  if #vim.lsp.get_clients({ name = "puz" }) > 0 then
    vim.health.ok("the server is running")
  else
    vim.health.info("the server is not running; it starts when a .puz file is opened")
  end
end

return M
