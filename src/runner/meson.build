core_sources += files(
  'tdad-capture.c',
  'tdad-cortex.c',
  'tdad-http-probe.c',
  'tdad-installed-runner.c',
  'tdad-lines.c',
  'tdad-playwright-report.c',
  'tdad-playwright-setup.c',
  'tdad-playwright.c',
  'tdad-result.c',
  'tdad-runner.c',
  'tdad-servers.c',
  'tdad-stand-in.c',
)
