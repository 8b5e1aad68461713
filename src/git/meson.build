core_sources += files(
  'tdad-diff.c',
  'tdad-git-command.c',
  'tdad-git.c',
  'tdad-worktree.c',
)
