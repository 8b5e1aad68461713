#pragma once
#include "base/tdad-folders.h"
#include "project/tdad-config-runner.h"

/* How a project's tests could run: the runner, the servers, and what to install first. */

#define TDAD_VITE_WRAPPER TDAD_FOLDER "/vite.config.mjs"

typedef struct {
  char *name;
  char *start;      /* a shell command, or the address of a server that the user runs */
  char *ready_path; /* may be NULL */
  char *origin;     /* where it was found, for the user */
} TdadDetectedServer;

typedef struct {
  const TdadRunnerKind *runner;
  GPtrArray *servers;         /* TdadDetectedServer */
  GPtrArray *installs;        /* the shell commands that a full smoke test starts with */
  GPtrArray *notes;           /* sentences */
  char *vite_config;          /* one whose proxy has to be led to our `api`; else NULL */
  gboolean needs_our_servers; /* nothing else would start the app for its tests */
} TdadDetection;

TdadDetection *tdad_detection_new (void);
void tdad_detection_free (TdadDetection *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadDetection, tdad_detection_free)

/* Takes @start and @origin. */
TdadDetectedServer *tdad_detection_add_server (TdadDetection *self, const char *name, char *start,
                                               char *origin);
