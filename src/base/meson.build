core_sources += files(
  'tdad-command.c',
  'tdad-env-values.c',
  'tdad-error.c',
  'tdad-file.c',
  'tdad-json-format.c',
  'tdad-json-parse.c',
  'tdad-json.c',
  'tdad-leftovers.c',
  'tdad-lock.c',
  'tdad-mask-rules.c',
  'tdad-mask.c',
  'tdad-path.c',
  'tdad-process.c',
  'tdad-program.c',
  'tdad-search-path.c',
  'tdad-text.c',
  'tdad-tokens.c',
  'tdad-wait.c',
)

supervisor_sources = files('tdad-supervisor.c')
