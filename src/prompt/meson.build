core_sources += files(
  'tdad-compose.c',
  'tdad-evidence.c',
  'tdad-failure.c',
  'tdad-js-exports.c',
  'tdad-override.c',
  'tdad-prerequisites.c',
  'tdad-project-prompt.c',
  'tdad-prompt.c',
  'tdad-quote.c',
  'tdad-surroundings.c',
  'tdad-template.c',
  'tdad-test-numbers.c',
)
