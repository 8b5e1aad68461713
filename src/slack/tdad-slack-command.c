#include "slack/tdad-slack-command.h"

#include "base/tdad-error.h"
#include "graph/tdad-lookup.h"
#include "job/tdad-decide.h"
#include "job/tdad-question.h"
#include "review/tdad-review-answer.h"
#include "service/tdad-request.h"
#include "slack/tdad-slack-add.h"
#include "slack/tdad-slack-edit.h"
#include "slack/views/tdad-slack-feature.h"
#include "slack/views/tdad-slack-overview.h"
#include "slack/views/tdad-slack-terminal.h"
#include <glib/gi18n.h>

typedef struct Command Command;

typedef struct {
  const Command *command;
  const TdadSlackRequest *request;
  const TdadSlackRun *run;
  TdadSlackOutcome *outcome;
} Call;

/* A command acts, shows a page, or does both. If a command without a page comes from a dialog, that
 * dialog shows the feature's page afterwards. */
struct Command {
  const char *action;
  gboolean (*act) (const Call *call, GError **error);
  TdadSlackPage *(*show) (const Call *call);
  gboolean needs_feature;
  int option;
};

gboolean
tdad_slack_fail_outdated (GError **error)
{
  return tdad_fail_invalid (error, "%s", _("This button is out of date, and did nothing."));
}

/* Loads the status again, so that the page shows what the command has just done. */
static void
reload (TdadSlackOutcome *self, const char *target)
{
  g_autoptr (TdadStatus) before = self->scene->status;
  g_autofree char *id = tdad_slack_scene_dup_id (self->scene, self->node);

  self->scene->status = tdad_status_load (before->project->root);
  self->node = target != NULL
                   ? tdad_project_find_target (self->scene->status->project, target, NULL)
                   : tdad_slack_scene_find (self->scene, id);
}

/* The command's option is the only step to do, or -1 for the project's usual steps. The Fix step is
 * still followed by its challenge. */
static gboolean
start (const Call *call, GError **error)
{
  TdadAutopilotOptions *options = &call->outcome->options;

  call->outcome->follow_up = TDAD_SLACK_DO_AUTOPILOT;
  options->awaits_reviews = TRUE;
  tdad_autopilot_options_choose_steps (
      options, (const char *const *)call->outcome->scene->status->project->config->steps);
  options->refactors &= call->command->option < 0;
  for (int step = 0; call->command->option >= 0 && step < TDAD_N_BUILD_STEPS; step++)
    options->skip_step[step] = step != call->command->option;
  return TRUE;
}

static gboolean
run_tests (const Call *call, GError **error)
{
  call->outcome->follow_up = TDAD_SLACK_DO_TESTS;
  return TRUE;
}

static gboolean
stop (const Call *call, GError **error)
{
  const char *meant = call->request->argument;

  if (meant != NULL && (call->run == NULL || !g_str_equal (meant, call->run->id)))
    return tdad_slack_fail_outdated (error);
  if (call->run != NULL && call->run->is_own)
    call->outcome->follow_up = TDAD_SLACK_DO_STOP;
  else if (tdad_request_stop (call->outcome->scene->status->project->root, error))
    call->outcome->notice = g_strdup (_("Auto-Pilot has stopped."));
  else
    return FALSE;
  return TRUE;
}

static gboolean
check_question (const Call *call, GError **error)
{
  g_autofree char *open
      = tdad_slack_question_dup_id (call->outcome->scene->status, call->outcome->node);

  return (open != NULL && g_strcmp0 (open, call->request->argument) == 0)
         || tdad_slack_fail_outdated (error);
}

static const char *
get_text (const Call *call)
{
  return tdad_json_get_text (call->request->values, TDAD_SLACK_TEXT);
}

static gboolean
answer (const Call *call, GError **error)
{
  TdadSlackOutcome *outcome = call->outcome;

  if (!check_question (call, error)
      || (call->command->option == TDAD_CHOICE_APPROVE
          && !tdad_review_check_spec_unedited (outcome->scene->status->project->root,
                                               outcome->node->key, error)))
    return FALSE;

  g_autofree char *target = tdad_node_dup_target (outcome->node);
  outcome->notice = tdad_request_answer (outcome->scene->status->project->root, target,
                                         call->command->option, get_text (call), error);
  reload (outcome, NULL);
  if (outcome->notice != NULL && call->command->option == TDAD_CHOICE_APPROVE
      && tdad_decide_awaits_landing (outcome->scene->status->project->root)) {
    outcome->follow_up = TDAD_SLACK_DO_AUTOPILOT;
    outcome->options.only_lands = TRUE;
  }
  return outcome->notice != NULL;
}

static gboolean
say (const Call *call, GError **error)
{
  call->outcome->notice = tdad_request_say (call->outcome->scene->status, call->outcome->node,
                                            get_text (call), error);
  return call->outcome->notice != NULL;
}

static gboolean
save (const Call *call, GError **error)
{
  TdadSlackOutcome *outcome = call->outcome;

  if (!tdad_slack_edit_save (outcome->scene, outcome->node, call->request->argument,
                             call->request->values, &outcome->field, error))
    return FALSE;
  outcome->notice = g_strdup (_("Saved."));
  reload (outcome, NULL);
  return TRUE;
}

static gboolean
create (const Call *call, GError **error)
{
  TdadSlackOutcome *outcome = call->outcome;
  g_autofree char *target
      = tdad_slack_add_save (outcome->scene, outcome->node, call->request->values, error);

  if (target == NULL)
    return FALSE;
  outcome->notice = g_strdup_printf (_("Added %s"), target);
  reload (outcome, target);
  return TRUE;
}

