#pragma once
#include "project/tdad-runner-kind.h"

/* What runs one test file. The guard needs no config, and each package may have its own runner. */
typedef struct {
  enum {
    TDAD_CHOICE_NONE,    /* the project has no runner for it */
    TDAD_CHOICE_RUNNER,  /* one of runner/'s */
    TDAD_CHOICE_GO,      /* `go test` */
    TDAD_CHOICE_BROWSER, /* a Playwright test, which needs the app's servers */
  } type;
  TdadRunnerKind kind;
  char *command; /* in place of the runner's own; may be NULL */
  char *package; /* where it starts; "" for the root */
} TdadRunnerChoice;

/* Blocks, but starts nothing. @test need not exist. */
TdadRunnerChoice tdad_runner_choose (const char *root, const TdadConfig *config, const char *test);

void tdad_runner_choice_clear (TdadRunnerChoice *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadRunnerChoice, tdad_runner_choice_clear)

/* Blocks. The JavaScript runner, other than Playwright, that the package in @folder calls for. */
gboolean tdad_runner_find_in_package (const char *folder, TdadRunnerKind *kind);
