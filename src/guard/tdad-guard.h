#pragma once
#include "guard/tdad-conversation.h"
#include "guard/tdad-hook-call.h"
#include "project/tdad-config.h"
#include "project/tdad-problem.h"

/* The guard during one call of a hook: one checkout, the conversation and the response so far. */
typedef struct {
  const TdadHookCall *call;
  const char *root;
  gboolean is_elsewhere; /* the agent is in another checkout */
  GPtrArray *files;      /* that the call writes in this one */
  TdadConfig *config;
  GPtrArray *problems; /* in the config */
  gint64 deadline;     /* monotonic; no test runs past it */
  GString *text;       /* of the response */
} TdadGuard;

/* Adds a line to the response. */
void tdad_guard_say (TdadGuard *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void tdad_guard_say_state (TdadGuard *self, const TdadTrackedTest *test);

TdadConversation *tdad_guard_read (const TdadGuard *self);
TdadConversation *tdad_guard_edit (const TdadGuard *self, GError **error);
