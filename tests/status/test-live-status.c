#include "../support/scratch.h"
#include "process/tdad-command.h"
#include "status/tdad-live-status.h"
#include <stdio.h>

static guint n_loads;
static guint n_features;
static guint n_questions;

static void
on_loaded (TdadLiveStatus *live, TdadStatus *status)
{
  n_loads++;
  n_features = status->project->graph->nodes->len - 1;
}

static void
count_question (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  if (strstr (message, "check-ignore") != NULL)
    g_atomic_int_inc (&n_questions);
}

static void
write_features (const char *nodes)
{
  g_autofree char *text = g_strdup_printf ("{'version': '1.0', 'nodes': [%s], 'edges': []}", nodes);

  scratch_write_json (".tdad/workflows/root.workflow.json", text);
}

static gboolean
grow_log (gpointer count)
{
  g_autofree char *file = g_build_filename (scratch_root (), "server.log", NULL);
  FILE *log = fopen (file, "ae");

  g_assert (log != NULL);
  fputs ("GET /\n", log);
  fclose (log);
  ++*(guint *)count;
  return G_SOURCE_CONTINUE;
}

#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

static void
test_an_ignored_log_loads_nothing (void)
{
  guint n_lines = 0;

  write_features ("");
  scratch_write (".gitignore", "*.log\n.tdad/\n");
  tdad_command_free (
      tdad_command_run (scratch_root (), (const char *[]){ "git", "init", NULL }, NULL, NULL));
  g_log_set_handler ("tdad-git", G_LOG_LEVEL_DEBUG, count_question, NULL);

  g_autoptr (TdadLiveStatus) live = tdad_live_status_new (scratch_root ());
  g_signal_connect (live, "loaded", G_CALLBACK (on_loaded), NULL);
  /* The second follows the start of the watching. */
  WAIT_UNTIL (n_loads == 2);

  guint writer = g_timeout_add (5, grow_log, &n_lines);
  WAIT_UNTIL (g_atomic_int_get (&n_questions) > 0 || n_loads > 2);
  n_lines = 0;
  WAIT_UNTIL (n_lines >= 60);
  g_assert_cmpuint (n_loads, ==, 2);
  g_assert_cmpuint (g_atomic_int_get (&n_questions), ==, 1);

  /* The plan counts even though git ignores it, and the log counts once git does not. */
  write_features ("{'id': 'tea', 'nodeType': 'feature', 'title': 'Tea'}");
  WAIT_UNTIL (n_features == 1);
  scratch_write (".gitignore", "");
  WAIT_UNTIL (n_loads > 7);
  g_source_remove (writer);
}

static void
test_follows_a_replaced_folder (gconstpointer script)
{
  write_features ("");

  g_autoptr (TdadLiveStatus) live = tdad_live_status_new (scratch_root ());
  n_loads = 0;
  g_signal_connect (live, "loaded", G_CALLBACK (on_loaded), NULL);
  WAIT_UNTIL (n_loads == 2);
  tdad_command_free (
      tdad_command_run (scratch_root (), (const char *[]){ "sh", "-c", script, NULL }, NULL, NULL));
  WAIT_UNTIL (n_loads >= 4);
  write_features ("{'id': 'tea', 'nodeType': 'feature', 'title': 'Tea'}");
  WAIT_UNTIL (n_features == 1);
}

int
main (int argc, char **argv)
{
  g_setenv ("G_MESSAGES_DEBUG", "tdad-git", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/live-status/an-ignored-log-loads-nothing", test_an_ignored_log_loads_nothing);
  g_test_add_data_func ("/live-status/follows-a-moved-folder", "mv .tdad old; cp -a old .tdad",
                        test_follows_a_replaced_folder);
  g_test_add_data_func ("/live-status/follows-a-deleted-folder",
                        "cp -a .tdad new; rm -r .tdad; mv new .tdad",
                        test_follows_a_replaced_folder);
  return g_test_run ();
}
