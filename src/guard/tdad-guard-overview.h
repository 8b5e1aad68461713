#pragma once
#include "guard/tdad-conversation.h"

/* The guard in one project, at one moment. */
typedef struct {
  gboolean *is_installed;   /* by the index of tdad_dialect_get() */
  GPtrArray *conversations; /* as tdad_conversation_list() gives them */
} TdadGuardOverview;

/* Blocks. Writes nothing. */
TdadGuardOverview *tdad_guard_overview_load (const char *root);
void tdad_guard_overview_free (TdadGuardOverview *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadGuardOverview, tdad_guard_overview_free)

/* As `tdad guard status --json` prints it. */
char *tdad_guard_overview_format (const TdadGuardOverview *self);
