#pragma once
#include "agent/tdad-task.h"
#include <json-glib/json-glib.h>

/* Describes one agent's hooks: the events that it reports to `tdad hook`, where it reads their
 * settings, and the form in which it expects responses. With a TdadDialect, the guard works the
 * same for all agents. */

typedef enum {
  TDAD_HOOK_START,
  TDAD_HOOK_PROMPT,
  TDAD_HOOK_BEFORE_TOOL,
  TDAD_HOOK_AFTER_TOOL,
  TDAD_HOOK_AFTER_FAILED_TOOL,
  TDAD_HOOK_STOP,
  TDAD_HOOK_END,
  TDAD_HOOK_IGNORED,
} TdadHookEvent;

#define TDAD_N_HOOK_EVENTS 7

/* Agents kill a hook after this long, and most then let the edit through. */
#define TDAD_HOOK_SECONDS 600

/* What a hook says, in no dialect. */
typedef struct {
  gboolean refuses; /* denies the edit, or blocks the stop */
  char *text;       /* the reason, or else context for the model; may be NULL */
} TdadHookResponse;

void tdad_hook_response_clear (TdadHookResponse *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadHookResponse, tdad_hook_response_clear)

/* The hooks for one task, in every form that an agent may take them in. */
typedef struct {
  JsonObject *settings;                     /* as in its settings file */
  const char *plugin;                       /* the text of its plug-in, if it has one */
  const char *commands[TDAD_N_HOOK_EVENTS]; /* shell lines; NULL for an event without a hook */
} TdadTaskHooks;

/* How one agent calls hooks. A member that does not apply is left zero. Lists end with NULL. */
typedef struct TdadDialect TdadDialect;
struct TdadDialect {
  const char *id; /* its preset's */
  const char *label;
  const char *caveat;                     /* for whoever installs the hooks; untranslated */
  const char *events[TDAD_N_HOOK_EVENTS]; /* NULL for an event that it lacks */
  const char *project_variable;           /* names the folder that it started in */

  /* Its settings */
  const char *settings_file; /* in a project */
  const char *plugin; /* a resource that becomes that file, if it has no settings for hooks */
  const char *lent_settings;  /* JSON: more for the file that a run lends to a worktree */
  const char *tools;          /* a matcher for the tools that change files */
  gboolean has_flat_settings; /* the file has a version, and no groups of hooks */
  const char *command_key;    /* NULL for `command` */
  const char *timeout_key;    /* NULL for `timeout` */
  gboolean counts_milliseconds;
  struct {
    const char *section;
    const char *list;
    const char *rule; /* allows `{command}` */
  } allow;

  /* Blocks. Gives it @hooks for this task alone. NULL if it reads hooks only from the project. */
  void (*give_hooks) (const TdadDialect *self, TdadTask *task, const TdadTaskHooks *hooks);

  /* Its calls. The names of tools are in lower case. */
  const char *editing_tools[6];
  const char *shell_tools[3];
  gboolean omits_tool_name; /* in the events that are for one kind of tool */

  /* Its responses */
  gboolean has_flat_responses; /* they have no `hookSpecificOutput` */
  gboolean denies_by_decision; /* rather than by `permissionDecision` */
  gboolean takes_no_prompt_context;
  /* For an agent whose responses differ in more than that. It then gets one for every event. */
  void (*write_response) (TdadHookEvent event, const TdadHookResponse *response, JsonObject *json);
};

/* The error lists the names that there are. */
gboolean tdad_dialect_find_event (const TdadDialect *self, const char *name, TdadHookEvent *event,
                                  GError **error);

/* What to print; NULL for nothing. */
char *tdad_dialect_format_response (const TdadDialect *self, TdadHookEvent event,
                                    const TdadHookResponse *response);
