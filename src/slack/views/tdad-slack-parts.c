#include "slack/views/tdad-slack-parts.h"

#include "project/tdad-feature-files.h"
#include "status/tdad-node-wording.h"
#include <glib/gi18n.h>

#define MAX_LISTED 8

static const char *const marks[TDAD_N_TONES] = {
  [TDAD_TONE_AMBER] = "🟡", [TDAD_TONE_RED] = "🔴",   [TDAD_TONE_BLUE] = "🔵",
  [TDAD_TONE_GREY] = "⚪",  [TDAD_TONE_GREEN] = "🟢",
};

static char *
dup_words (const TdadNodeStatus *status)
{
  GString *words = g_string_new (tdad_condition_get_label (status->condition));
  char *parts[] = { tdad_wording_dup_counts (status), tdad_wording_dup_activity (status) };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    if (*parts[i] != '\0' && !g_str_equal (parts[i], tdad_condition_get_label (status->condition)))
      g_string_append_printf (words, " · %s", parts[i]);
    g_free (parts[i]);
  }
  return g_string_free (words, FALSE);
}

char *
tdad_slack_dup_state (const TdadNodeStatus *status)
{
  g_autofree char *words = dup_words (status);

  return g_strjoin (" ", marks[status->tone], words, NULL);
}

static void
add_row (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *node,
         TdadSlackButton button)
{
  const TdadNodeStatus *status = tdad_status_get (scene->status, node);
  g_autofree char *title = tdad_slack_scene_dup_title (scene, node);
  g_autofree char *marked = g_strconcat (
      marks[status->tone], node->kind == TDAD_NODE_FOLDER ? " 📁 " : " ", title, NULL);
  g_autofree char *words = dup_words (status);

  button.is_beside = TRUE;
  tdad_slack_page_add_row (page, marked, words);
  tdad_slack_scene_add_button (scene, page, node, button);
}

void
tdad_slack_add_node (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *node)
{
  add_row (scene, page, node,
           (TdadSlackButton){ _("Open"), .action = node->kind == TDAD_NODE_FOLDER
                                                       ? TDAD_SLACK_BROWSE
                                                       : TDAD_SLACK_SHOW });
}

static gboolean
needs_user (const TdadNodeStatus *status)
{
  return status->condition == TDAD_CONDITION_NEEDS_YOU;
}

static gboolean
is_working (const TdadNodeStatus *status)
{
  return tdad_activity_is_busy (status->activity);
}

static void
add_list (const TdadSlackScene *scene, TdadSlackPage *page, const char *heading,
          gboolean (*belongs) (const TdadNodeStatus *status), TdadSlackButton button)
{
  GPtrArray *nodes = scene->status->project->graph->nodes;
  guint count = 0;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];

    if (node->kind != TDAD_NODE_FEATURE || !belongs (tdad_status_get (scene->status, node)))
      continue;
    if (count++ == 0)
      tdad_slack_page_add_note (page, heading);
    if (count <= MAX_LISTED)
      add_row (scene, page, node, button);
  }
  if (count > MAX_LISTED) {
    guint n_more = count - MAX_LISTED;
    g_autofree char *more
        = g_strdup_printf (ngettext ("and %u more", "and %u more", n_more), n_more);

    tdad_slack_page_add_note (page, more);
  }
}

void
tdad_slack_add_activities (const TdadSlackScene *scene, TdadSlackPage *page)
{
  add_list (scene, page, _("Needs you"), needs_user,
            (TdadSlackButton){ _("Answer"), .action = TDAD_SLACK_SHOW, .style = "primary" });
  add_list (scene, page, _("Working"), is_working,
            (TdadSlackButton){ _("Terminal"), .action = TDAD_SLACK_OUTPUT });
}

void
tdad_slack_add_stop (const TdadSlackScene *scene, TdadSlackPage *page)
{
  if (scene->run_id != NULL)
    tdad_slack_scene_add_button (
        scene, page, scene->status->project->graph->root,
        (TdadSlackButton){ _("Stop"), .action = TDAD_SLACK_STOP, .argument = scene->run_id,
                           .style = "danger", .is_beside = TRUE,
                           .question = _("Stop what is running? The work so far is kept.") });
}

/* A button that starts an agent asks first, because a tap by mistake would cost money. */
void
tdad_slack_add_starts (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *node)
{
  const TdadSlackButton starts[] = {
    { _("Write Specs"), .action = TDAD_SLACK_PLAN,
      .question = _("Have an agent write the specs?") },
    { _("Write Tests"), .action = TDAD_SLACK_TEST,
      .question = _("Have an agent write the tests?") },
    { _("Run + Fix"), .action = TDAD_SLACK_FIX,
      .question = _("Run the tests, and have an agent fix what fails?") },
    { _("All Steps"), .action = TDAD_SLACK_BUILD, .style = "primary",
      .question = _("Have agents write specs and tests, and fix the app until they pass?") },
    { _("Run Tests"), .action = TDAD_SLACK_RUN },
  };

  for (guint i = 0; scene->run_id == NULL && i < G_N_ELEMENTS (starts); i++)
    tdad_slack_scene_add_button (scene, page, node, starts[i]);
}

void
tdad_slack_add_failure (TdadSlackPage *page, const TdadResult *result, guint n_tests)
{
  guint n_shown = 0, n_left = 0;

  if (result == NULL)
    return;
  if (result->problem != NULL) {
    tdad_slack_page_add_row (page, result->problem, NULL);
    tdad_slack_page_add_code (page, result->detail, 1);
    n_shown++;
  }
  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];

    if (test->outcome == TDAD_TEST_PASSED)
      continue;
    if (n_shown++ >= n_tests) {
      n_left++;
      continue;
    }

    g_autofree char *title = g_strconcat ("✗ ", test->title, NULL);
    tdad_slack_page_add_row (
        page, title,
        test->outcome != TDAD_TEST_FAILED ? tdad_test_outcome_get_id (test->outcome) : NULL);
    tdad_slack_page_add_code (page, test->error, 1);
  }

  g_autofree char *more = g_strdup_printf (
      ngettext ("%u more test did not pass.", "%u more tests did not pass.", n_left), n_left);
  if (n_left > 0)
    tdad_slack_page_add_note (page, more);
}

char *
tdad_slack_dup_spec (const TdadProject *project, const TdadNode *feature, const TdadRecord *record)
{
  if (record != NULL && record->draft_spec != NULL)
    return g_strdup (record->draft_spec);
  return tdad_feature_read_real (project, feature, TDAD_FILE_SPEC, NULL);
}
