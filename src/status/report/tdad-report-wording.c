#include "status/report/tdad-report-wording.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-step.h"
#include <glib/gi18n.h>
#include <math.h>

#define MAX_FILES 8
#define MAX_LINE_CHARS 600

char *
tdad_wording_dup_duration (double seconds)
{
  long whole = lround (seconds);

  if (seconds > 0 && seconds < 1)
    return g_strdup_printf (_("%.0f ms"), seconds * 1000);
  if (whole < 60)
    return g_strdup_printf (_("%.*f s"), seconds < 10 && seconds != (double)whole, seconds);
  if (whole < 3600)
    return whole % 60 == 0 ? g_strdup_printf (_("%ld min"), whole / 60)
                           : g_strdup_printf (_("%ld min %ld s"), whole / 60, whole % 60);
  return whole / 60 % 60 == 0
             ? g_strdup_printf (_("%ld h"), whole / 3600)
             : g_strdup_printf (_("%ld h %ld min"), whole / 3600, whole / 60 % 60);
}

char *
tdad_wording_dup_cost (double usd)
{
  /* Translators: an amount of US dollars */
  return g_strdup_printf (_("$%.*f"), usd > 0 && usd < 0.005 ? 4 : 2, usd);
}

char *
tdad_wording_dup_effort (const char *lead, double seconds, double usd)
{
  g_autofree char *time = seconds > 0 ? tdad_wording_dup_duration (seconds) : NULL;
  g_autofree char *cost = usd > 0 ? tdad_wording_dup_cost (usd) : NULL;
  const char *parts[] = { lead, time, cost };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", parts[i]);
  return g_string_free (text, FALSE);
}

char *
tdad_wording_dup_agent_note (const char *step, const char *text)
{
  const char *title = tdad_step_find_title (step);
  g_autofree char *line = tdad_text_to_line (text, MAX_LINE_CHARS);

  /* Translators: a step, and what its agent said */
  return g_strdup_printf (_("%s: “%s”"), title != NULL ? title : step, line);
}

char *
tdad_wording_dup_agent_use (JsonObject *agent)
{
  guint steps = tdad_json_get_count (agent, "steps");
  double tokens = tdad_json_get_number (agent, "inputTokens", 0)
                  + tdad_json_get_number (agent, "outputTokens", 0);
  double usd = tdad_json_get_number (agent, "costUsd", 0);
  g_autofree char *time = tdad_wording_dup_duration (tdad_json_get_number (agent, "seconds", 0));
  g_autofree char *cost = tdad_wording_dup_cost (usd);
  GString *text = g_string_new (NULL);

  g_string_printf (text, ngettext ("%u step, %s", "%u steps, %s", steps), steps, time);
  if (tokens > 0)
    g_string_append_printf (text, ngettext (", %'.0f token", ", %'.0f tokens", (gulong)tokens),
                            tokens);
  g_string_append_printf (text, ", %s", usd > 0 ? cost : _("no cost reported"));
  return g_string_free (text, FALSE);
}

char *
tdad_wording_dup_flakes (JsonObject *test)
{
  guint flakes = tdad_json_get_count (test, "flakes");
  guint runs = tdad_json_get_count (test, "runs");
  g_autofree char *count = g_strdup_printf (ngettext ("%u flake", "%u flakes", flakes), flakes);

  return g_strdup_printf (ngettext ("%s in %u run", "%s in %u runs", runs), count, runs);
}

char *
tdad_wording_dup_commit (JsonObject *commit)
{
  const char *subject = tdad_json_get_string (commit, "subject");

  return g_strdup_printf ("%.7s %s", tdad_json_get_string (commit, "commit"),
                          subject != NULL ? subject : _("(not in this clone)"));
}

char *
tdad_wording_dup_last_good (JsonObject *regression)
{
  JsonObject *good = tdad_json_get_object (regression, "lastGood");

  if (tdad_json_get_string (good, "commit") == NULL) {
    g_autoptr (GDateTime) at
        = g_date_time_new_from_unix_local ((gint64)tdad_json_get_number (good, "at", 0));

    return at != NULL ? g_date_time_format (at, "%F %R") : g_strdup ("?");
  }

  g_autofree char *commit = tdad_wording_dup_commit (good);
  return tdad_json_get_boolean (good, "withEdits")
             ? g_strdup_printf (_("%s, with uncommitted edits"), commit)
             : g_steal_pointer (&commit);
}

char *
tdad_wording_dup_changed_files (JsonObject *regression)
{
  JsonArray *files = tdad_json_get_array (regression, "files");
  guint shown = MIN (tdad_json_length (files), MAX_FILES);
  guint more = tdad_json_get_count (regression, "fileCount") - shown;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < shown; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", tdad_json_string_at (files, i));
  if (more > 0)
    g_string_append_printf (text, ngettext (" and %u more", " and %u more", more), more);
  return shown > 0 ? tdad_text_to_line (text->str, MAX_LINE_CHARS) : NULL;
}
