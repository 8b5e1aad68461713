#include "cli/tdad-live-output.h"

#include "cli/tdad-console.h"

static void
free_line (gpointer line)
{
  g_string_free (line, TRUE);
}

/* Several jobs print at once, so each has its own unfinished line. */
static void
print_output (gpointer unused, const char *key, GBytes *bytes)
{
  static GHashTable *pending;
  g_autofree char *indent = g_strconcat (key, " │ ", NULL);

  if (pending == NULL)
    pending = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_line);
  if (!g_hash_table_contains (pending, key))
    g_hash_table_insert (pending, g_strdup (key), g_string_new (NULL));
  tdad_console_print_lines (g_hash_table_lookup (pending, key), bytes, indent);
}

static void
print_progress (gpointer unused, const char *key, const char *line)
{
  print_output (NULL, key != NULL ? key : "", NULL);
  if (key != NULL)
    tdad_console_print (stderr, TDAD_INK_BOLD, "%s  ", key);
  tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n", line);
}

static void
on_agent_output (TdadAgentTerminal *terminal, GBytes *bytes)
{
  print_output (NULL, tdad_agent_terminal_get_info (terminal)->key, bytes);
}

static void
follow_terminal (gpointer unused, TdadAgentTerminal *terminal)
{
  g_signal_connect (terminal, "output", G_CALLBACK (on_agent_output), NULL);
}

void
tdad_cli_follow (TdadClient *client)
{
  g_signal_connect (client, "progress", G_CALLBACK (print_progress), NULL);
  g_signal_connect (client, "test-output", G_CALLBACK (print_output), NULL);
  g_signal_connect (client, "agent-started", G_CALLBACK (follow_terminal), NULL);
}

static void
on_own_agent_started (gpointer verbose, TdadAgent *agent)
{
  if (GPOINTER_TO_INT (verbose))
    follow_terminal (NULL, tdad_agent_obtain_terminal (agent));
}

TdadListener
tdad_cli_make_listener (gboolean verbose)
{
  return (TdadListener){ print_progress, print_output, on_own_agent_started,
                         GINT_TO_POINTER (verbose) };
}

void
tdad_cli_keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **)place = g_object_ref (result);
}
