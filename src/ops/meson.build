core_sources += files(
  'tdad-doctor.c',
  'tdad-edit.c',
  'tdad-example.c',
  'tdad-init.c',
  'tdad-live-status.c',
  'tdad-manual-step.c',
  'tdad-run.c',
  'tdad-status.c',
  'tdad-trust.c',
)
