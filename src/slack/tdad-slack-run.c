#include "slack/tdad-slack-run.h"

#include "proof/tdad-feature-run.h"
#include "service/tdad-last-summary.h"
#include "status/tdad-node-wording.h"
#include <glib/gi18n.h>

TdadSlackRun *
tdad_slack_run_new (const char *title, gboolean is_own)
{
  TdadSlackRun *self = g_new0 (TdadSlackRun, 1);

  self->id = g_uuid_string_random ();
  self->title = g_strdup (title);
  self->is_own = is_own;
  self->began_at = g_get_real_time () / 1000;
  return self;
}

TdadSlackRun *
tdad_slack_run_copy (const TdadSlackRun *self)
{
  if (self == NULL)
    return NULL;

  TdadSlackRun *copy = g_memdup2 (self, sizeof *self);
  copy->id = g_strdup (self->id);
  copy->title = g_strdup (self->title);
  copy->headline = g_strdup (self->headline);
  copy->details = g_strdup (self->details);
  copy->failed = g_strdupv (self->failed);
  return copy;
}

void
tdad_slack_run_free (TdadSlackRun *self)
{
  g_free (self->id);
  g_free (self->title);
  g_free (self->headline);
  g_free (self->details);
  g_strfreev (self->failed);
  g_free (self);
}

/* Takes @headline and @details. */
static void
set_ending (TdadSlackRun *self, char *headline, char *details)
{
  g_free (self->headline);
  g_free (self->details);
  self->headline = headline;
  self->details = details;
}

static gboolean
needs_attention (const TdadSummaryEntry *entry)
{
  return entry->is_flagged || entry->agent_notes[0] != NULL
         || (entry->ending != TDAD_ENDING_GREEN && entry->ending != TDAD_ENDING_PREPARED);
}

static gboolean
is_plain_landing (const TdadSummaryEntry *entry)
{
  return entry->has_landed && !needs_attention (entry);
}

static void
append_entries (GString *details, GPtrArray *entries,
                gboolean (*is_wanted) (const TdadSummaryEntry *))
{
  for (guint i = 0; i < entries->len; i++) {
    const TdadSummaryEntry *entry = entries->pdata[i];

    if (!is_wanted (entry))
      continue;
    g_string_append_printf (details, "\n%s · %s · %s", entry->key,
                            tdad_ending_get_label (entry->ending), entry->note);
    for (char **note = entry->agent_notes; *note != NULL; note++)
      g_string_append_printf (details, "\n    %s", *note);
  }
}

void
tdad_slack_run_take_summary (TdadSlackRun *self, const TdadSummary *summary)
{
  if (self == NULL)
    return;

  g_autofree char *counts = tdad_summary_dup_headline (summary);
  g_autofree char *footnotes = tdad_summary_dup_footnotes (summary);
  GString *details = g_string_new (footnotes);
  for (guint i = 0; i < summary->notices->len; i++)
    g_string_append_printf (details, "\n%s", (char *)summary->notices->pdata[i]);
  append_entries (details, summary->entries, needs_attention);
  append_entries (details, summary->refactors, needs_attention);
  /* These come last, because the end of a long text is cut off. */
  append_entries (details, summary->entries, is_plain_landing);
  set_ending (
      self, g_strdup_printf (summary->was_stopped ? _("Stopped: %s") : _("Finished: %s"), counts),
      g_string_free (details, FALSE));
}

void
tdad_slack_run_read_summary (TdadSlackRun *self, const char *root)
{
  gint64 ended_at = 0;
  g_autoptr (TdadSummary) summary
      = self != NULL && self->is_over && !self->is_own && self->headline == NULL
            ? tdad_last_summary_read (root, &ended_at)
            : NULL;

  if (summary != NULL && ended_at >= self->began_at)
    tdad_slack_run_take_summary (self, summary);
}

void
tdad_slack_run_take_failure (TdadSlackRun *self, const char *message)
{
  if (self != NULL)
    set_ending (self, g_strdup (_("The run could not start or continue")), g_strdup (message));
}

void
tdad_slack_run_take_tests (TdadSlackRun *self, GPtrArray *runs)
{
  g_autoptr (GStrvBuilder) failed = g_strv_builder_new ();

  if (self == NULL)
    return;
  for (guint i = 0; runs != NULL && i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (run->verdict->state == TDAD_STATE_RED || run->verdict->state == TDAD_STATE_ERROR)
      g_strv_builder_add (failed, run->feature->key);
  }
  g_strfreev (self->failed);
  self->failed = g_strv_builder_end (failed);
  set_ending (self, runs != NULL ? tdad_wording_dup_runs (runs) : g_strdup (_("Stopped")), NULL);
}
