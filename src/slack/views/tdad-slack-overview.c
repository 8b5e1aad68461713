#include "slack/views/tdad-slack-overview.h"

#include "autopilot/tdad-queue.h"
#include "slack/views/tdad-slack-parts.h"
#include "status/tdad-node-wording.h"
#include <glib/gi18n.h>

/* With everything else on the tab, this stays well below Slack's limit of 100 blocks. */
#define PAGE_SIZE 50

static char *
dup_counts (const TdadNodeStatus *folder)
{
  g_autofree char *green = tdad_wording_dup_counts (folder);
  g_autofree char *others = tdad_tally_dup_others (&folder->tally, " · ");

  return g_strconcat (green, others, NULL);
}

static const char *
describe_running (const TdadSlackScene *scene)
{
  if (!scene->status->autopilot_is_running)
    return scene->run_id != NULL ? _("A run is in progress.") : _("Auto-Pilot is not running.");

  g_autoptr (TdadQueue) queue = tdad_queue_read (scene->status->project->root, NULL);
  return queue != NULL && queue->state == TDAD_QUEUE_PAUSED ? _("Auto-Pilot is paused.")
                                                            : _("Auto-Pilot is running.");
}

static void
add_first_error (const TdadSlackScene *scene, TdadSlackPage *page)
{
  for (guint i = 0; i < scene->status->problems->len; i++) {
    const TdadProblem *problem = scene->status->problems->pdata[i];

    if (problem->severity == TDAD_SEVERITY_ERROR) {
      g_autofree char *file = g_strconcat ("⚠ ", problem->file, NULL);

      tdad_slack_page_add_row (page, file, problem->message);
      return;
    }
  }
}

TdadSlackPage *
tdad_slack_overview_new (const TdadSlackScene *scene)
{
  const TdadNode *root = scene->status->project->graph->root;
  TdadSlackPage *page = tdad_slack_scene_new_page (scene, root);
  g_autofree char *name = tdad_slack_scene_dup_title (scene, root);
  g_autofree char *counts = dup_counts (tdad_status_get (scene->status, root));

  tdad_slack_page_add_heading (page, name);
  tdad_slack_page_add_row (page, counts, describe_running (scene));
  tdad_slack_add_stop (scene, page);
  add_first_error (scene, page);
  tdad_slack_add_activities (scene, page);
  return page;
}

static void
add_place (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *folder)
{
  if (folder->parent == NULL) {
    tdad_slack_page_add_heading (page, _("Everything"));
    return;
  }

  g_autofree char *title = tdad_slack_scene_dup_title (scene, folder);
  g_autofree char *counts = dup_counts (tdad_status_get (scene->status, folder));
  guint index = 0;
  g_ptr_array_find (folder->parent->children, folder, &index);

  g_autofree char *page_above = g_strdup_printf ("%u", index / PAGE_SIZE);
  tdad_slack_page_add_heading (page, title);
  tdad_slack_page_add_row (page, folder->key, counts);
  tdad_slack_scene_add_button (scene, page, folder->parent,
                               (TdadSlackButton){ _("Up"), .action = TDAD_SLACK_BROWSE,
                                                  .argument = page_above, .is_beside = TRUE });
  tdad_slack_page_add_text (page, folder->description);
}

static void
add_pager (const TdadSlackScene *scene, TdadSlackPage *page, const TdadNode *folder, guint number,
           guint last)
{
  g_autofree char *place = g_strdup_printf (_("Page %u of %u"), number + 1, last + 1);
  g_autofree char *previous = g_strdup_printf ("%u", number > 0 ? number - 1 : last);
  g_autofree char *next = g_strdup_printf ("%u", number < last ? number + 1 : 0);

  tdad_slack_page_add_note (page, place);
  tdad_slack_scene_add_button (
      scene, page, folder,
      (TdadSlackButton){ _("Previous"), .action = TDAD_SLACK_PREVIOUS, .argument = previous });
  tdad_slack_scene_add_button (
      scene, page, folder,
      (TdadSlackButton){ _("Next"), .action = TDAD_SLACK_NEXT, .argument = next });
}

TdadSlackPage *
tdad_slack_home_new (const TdadSlackScene *scene, const TdadNode *folder, guint page_number)
{
  TdadSlackPage *page = tdad_slack_overview_new (scene);
  GPtrArray *children = folder->children;
  guint last = (MAX (children->len, 1) - 1) / PAGE_SIZE;
  guint number = MIN (page_number, last);

  tdad_slack_page_add_divider (page);
  add_place (scene, page, folder);
  if (tdad_status_get (scene->status, folder)->n_features > 0)
    tdad_slack_add_starts (scene, page, folder);
  tdad_slack_scene_add_button (scene, page, folder,
                               (TdadSlackButton){ _("Add…"), .action = TDAD_SLACK_ADD });
  if (folder->parent != NULL)
    tdad_slack_scene_add_button (scene, page, folder,
                                 (TdadSlackButton){ _("Edit…"), .action = TDAD_SLACK_EDIT });
  if (last > 0)
    add_pager (scene, page, folder, number, last);
  for (guint i = number * PAGE_SIZE; i < MIN (children->len, (number + 1) * PAGE_SIZE); i++)
    tdad_slack_add_node (scene, page, children->pdata[i]);
  return page;
}
