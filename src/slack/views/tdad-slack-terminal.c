#include "slack/views/tdad-slack-terminal.h"

#include "agent/tdad-screen.h"
#include "base/tdad-file.h"
#include "slack/views/tdad-slack-parts.h"
#include "status/tdad-node-wording.h"
#include "store/tdad-logs.h"
#include <glib/gi18n.h>

#define TAIL_BYTES (256L * 1024)
/* Wide, so that Slack wraps lines for its own screen. */
#define COLUMNS 500
#define ROWS 60

/* Compares the files' change times, because whole seconds cannot order quick steps. */
static const TdadLog *
find_latest (const char *root, GPtrArray *logs, const char *key)
{
  const TdadLog *latest = NULL;

  for (guint i = 0; i < logs->len; i++) {
    const TdadLog *log = logs->pdata[i];

    if (g_str_equal (log->feature_key, key)
        && (latest == NULL
            || tdad_file_get_change_time (root, log->path)
                   > tdad_file_get_change_time (root, latest->path)))
      latest = log;
  }
  return latest;
}

/* Agents redraw their lines, so the log is played through a terminal emulator. */
static char *
dup_screen (const TdadSlackScene *scene, const TdadLog *log)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) tail
      = tdad_logs_read_tail (scene->status->project->root, log->path, TAIL_BYTES, &error);

  if (tail == NULL)
    return g_strdup (error->message);

  g_autoptr (GString) bytes
      = g_string_new_len (g_bytes_get_data (tail, NULL), g_bytes_get_size (tail));
  g_autoptr (TdadScreen) screen = tdad_screen_new (COLUMNS, ROWS);
  /* Mask first, because the emulator could wrap a secret over two lines. */
  tdad_mask_bytes (scene->mask, bytes);
  tdad_screen_feed (screen, bytes->str, bytes->len);
  return tdad_screen_dup_text (screen);
}

TdadSlackPage *
tdad_slack_terminal_new (const TdadSlackScene *scene, const TdadNode *feature, const char *draft)
{
  const char *root = scene->status->project->root;
  const TdadNodeStatus *status = tdad_status_get (scene->status, feature);
  TdadSlackPage *page = tdad_slack_scene_new_page (scene, feature);
  g_autoptr (GPtrArray) logs = tdad_logs_list (root, G_MAXINT);
  const TdadLog *log = find_latest (root, logs, feature->key);
  g_autofree char *state = tdad_slack_dup_state (status);
  g_autofree char *step = log != NULL ? tdad_wording_dup_step (log->step, log->attempt) : NULL;
  g_autofree char *screen = log != NULL ? dup_screen (scene, log) : g_strdup ("");

  tdad_slack_page_add_row (page, state,
                           step != NULL ? step : _("No agent has worked on this feature yet."));
  tdad_slack_page_add_tail (page, screen);
  tdad_slack_scene_add_button (scene, page, feature,
                               (TdadSlackButton){ draft != NULL ? _("Refresh") : _("Terminal"),
                                                  .action = TDAD_SLACK_OUTPUT });
  tdad_slack_scene_add_button (scene, page, feature,
                               (TdadSlackButton){ _("Details"), .action = TDAD_SLACK_SHOW });
  if (draft == NULL
      || (*draft == '\0'
          && (!scene->status->autopilot_is_running || status->activity == TDAD_ACTIVITY_NONE)))
    return page;
  tdad_slack_page_add_input (page,
                             &(TdadSlackInput){ TDAD_SLACK_TEXT, _("Message to this agent"),
                                                .value = draft, .limit = TDAD_SLACK_TEXT_LIMIT });
  tdad_slack_scene_set_submit (scene, page, feature,
                               (TdadSlackButton){ _("Send"), .action = TDAD_SLACK_SAY });
  return page;
}
