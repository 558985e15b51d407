if vim.g.loaded_puz or vim.fn.has("nvim-0.11") == 0 then
  return
end
vim.g.loaded_puz = true

local group = vim.api.nvim_create_augroup("puz", {})

-- Not `on_attach` in lsp/puz.lua, which would replace one that the user set for every server.
vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "puz" then
      require("puz").attach(client, event.buf)
    end
  end,
})

-- Neovim itself only logs that a server is missing.
vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "puz",
  once = true,
  callback = function()
    local puz = require("puz")
    local missing = puz.missing_program()
    if missing then
      vim.notify(("`%s` was not found: %s"):format(missing, puz.INSTALL), vim.log.levels.WARN)
    end
  end,
})

vim.lsp.enable("puz")
