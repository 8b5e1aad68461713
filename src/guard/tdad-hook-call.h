#pragma once
#include "agent/tdad-dialect.h"

/* One call of a hook, in the same form for every agent. Each agent's own JSON format is its
 * "dialect". */
typedef struct {
  const TdadDialect *dialect;
  TdadHookEvent event;
  char *conversation;
  char *folder;           /* where the agent is; absolute */
  GPtrArray *files;       /* that the tool writes, as the agent spelled them */
  char *command;          /* NULL unless the tool is a shell */
  gboolean follows_block; /* a stop that comes after one which a hook blocked */
  gboolean was_aborted;   /* a stop that is not the agent's choice */
} TdadHookCall;

/* Fails for anything that could hide an edit: bad JSON, or an editing tool without a file. */
TdadHookCall *tdad_hook_call_parse (const TdadDialect *dialect, TdadHookEvent event,
                                    const char *text, GError **error);

/* Blocks. The same, from all that can be read of @fd, up to the limit for files. */
TdadHookCall *tdad_hook_call_read (const TdadDialect *dialect, TdadHookEvent event, int fd,
                                   GError **error);

void tdad_hook_call_free (TdadHookCall *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadHookCall, tdad_hook_call_free)