static gboolean
help (const Call *call, GError **error)
{
  call->outcome->notice = g_strdup (tdad_slack_request_get_help ());
  return TRUE;
}

static TdadSlackPage *
show_overview (const Call *call)
{
  return tdad_slack_overview_new (call->outcome->scene);
}

static TdadSlackPage *
show_feature (const Call *call)
{
  return tdad_slack_feature_new (call->outcome->scene, call->outcome->node);
}

/* A refresh keeps what the person has typed so far. */
static TdadSlackPage *
show_terminal (const Call *call)
{
  TdadSlackOrigin origin = call->request->origin;

  return tdad_slack_terminal_new (call->outcome->scene, call->outcome->node,
                                  origin == TDAD_SLACK_FROM_TYPING ? NULL
                                  : origin == TDAD_SLACK_FROM_FORM ? ""
                                                                   : get_text (call));
}

static TdadSlackPage *
show_note_form (const Call *call)
{
  return tdad_slack_note_new (call->outcome->scene, call->outcome->node, call->request->argument);
}

static TdadSlackPage *
show_edit_form (const Call *call)
{
  return tdad_slack_edit_form_new (call->outcome->scene, call->outcome->node);
}

static TdadSlackPage *
show_add_form (const Call *call)
{
  return tdad_slack_add_form_new (call->outcome->scene, call->outcome->node);
}

static const Command commands[] = {
  { TDAD_SLACK_HELP, .act = help },
  { TDAD_SLACK_STATUS, .show = show_overview },
  { TDAD_SLACK_SHOW, .show = show_feature, .needs_feature = TRUE },
  { TDAD_SLACK_PLAN, .act = start, .option = TDAD_STEP_BDD },
  { TDAD_SLACK_TEST, .act = start, .option = TDAD_STEP_TESTS },
  { TDAD_SLACK_FIX, .act = start, .option = TDAD_STEP_FIX },
  { TDAD_SLACK_BUILD, .act = start, .option = -1 },
  { TDAD_SLACK_RUN, .act = run_tests },
  { TDAD_SLACK_STOP, .act = stop },
  { TDAD_SLACK_APPROVE, .act = answer, .needs_feature = TRUE, .option = TDAD_CHOICE_APPROVE },
  { TDAD_SLACK_REJECT, .act = answer, .needs_feature = TRUE, .option = TDAD_CHOICE_REJECT },
  { TDAD_SLACK_RETRY, .act = answer, .needs_feature = TRUE, .option = TDAD_CHOICE_RETRY },
  { TDAD_SLACK_NOTE, .act = check_question, .show = show_note_form, .needs_feature = TRUE },
  { TDAD_SLACK_EDIT, .show = show_edit_form },
  { TDAD_SLACK_SAVE, .act = save },
  { TDAD_SLACK_ADD, .show = show_add_form },
  { TDAD_SLACK_CREATE, .act = create },
  { TDAD_SLACK_OUTPUT, .show = show_terminal, .needs_feature = TRUE },
  { TDAD_SLACK_SAY, .act = say, .show = show_terminal, .needs_feature = TRUE },
};

static const Command *
find_command (const char *action)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].action, action))
      return &commands[i];
  return NULL;
}

gboolean
tdad_slack_command_opens_dialog (const char *action)
{
  const Command *command = find_command (action);

  return command != NULL && command->show != NULL;
}

static const TdadNode *
find_subject (const Call *call, GError **error)
{
  const TdadProject *project = call->outcome->scene->status->project;
  const char *subject = call->request->subject;

  if (call->request->origin == TDAD_SLACK_FROM_TYPING)
    return subject == NULL                ? project->graph->root
           : call->command->needs_feature ? tdad_project_find_feature (project, subject, error)
                                          : tdad_project_find_target (project, subject, error);

  const TdadNode *node = tdad_slack_scene_find (call->outcome->scene, subject);
  if (call->command != NULL && node != NULL
      && (node->kind == TDAD_NODE_FEATURE || !call->command->needs_feature))
    return node;
  tdad_slack_fail_outdated (error);
  return NULL;
}

static TdadSlackPage *
make_page (const Call *call)
{
  const TdadSlackOutcome *outcome = call->outcome;
  TdadSlackOrigin origin = call->request->origin;

  if (outcome->node != NULL && outcome->error == NULL && call->command->show != NULL)
    return call->command->show (call);
  if (outcome->node != NULL && outcome->node->kind == TDAD_NODE_FEATURE
      && (origin == TDAD_SLACK_FROM_DIALOG
          || (origin == TDAD_SLACK_FROM_FORM && outcome->error == NULL)))
    return show_feature (call);
  return tdad_slack_page_new (outcome->scene->mask, "TDAD");
}

TdadSlackOutcome *
tdad_slack_command_run (const TdadSlackRequest *request, const char *root,
                        const TdadSlackSetup *setup, const TdadSlackRun *run)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  TdadSlackOutcome *self = g_new0 (TdadSlackOutcome, 1);
  const Call call = { find_command (request->action), request, run, self };

  self->scene = tdad_slack_scene_new (status, setup, run != NULL ? run->id : NULL);
  self->node = find_subject (&call, &self->error);
  if (self->node != NULL && call.command->act != NULL)
    call.command->act (&call, &self->error);
  self->page = make_page (&call);
  return self;
}

void
tdad_slack_outcome_free (TdadSlackOutcome *self)
{
  tdad_slack_page_free (self->page);
  tdad_slack_scene_free (self->scene);
  g_clear_error (&self->error);
  g_free (self->notice);
  g_free (self);
}
