---@type vim.lsp.Config
return {
  cmd = { require("puz").executable(), "lsp" },
  filetypes = { "puz" },
  settings = { puz = { hover = "text" } },
  capabilities = { workspace = { workspaceEdit = { documentChanges = true }, codeLens = { refreshSupport = true } } },
  handlers = {
    ["workspace/applyEdit"] = require("puz.edits").on_edit,
    ["textDocument/formatting"] = require("puz.edits").on_answer,
    ["textDocument/rename"] = require("puz.edits").on_answer,
    ["workspace/codeLens/refresh"] = require("puz.lenses").on_refresh,
  },
  -- Sent at the start too, so that the first searches already run at the chosen effort.
  before_init = function(params, config)
    params.initializationOptions = config.settings.puz
  end,
}
