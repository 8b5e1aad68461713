core_sources += files(
  'tdad-autopilot.c',
  'tdad-job.c',
  'tdad-landing.c',
  'tdad-ledger.c',
  'tdad-plan.c',
  'tdad-progress.c',
  'tdad-summary.c',
  'tdad-work.c',
)
