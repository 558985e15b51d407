if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = "# %s"
-- With `>` here, gq wraps prose and keeps it prose.
vim.bo.comments = ":#,b:>"
-- With `j`, J would take a picture row's first cell for the start of a comment, and remove it.
vim.opt_local.formatoptions:remove({ "t", "j" })
vim.opt_local.formatoptions:append("cq")
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = -1

vim.b.undo_ftplugin = "setlocal commentstring< comments< formatoptions< expandtab< shiftwidth< softtabstop<"
  .. require("puz.comment").guard()
