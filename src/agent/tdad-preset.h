#pragma once
#include "project/tdad-project.h"
#include "project/tdad-step.h"

/* Chooses an agent, and works out how to start it. A TdadPreset combines the agent's entry in
 * presets.json with the project's settings and the user's choices for one run.
 *
 * Get one from tdad_preset_choose_for_step(), while the confinement that the agent will have is
 * in force, and pass it to tdad_agent_start(). Choosing starts no program. It fails with a
 * message for the user if no agent is set, or if the agent's program is missing. */

/* What an agent's stdin is. */
typedef enum {
  TDAD_INPUT_KEYS,     /* its terminal */
  TDAD_INPUT_TASK,     /* the task file */
  TDAD_INPUT_MESSAGES, /* the task and then the user's messages, as lines of JSON */
  TDAD_INPUT_ACP,      /* the Agent Client Protocol */
} TdadInput;

/* How to start one kind of agent, in one of its forms. No list is NULL. */
typedef struct {
  char *id;    /* `claude`; `custom` for the project's agent.command */
  char *label; /* `Claude Code`; a replay says here that it is one */
  gboolean is_replay;
  GStrv login_check; /* a command that exits 0 when the user is logged in; may be empty */
  char *billing;     /* says that a key in the environment will be billed; NULL if none will */

  /* What the user may choose for it */
  gboolean has_interactive;
  gboolean has_interface; /* interactive, it shows its own; else TDAD asks the user for it */
  gboolean has_auto_mode;
  gboolean has_bypass;
  gboolean takes_model;
  gboolean takes_allow_list;

  char *model; /* NULL for the agent's own choice */
  gboolean has_model_in_argv;
  gboolean is_interactive; /* the user is there to answer it */
  gboolean bypasses;       /* its permissions are switched off */
  GStrv argv;              /* with `{file}` and the other fields still in it */
  char *session_mode;      /* the id of the ACP mode that fits its permissions; may be NULL */
  char *note;              /* more for its prompt; may be NULL */
  GStrv allowed;           /* the allow-list */
  GStrv allow_argv;        /* the allow-list, as further arguments */
  char *rules;             /* the allow-list, as text */
  char *rules_file;        /* where in the task's folder it reads that; may be NULL */
  GStrv variables;         /* `NAME=value` */
  TdadInput input;
  char *format; /* of its events; NULL if its output is shown as it is */
  char *dialog; /* a regular expression for a screen with a question; may be NULL */
} TdadPreset;

static inline gboolean
tdad_preset_reads_json (const TdadPreset *self)
{
  return self->input == TDAD_INPUT_MESSAGES || self->input == TDAD_INPUT_ACP;
}

/* The agent called @id, or with NULL the project's own. There is no default: with none set, the
 * error lists those found. Fails too if its program is missing. Starts nothing. */
TdadPreset *tdad_preset_choose (const TdadProject *project, const char *id, GError **error);

/* What the user chose for one run. All of it may be left zero, for the project's settings. */
typedef struct {
  const char *id;
  const char *model;
  gboolean interactive; /* the agent's own interface, where it has one; else its unattended mode */
  const char *permissions; /* in place of agent.permissions */
} TdadAgentChoice;

/* As above, for one step: tests may have an agent of their own, agent.testsPreset, to which the
 * choice's id and model do not apply. */
TdadPreset *tdad_preset_choose_for_step (const TdadProject *project, const TdadAgentChoice *choice,
                                         TdadStep step, GError **error);

/* The presets to offer to the user, the project's own first. Starts no program. */
GPtrArray *tdad_preset_list_available (const TdadProject *project);

/* Fails, listing the ids that there are, unless @id is one of them. */
gboolean tdad_preset_check_id (const char *id, GError **error);

/* Where users keep their instructions and permission rules for an agent, as lines of a .gitignore.
 * The list covers every preset, since agents read each other's files, and agent.command may start
 * any of them. */
GStrv tdad_preset_list_rule_patterns (void);

void tdad_preset_free (TdadPreset *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPreset, tdad_preset_free)
