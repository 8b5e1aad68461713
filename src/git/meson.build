core_sources += files(
  'tdad-diff.c',
  'tdad-git-command.c',
  'tdad-git.c',
  'tdad-untracked.c',
  'tdad-worktree.c',
)
