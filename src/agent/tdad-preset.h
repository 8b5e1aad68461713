#pragma once
#include "project/tdad-project.h"
#include "project/tdad-step.h"

/* How to start one kind of agent. */
typedef struct {
  char *id;    /* `claude`; `custom` for the project's agent.command */
  char *label; /* `Claude Code`; a replay says here that it is one */
  GStrv argv;  /* with `{file}` and `{prompt}` still in it */
  gboolean task_on_stdin;
  gboolean is_replay;
  GStrv login_check; /* a command that exits 0 when the user is logged in; may be empty */
} TdadPreset;

/* The agent called @id, or with NULL the project's own. There is no default: with none set, the
 * error lists those found. Fails too if its program is missing. Starts nothing. */
TdadPreset *tdad_preset_choose (const TdadProject *project, const char *id, GError **error);

/* What the user chose for one run. All of it may be left zero, for the project's settings. */
typedef struct {
  const char *id;
  const char *model;
  gboolean interactive; /* the agent's own interface, where it has one; else its unattended mode */
} TdadAgentChoice;

/* As above, for one step: tests may have an agent of their own. */
TdadPreset *tdad_preset_choose_for_step (const TdadProject *project, const TdadAgentChoice *choice,
                                         TdadStep step, GError **error);

/* The presets that could run here, the project's own first. Starts nothing. */
GPtrArray *tdad_preset_list_available (const TdadProject *project);

/* Fails, listing the ids that there are, unless @id is one of them. */
gboolean tdad_preset_check_id (const char *id, GError **error);

void tdad_preset_free (TdadPreset *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPreset, tdad_preset_free)
