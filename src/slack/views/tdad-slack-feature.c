#include "slack/views/tdad-slack-feature.h"

#include "job/tdad-question.h"
#include "review/tdad-feature-diff.h"
#include "slack/views/tdad-slack-parts.h"
#include "slack/views/tdad-slack-text.h"
#include "status/report/tdad-report-wording.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

/* A block has up to 3,000 characters. Even in Chinese, all these blocks fit a dialog's 250 kB. */
#define DIALOG_DIFF_BLOCKS 10
#define DIALOG_SPEC_BLOCKS 6
#define DIALOG_TESTS 3

static const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

/* A text that changes whenever the work in question does: a job lists the version of each file that
 * it has changed, and a proposal names its commit. NULL if the question has been answered since
 * @status was read. */
static char *
dup_work (const TdadProject *project, const TdadNodeStatus *status)
{
  const char *key = status->node->key;

  if (status->decision == TDAD_DECISION_REFACTOR) {
    g_autoptr (TdadRefactor) refactor = tdad_store_read_proposal (project->root, key, NULL);
    return refactor != NULL && refactor->state == TDAD_REFACTOR_OPEN
               ? g_strdup_printf ("%d %s", refactor->id, refactor->head)
               : NULL;
  }

  g_autoptr (JsonObject) job = tdad_store_read_job (project->root, key, NULL);
  g_autoptr (TdadRecord) record = tdad_store_read_record (project->root, key, NULL);
  if (record == NULL || record->activity != TDAD_ACTIVITY_NEEDS_YOU
      || g_strcmp0 (record->activity_detail, status->activity_detail) != 0)
    return NULL;

  g_autofree char *job_text = job != NULL ? tdad_json_format (job) : NULL;
  g_autofree char *spec = tdad_slack_dup_spec (project, status->node, record);
  return g_strconcat (or_empty (job_text), or_empty (spec), NULL);
}

/* Every update needs the ids of Auto-Pilot's questions, so those ids are made without a slow diff.
 */
char *
tdad_slack_question_dup_id (const TdadStatus *status, const TdadNode *feature)
{
  const TdadNodeStatus *asking = tdad_status_get (status, feature);
  const TdadProject *project = status->project;

  if (asking->activity != TDAD_ACTIVITY_NEEDS_YOU) {
    g_autoptr (TdadExplanation) explanation = tdad_explain (project, feature, NULL);

    if (tdad_question_make (status, feature, explanation).labels[TDAD_CHOICE_APPROVE] == NULL)
      return NULL;

    g_autoptr (TdadFeatureDiff) diff = tdad_feature_diff_load (status, feature, explanation);
    return tdad_slack_text_digest (feature->key, or_empty (diff->text),
                                   asking->built_from != NULL ? feature->description : "", NULL);
  }

  g_autofree char *work = dup_work (project, asking);
  if (work == NULL)
    return NULL;
  return tdad_slack_text_digest (feature->key, or_empty (tdad_decision_get_id (asking->decision)),
                                 or_empty (asking->activity_detail), work, NULL);
}

/* A note goes with a retry if the question offers one, and otherwise with the rejection. */
static TdadChoice
get_choice_for_note (const TdadQuestion *question)
{
  return question->labels[TDAD_CHOICE_RETRY] != NULL ? TDAD_CHOICE_RETRY : TDAD_CHOICE_REJECT;
}

static void
add_answers (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *feature,
             const TdadQuestion *question, const char *id)
{
  const char *answer = question->labels[get_choice_for_note (question)];
  /* Translators: %s is the label of an answer, such as “Request Changes” or “Retry”. */
  g_autofree char *with_note = g_strdup_printf (_("%s With a Note…"), or_empty (answer));
  const TdadSlackButton answers[] = {
    { question->labels[TDAD_CHOICE_APPROVE], .action = TDAD_SLACK_APPROVE, .argument = id,
      .style = "primary" },
    { question->labels[TDAD_CHOICE_REJECT], .action = TDAD_SLACK_REJECT, .argument = id,
      .style = "danger" },
    { question->labels[TDAD_CHOICE_RETRY], .action = TDAD_SLACK_RETRY, .argument = id },
    { question->takes_note ? with_note : NULL, .action = TDAD_SLACK_NOTE, .argument = id },
  };

  for (guint i = 0; i < G_N_ELEMENTS (answers); i++)
    if (answers[i].label != NULL)
      tdad_slack_scene_add_button (scene, page, feature, answers[i]);
}

