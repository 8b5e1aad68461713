#pragma once
#include <json-glib/json-glib.h>

/* Works out what an agent needs in its sandbox besides the workspace: its state folders and
 * login, its settings, and its secret variables. The `sandbox` member of each preset lists them;
 * see docs/adding-a-preset.md.
 *
 * Make one for the agent's command line, then pass it to tdad_agent_mounts_add(). All calls
 * block. None fails: a file that cannot be read is treated as empty. */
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

/* If the agent that @argv starts seems to keep its login in the keyring, returns advice for the
 * user. Returns NULL otherwise, and where there is no sandbox. */
char *tdad_agent_access_explain_login (const char *const *argv, const char *folder);
