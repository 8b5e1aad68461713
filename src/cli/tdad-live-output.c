#include "cli/tdad-live-output.h"

#include "agent/tdad-agent.h"
#include "cli/tdad-console.h"

/* Several jobs print at once, so each has its own unfinished line. */
static void
print_output (GObject *engine, const char *key, GBytes *bytes)
{
  GHashTable *pending = g_object_get_data (engine, "pending");
  g_autofree char *indent = g_strconcat (key, " │ ", NULL);

  if (!g_hash_table_contains (pending, key))
    g_hash_table_insert (pending, g_strdup (key), g_string_new (NULL));
  tdad_console_print_lines (g_hash_table_lookup (pending, key), bytes, indent);
}

static void
on_agent_output (TdadAgent *agent, GBytes *bytes, gpointer engine)
{
  print_output (engine, tdad_agent_get_task (agent)->feature_key, bytes);
}

static void
on_agent_started (GObject *engine, TdadAgent *agent)
{
  g_signal_connect_object (agent, "output", G_CALLBACK (on_agent_output), engine,
                           G_CONNECT_DEFAULT);
}

static void
on_progress (GObject *engine, const char *key, const char *line)
{
  print_output (engine, key != NULL ? key : "", NULL);
  if (key != NULL)
    tdad_console_print (stderr, TDAD_INK_BOLD, "%s  ", key);
  tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n", line);
}

static void
free_line (gpointer line)
{
  g_string_free (line, TRUE);
}

void
tdad_cli_follow (GObject *engine, gboolean verbose)
{
  g_object_set_data_full (engine, "pending",
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_line),
                          (GDestroyNotify)g_hash_table_unref);
  g_signal_connect (engine, "progress", G_CALLBACK (on_progress), NULL);
  if (verbose)
    g_signal_connect (engine, "agent-started", G_CALLBACK (on_agent_started), NULL);
  if (verbose && g_signal_lookup ("test-output", G_OBJECT_TYPE (engine)) != 0)
    g_signal_connect (engine, "test-output", G_CALLBACK (print_output), NULL);
}

void
tdad_cli_keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **)place = g_object_ref (result);
}
