#include "ui/model/tdad-wording.h"
#include "base/tdad-json.h"
#include "status/report/tdad-report-wording.h"
#include <glib/gi18n.h>

#define MAX_COMMITS 3

static const char *
get_progress (const TdadNodeStatus *status)
{
  if (status->node->kind == TDAD_NODE_FOLDER)
    return _("Folder");
  if (status->has_tests)
    return status->has_spec ? _("Has a spec and tests") : _("Has tests");
  return status->has_spec ? _("Has a spec") : _("Has no spec");
}

char *
tdad_wording_dup_regressions (guint count)
{
  return g_strdup_printf (ngettext ("%u test passed before and fails now",
                                    "%u tests passed before and fail now", count),
                          count);
}

char *
tdad_wording_dup_changes_since (JsonObject *regression)
{
  JsonArray *commits = tdad_json_get_array (regression, "commits");
  guint shown = MIN (tdad_json_length (commits), MAX_COMMITS);
  guint more = MAX (tdad_json_get_count (regression, "commitCount"), shown) - shown;
  g_autofree char *good = tdad_wording_dup_last_good (regression);
  g_autofree char *files = tdad_wording_dup_changed_files (regression);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s %s", _("Last good:"), good);
  if (shown > 0)
    g_string_append_printf (text, "\n%s", _("Commits since:"));
  for (guint i = 0; i < shown; i++) {
    g_autofree char *commit = tdad_wording_dup_commit (tdad_json_object_at (commits, i));

    g_string_append_printf (text, "%s %s", i > 0 ? ";" : "", commit);
  }
  if (more > 0)
    g_string_append_printf (text, ngettext (" and %u more", " and %u more", more), more);
  if (files)
    g_string_append_printf (text, "\n%s %s", _("Changed since:"), files);
  return g_string_free (text, FALSE);
}

const char *
tdad_wording_get_mark (const TdadNodeStatus *status)
{
  if (status->n_regressions > 0)
    return _("Regressed");
  return status->n_flaky > 0 && status->node->kind == TDAD_NODE_FEATURE ? _("Flaky") : "";
}

char *
tdad_wording_dup_details (const TdadNodeStatus *status)
{
  GString *text = g_string_new (get_progress (status));
  char *parts[] = { tdad_wording_dup_counts (status), tdad_wording_dup_activity (status),
                    g_strdup (tdad_wording_get_mark (status)), tdad_wording_dup_note (status) };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    if (*parts[i])
      g_string_append_printf (text, "; %s", parts[i]);
    g_free (parts[i]);
  }
  return g_string_free (text, FALSE);
}

const char *
tdad_wording_get_answer (TdadAnswerKind kind)
{
  switch (kind) {
  case TDAD_ANSWER_DONE:
    return _("finished");
  case TDAD_ANSWER_STUCK:
    return _("stuck");
  case TDAD_ANSWER_DISPUTE:
    return _("disputes a test");
  case TDAD_ANSWER_CRASHED:
    return _("exited with an error");
  case TDAD_ANSWER_TIMED_OUT:
    return _("timed out");
  case TDAD_ANSWER_LIMITED:
    return _("reached its usage limit");
  case TDAD_ANSWER_OUTAGE:
    return _("could not reach its model");
  case TDAD_ANSWER_NO_CREDIT:
    return _("has no credit");
  case TDAD_ANSWER_NOT_LOGGED_IN:
    return _("not logged in");
  default:
    return _("stopped");
  }
}

char *
tdad_wording_dup_time (gint64 time)
{
  g_autoptr (GDateTime) then = g_date_time_new_from_unix_local (time);

  /* Translators: a date and time, for g_date_time_format(). */
  return then ? g_date_time_format (then, _("%-d %b %Y, %H:%M")) : g_strdup ("");
}
