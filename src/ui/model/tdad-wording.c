#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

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
tdad_wording_dup_details (const TdadNodeStatus *status)
{
  GString *text = g_string_new (get_progress (status));
  char *parts[] = { tdad_wording_dup_counts (status), tdad_wording_dup_activity (status),
                    tdad_wording_dup_note (status) };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    if (*parts[i])
      g_string_append_printf (text, "; %s", parts[i]);
    g_free (parts[i]);
  }
  return g_string_free (text, FALSE);
}

const char *
tdad_wording_get_answer (const TdadAnswer *answer)
{
  switch (answer->kind) {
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

char *
tdad_wording_dup_capitalized (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);
  char first[8] = "";

  if (!*valid)
    return g_steal_pointer (&valid);
  g_unichar_to_utf8 (g_unichar_totitle (g_utf8_get_char (valid)), first);
  return g_strconcat (first, g_utf8_next_char (valid), NULL);
}