/* Adds one block at most. */
static void
add_notes (TdadSlackPage *page, const GPtrArray *notes)
{
  g_autoptr (GString) text = g_string_new (_("Notes from its agents:"));

  if (notes == NULL || notes->len == 0)
    return;
  for (guint i = 0; i < notes->len; i++) {
    const TdadNote *note = notes->pdata[i];
    g_autofree char *line = tdad_wording_dup_agent_note (note->step, note->text);

    g_string_append_printf (text, "\n%s", line);
  }
  tdad_slack_page_add_text (page, text->str);
}

/* A dialog shows the notes, the spec and the failure elsewhere, so only a message gets them here.
 */
static void
add_question (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *feature,
              const TdadExplanation *explanation, const char *id, gboolean is_dialog)
{
  const TdadNodeStatus *status = tdad_status_get (scene->status, feature);
  TdadQuestion question = tdad_question_make (scene->status, feature, explanation);

  if (status->activity == TDAD_ACTIVITY_NEEDS_YOU && status->decision == TDAD_DECISION_NONE) {
    tdad_slack_page_add_text (page, status->activity_detail);
    return;
  }
  if (id == NULL || question.heading == NULL)
    return;
  tdad_slack_page_add_heading (page, question.heading);
  tdad_slack_page_add_text (page, question.reason);
  tdad_slack_page_add_note (page, question.caveat);
  if (question.flags != NULL && question.flags[0] != NULL) {
    g_autofree char *flags = g_strjoinv ("; ", question.flags);
    g_autofree char *text = g_strdup_printf (_("Flagged for review: %s"), flags);

    tdad_slack_page_add_text (page, text);
  }
  if (!is_dialog)
    add_notes (page, status->notes);
  if (g_strcmp0 (question.page, "changes") == 0) {
    g_autoptr (TdadFeatureDiff) diff = tdad_feature_diff_load (scene->status, feature, explanation);

    tdad_slack_page_add_code (page, diff->text, is_dialog ? DIALOG_DIFF_BLOCKS : 1);
    tdad_slack_page_add_note (page, diff->warning);
  } else if (!is_dialog && g_strcmp0 (question.page, "spec") == 0) {
    g_autofree char *spec
        = tdad_slack_dup_spec (scene->status->project, feature, explanation->record);
    tdad_slack_page_add_code (page, spec, 1);
  } else if (!is_dialog) {
    tdad_slack_add_failure (page, explanation->result, 1);
  }
  tdad_slack_page_add_note (page, question.advice);
  add_answers (scene, page, feature, &question, id);
}

static void
add_spec (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *feature,
          const TdadRecord *record)
{
  g_autofree char *spec = tdad_slack_dup_spec (scene->status->project, feature, record);

  tdad_slack_page_add_heading (page, _("Spec"));
  if (spec == NULL)
    tdad_slack_page_add_note (
        page, _("No scenarios yet. Write them under Edit, or choose Write Specs."));
  tdad_slack_page_add_code (page, spec, DIALOG_SPEC_BLOCKS);
}

static void
add_terminal_button (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *feature)
{
  tdad_slack_scene_add_button (scene, page, feature,
                               (TdadSlackButton){ _("Terminal"), .action = TDAD_SLACK_OUTPUT });
}

TdadSlackPage *
tdad_slack_feature_new (const TdadSlackScene *scene, const TdadNode *feature)
{
  const TdadNodeStatus *status = tdad_status_get (scene->status, feature);
  TdadSlackPage *page = tdad_slack_scene_new_page (scene, feature);
  g_autoptr (GError) error = NULL;
  g_autofree char *id = tdad_slack_question_dup_id (scene->status, feature);
  g_autoptr (TdadExplanation) explanation = tdad_explain (scene->status->project, feature, &error);
  g_autofree char *title = tdad_slack_scene_dup_title (scene, feature);
  g_autofree char *state = tdad_slack_dup_state (status);

  tdad_slack_page_add_heading (page, title);
  tdad_slack_page_add_note (page, feature->key);
  tdad_slack_page_add_row (page, state, status->reason);
  tdad_slack_scene_add_button (
      scene, page, feature,
      (TdadSlackButton){ _("Refresh"), .action = TDAD_SLACK_SHOW, .is_beside = TRUE });
  tdad_slack_page_add_text (page, feature->description);
  tdad_slack_add_starts (scene, page, feature);
  tdad_slack_scene_add_button (scene, page, feature,
                               (TdadSlackButton){ _("Edit…"), .action = TDAD_SLACK_EDIT });
  add_terminal_button (scene, page, feature);
  if (explanation == NULL) {
    tdad_slack_page_add_text (page, error->message);
    return page;
  }
  add_question (scene, page, feature, explanation, id, TRUE);
  if (explanation->record->commit != NULL) {
    g_autofree char *landing
        = g_strdup_printf (_("Landed in commit %.7s"), explanation->record->commit);

    tdad_slack_page_add_note (page, landing);
  }
  add_notes (page, status->notes);
  add_spec (scene, page, feature, explanation->record);
  if (explanation->result != NULL
      && (status->state == TDAD_STATE_RED || status->state == TDAD_STATE_ERROR)
      && (explanation->result->problem != NULL || status->n_passed < status->n_tests)) {
    tdad_slack_page_add_heading (page, _("Last Failure"));
    tdad_slack_add_failure (page, explanation->result, DIALOG_TESTS);
  }
  return page;
}

