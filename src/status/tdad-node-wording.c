#include "status/tdad-node-wording.h"
#include "base/tdad-text.h"
#include "project/tdad-step.h"
#include "proof/tdad-run.h"
#include <glib/gi18n.h>

#define LONGEST_TITLE 200
#define LONGEST_NOTE 300

char *
tdad_wording_dup_project_name (const TdadProject *project)
{
  return g_filename_display_basename (project->root);
}

char *
tdad_wording_dup_title (const TdadNode *node)
{
  return tdad_text_to_line (tdad_text_is_blank (node->title) ? node->id : node->title,
                            LONGEST_TITLE);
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

char *
tdad_wording_dup_word (const TdadNodeStatus *status)
{
  gboolean is_counted = status->node->kind == TDAD_NODE_FOLDER && status->tone < TDAD_TONE_GREY;

  return is_counted ? tdad_condition_dup_count (status->condition,
                                                status->tally.in_condition[status->condition])
                    : tdad_wording_dup_capitalized (status->word);
}

static char *
dup_folder_counts (const TdadNodeStatus *status)
{
  if (status->n_features == 0)
    return g_strdup (status->node->is_unreadable ? _("unreadable") : _("no features"));
  return g_strdup_printf (_("%u of %u green"), status->tally.in_tone[TDAD_TONE_GREEN],
                          status->n_features);
}

char *
tdad_wording_dup_counts (const TdadNodeStatus *status)
{
  guint n_scenarios = status->scenarios ? g_strv_length (status->scenarios) : 0;

  if (status->node->kind == TDAD_NODE_FOLDER)
    return dup_folder_counts (status);
  if (status->n_tests > 0)
    return g_strdup_printf (
        ngettext ("%u of %u test passed", "%u of %u tests passed", status->n_tests),
        status->n_passed, status->n_tests);
  if (n_scenarios > 0)
    return g_strdup_printf (ngettext ("%u scenario", "%u scenarios", n_scenarios), n_scenarios);
  return g_strdup ("");
}

const char *
tdad_wording_get_reason (const TdadNodeStatus *status)
{
  /* The text of a question or an obstacle already quotes what matters of the last test run. */
  if (status->activity_detail && !tdad_activity_is_busy (status->activity))
    return status->activity_detail;
  if (status->condition == TDAD_CONDITION_UNFINISHED && status->is_answered)
    return _("you have answered, and the next Auto-Pilot run continues its work");
  if (status->condition == TDAD_CONDITION_UNFINISHED && !status->reason)
    return _("the next Auto-Pilot run continues its work");
  return status->reason;
}

/* The counts already say that tests passed or failed, or that there was no run. */
static gboolean
only_repeats_counts (const TdadNodeStatus *status)
{
  return status->state == TDAD_STATE_GREEN
         || (status->state == TDAD_STATE_PENDING && !status->has_job)
         || (status->state == TDAD_STATE_RED && status->n_passed < status->n_tests);
}

char *
tdad_wording_dup_note (const TdadNodeStatus *status)
{
  const char *note = tdad_wording_get_reason (status);

  if (status->node->is_unreadable)
    note = _("Its workflow file cannot be read.");
  else if (!note || (note == status->reason && only_repeats_counts (status)))
    note = status->node->description;
  return tdad_text_to_line (note, LONGEST_NOTE);
}

char *
tdad_wording_dup_activity (const TdadNodeStatus *status)
{
  if (status->activity == TDAD_ACTIVITY_NONE)
    return g_strdup ("");
  if (status->activity_detail && tdad_activity_is_busy (status->activity))
    return tdad_text_to_line (status->activity_detail, LONGEST_NOTE);
  return g_strdup (tdad_activity_get_label (status->activity));
}

char *
tdad_wording_dup_step (const char *step_id, guint attempt)
{
  const char *title = tdad_step_find_title (step_id);
  const char *name = title != NULL ? title : step_id;

  return attempt > 1 ? g_strdup_printf (_("%s, attempt %u"), name, attempt) : g_strdup (name);
}

char *
tdad_wording_dup_runs (GPtrArray *runs)
{
  guint n_green = 0;

  if (runs->len == 1) {
    const TdadFeatureRun *run = runs->pdata[0];
    g_autofree char *title = tdad_wording_dup_title (run->feature);

    return g_strdup_printf ("%s: %s", title, run->verdict->reason);
  }
  for (guint i = 0; i < runs->len; i++)
    n_green += ((TdadFeatureRun *)runs->pdata[i])->verdict->state == TDAD_STATE_GREEN;
  return g_strdup_printf (
      ngettext ("Ran %u feature: %u green", "Ran %u features: %u green", runs->len), runs->len,
      n_green);
}
