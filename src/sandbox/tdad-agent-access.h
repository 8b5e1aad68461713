#pragma once
#include <json-glib/json-glib.h>

/* What an agent needs beyond its workspace: its state and login, its settings, and its keys in the
 * environment. The `sandbox` member of each preset says what those are; docs/agents.md explains it.
 * All calls block. */
typedef struct {
  JsonObject *presets;
  JsonObject *providers;
  GPtrArray *agents; /* those of the presets that apply */
  GPtrArray *needs;  /* their `sandbox` members, and the parts of the providers that they use */
  GStrv argv;
  GString *source;    /* a custom command's words and scripts; NULL for a preset's program */
  GString *settings;  /* the text of the user's settings, and of the scripts that they name */
  GPtrArray *reached; /* the paths of those scripts, and of the links in folders of settings */
  char *facts;        /* what the presets' conditions are matched against */
} TdadAgentAccess;

/* For the agent that @argv starts. A custom command gets what the agents need whose programs it
 * names, on its command line or in a script there. */
TdadAgentAccess *tdad_agent_access_new (const char *const *argv, const char *folder);
void tdad_agent_access_free (TdadAgentAccess *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadAgentAccess, tdad_agent_access_free)

/* The paths that its needs list as @member. Those that are marked as folders end in a slash. */
GPtrArray *tdad_agent_access_list_paths (const TdadAgentAccess *self, const char *member);

gboolean tdad_agent_access_needs_variable (const TdadAgentAccess *self, const char *name);

/* If the agent that @argv starts seems to keep its login where no sandbox reaches, sentences that
 * say so, and how to mend it. Else NULL, as where programs are not confined. */
char *tdad_agent_access_explain_login (const char *const *argv, const char *folder);