/* @feature is NULL if it is gone. */
static TdadSlackPage *
new_message (const TdadSlackScene *scene, const TdadNode *feature, const char *headline,
             const char *detail)
{
  TdadSlackPage *page = tdad_slack_page_new (scene->mask, headline);

  tdad_slack_page_add_row (page, headline, detail);
  if (feature != NULL)
    tdad_slack_scene_add_button (
        scene, page, feature,
        (TdadSlackButton){ _("Open"), .action = TDAD_SLACK_SHOW, .is_beside = TRUE });
  return page;
}

TdadSlackPage *
tdad_slack_question_new (const TdadSlackScene *scene, const TdadNode *feature,
                         const char *question_id)
{
  g_autoptr (TdadExplanation) explanation = tdad_explain (scene->status->project, feature, NULL);
  g_autofree char *title = tdad_slack_scene_dup_title (scene, feature);
  g_autofree char *headline = g_strdup_printf (_("“%s” needs you"), title);
  TdadSlackPage *page = new_message (scene, feature, headline, feature->key);

  add_question (scene, page, feature, explanation, question_id, FALSE);
  add_terminal_button (scene, page, feature);
  return page;
}

TdadSlackPage *
tdad_slack_failure_new (const TdadSlackScene *scene, const TdadNode *feature)
{
  g_autoptr (TdadResult) result
      = tdad_store_read_result (scene->status->project->root, feature->key, NULL);
  g_autofree char *title = tdad_slack_scene_dup_title (scene, feature);
  g_autofree char *headline = g_strdup_printf (_("“%s” fails"), title);
  g_autofree char *state = tdad_slack_dup_state (tdad_status_get (scene->status, feature));
  TdadSlackPage *page = new_message (scene, feature, headline, state);

  tdad_slack_add_failure (page, result, 1);
  return page;
}

TdadSlackPage *
tdad_slack_settled_new (const TdadSlackScene *scene, const char *key)
{
  const TdadNode *feature = tdad_graph_get_feature (scene->status->project->graph, key);
  g_autofree char *title
      = feature != NULL ? tdad_slack_scene_dup_title (scene, feature) : g_strdup (key);
  g_autofree char *headline
      = g_strdup_printf (_("The question about “%s” is no longer open."), title);

  return new_message (scene, feature, headline, NULL);
}

TdadSlackPage *
tdad_slack_note_new (const TdadSlackScene *scene, const TdadNode *feature, const char *question_id)
{
  g_autoptr (TdadExplanation) explanation = tdad_explain (scene->status->project, feature, NULL);
  TdadQuestion question = tdad_question_make (scene->status, feature, explanation);
  TdadChoice choice = get_choice_for_note (&question);
  TdadSlackPage *page = tdad_slack_scene_new_page (scene, feature);

  tdad_slack_page_add_heading (page, question.heading);
  tdad_slack_page_add_text (page, question.reason);
  tdad_slack_page_add_input (page, &(TdadSlackInput){ TDAD_SLACK_TEXT, _("Note for the agent"),
                                                      .limit = TDAD_SLACK_TEXT_LIMIT });
  tdad_slack_scene_set_submit (
      scene, page, feature,
      (TdadSlackButton){ or_empty (question.labels[choice]), .argument = question_id,
                         .action
                         = choice == TDAD_CHOICE_RETRY ? TDAD_SLACK_RETRY : TDAD_SLACK_REJECT });
  return page;
}
