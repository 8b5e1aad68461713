#pragma once
#include "guard/tdad-conversation.h"
#include "guard/tdad-guard.h"
#include "guard/tdad-source-kind.h"
#include "project/tdad-problem.h"

/* One call of a hook, while it is answered. */
typedef struct {
  const TdadHookCall *call;
  char *root;
  TdadConfig *config;
  GPtrArray *problems; /* in the config */
  gint64 deadline;     /* monotonic; no test runs past it */
  GString *text;       /* of the answer */
} TdadGuard;

/* Adds a line to the answer. */
void tdad_guard_say (TdadGuard *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void tdad_guard_say_state (TdadGuard *self, const TdadTrackedTest *test);

TdadConversation *tdad_guard_read (const TdadGuard *self);
TdadConversation *tdad_guard_edit (const TdadGuard *self, GError **error);

/* tdad-guard-run.c */

typedef struct {
  gboolean touches;   /* the conversation has changed the test or its implementation */
  const char *edited; /* the implementation, if that is what changed */
  gboolean reports;   /* say its state, its failures and what to do next */
} TdadGuardRun;

/* Runs the test file @path if it exists, moves its state, and returns a copy of that. */
TdadTrackedTest *tdad_guard_run (TdadGuard *self, const char *path, const TdadGuardRun *run);

/* The tests paired with the implementation @path that the guard can run. */
GPtrArray *tdad_guard_find_tests (const TdadGuard *self, const char *path);
gboolean tdad_guard_can_run (const TdadGuard *self, const char *test);

/* tdad-guard-features.c */

/* The keys of the graph's features that last ran red. */
GPtrArray *tdad_guard_list_red_features (const TdadGuard *self);

/* If @path is a feature's, remembers that and says how to run it. */
void tdad_guard_note_feature_file (TdadGuard *self, const char *path);

/* tdad-guard-edit.c, tdad-guard-shell.c and tdad-guard-stop.c */

gboolean tdad_guard_allow_edit (TdadGuard *self, GPtrArray *paths);
void tdad_guard_follow_edit (TdadGuard *self, GPtrArray *paths);
void tdad_guard_begin_shell (TdadGuard *self);
void tdad_guard_follow_shell (TdadGuard *self);
gboolean tdad_guard_allow_stop (TdadGuard *self);
