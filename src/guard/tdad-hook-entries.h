#pragma once
#include "agent/tdad-dialect.h"
#include <json-glib/json-glib.h>

/* How an agent's settings name our hooks. @program is the path or the name of `tdad`. */

/* Blocks. The bare name if PATH leads to this very program, so that settings can be shared. */
char *tdad_hook_entries_dup_program (void);

/* The line for a shell. */
char *tdad_hook_entry_dup_command (const TdadDialect *dialect, TdadHookEvent event,
                                   const char *program);

/* One element of an event's list. */
JsonObject *tdad_hook_entry_new (const TdadDialect *dialect, TdadHookEvent event,
                                 const char *program);

/* The lists are those of one event. */
gboolean tdad_hook_entries_have_ours (JsonArray *entries, const TdadDialect *dialect);
gboolean tdad_hook_entries_remove_ours (JsonArray *entries, const TdadDialect *dialect);

/* The text of the plug-in, for a dialect that has one. */
char *tdad_hook_entries_dup_plugin (const TdadDialect *dialect, const char *program);
