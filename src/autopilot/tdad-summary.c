#include "autopilot/tdad-summary.h"

#include "base/tdad-text.h"
#include "status/report/tdad-report-wording.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

static void
free_entry (gpointer data)
{
  TdadSummaryEntry *entry = data;

  g_free (entry->key);
  g_free (entry->note);
  g_strfreev (entry->agent_notes);
  g_free (entry);
}

GPtrArray *
tdad_summary_new_entries (void)
{
  return g_ptr_array_new_with_free_func (free_entry);
}

TdadSummary *
tdad_summary_new (void)
{
  TdadSummary *self = g_new0 (TdadSummary, 1);

  self->entries = tdad_summary_new_entries ();
  self->refactors = tdad_summary_new_entries ();
  self->notices = g_ptr_array_new_with_free_func (g_free);
  self->refused = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
tdad_summary_free (TdadSummary *self)
{
  g_ptr_array_unref (self->entries);
  g_ptr_array_unref (self->refactors);
  g_ptr_array_unref (self->notices);
  g_ptr_array_unref (self->refused);
  g_free (self->headline);
  g_free (self->stop_reason);
  g_free (self);
}

TdadSummaryEntry *
tdad_summary_add (GPtrArray *entries, const char *key, TdadEnding ending, const char *note,
                  gboolean is_flagged)
{
  TdadSummaryEntry *entry = g_new0 (TdadSummaryEntry, 1);

  entry->key = g_strdup (key);
  entry->ending = ending;
  entry->note = g_strdup (note != NULL ? note : "");
  entry->is_flagged = is_flagged;
  entry->agent_notes = g_new0 (char *, 1);
  g_ptr_array_add (entries, entry);
  return entry;
}

static GStrv
word_notes (const GPtrArray *notes)
{
  GStrv lines = g_new0 (char *, notes->len + 1);

  for (guint i = 0; i < notes->len; i++) {
    const TdadNote *note = notes->pdata[i];

    lines[i] = tdad_wording_dup_agent_note (note->step, note->text);
  }
  return lines;
}

void
tdad_summary_take_records (TdadSummary *self, GHashTable *records, gint64 began_at)
{
  for (guint i = 0; i < self->entries->len; i++) {
    TdadSummaryEntry *entry = self->entries->pdata[i];
    const TdadRecord *record = g_hash_table_lookup (records, entry->key);

    entry->has_landed = record != NULL && record->landed_at >= began_at;
    if (record != NULL && record->notes != NULL && (entry->has_landed || record->has_job)) {
      g_strfreev (entry->agent_notes);
      entry->agent_notes = word_notes (record->notes);
    }
  }
}

void
tdad_summary_take_late_landing (TdadSummary *self, const TdadSummary *late)
{
  for (guint i = 0; i < late->refactors->len; i++) {
    const TdadSummaryEntry *entry = late->refactors->pdata[i];

    for (guint j = self->refactors->len; j-- > 0;)
      if (g_str_equal (((TdadSummaryEntry *)self->refactors->pdata[j])->key, entry->key))
        g_ptr_array_remove_index (self->refactors, j);
    tdad_summary_add (self->refactors, entry->key, entry->ending, entry->note, FALSE);
  }
  for (guint i = 0; i < late->notices->len; i++)
    if (!g_ptr_array_find_with_equal_func (self->notices, late->notices->pdata[i], g_str_equal,
                                           NULL))
      g_ptr_array_add (self->notices, g_strdup (late->notices->pdata[i]));
  self->was_stopped |= late->was_stopped;
}

static guint
count_ending (GPtrArray *entries, TdadEnding ending)
{
  guint count = 0;

  for (guint i = 0; i < entries->len; i++)
    count += ((TdadSummaryEntry *)entries->pdata[i])->ending == ending;
  return count;
}

static char *
describe_count (TdadEnding ending, guint n)
{
  switch (ending) {
  case TDAD_ENDING_PREPARED:
    return g_strdup_printf (ngettext ("%u prepared", "%u prepared", n), n);
  case TDAD_ENDING_IN_REVIEW:
    return g_strdup_printf (ngettext ("%u in review", "%u in review", n), n);
  case TDAD_ENDING_NEEDS_YOU:
    return g_strdup_printf (ngettext ("%u needs you", "%u need you", n), n);
  case TDAD_ENDING_BLOCKED:
    return g_strdup_printf (ngettext ("%u blocked", "%u blocked", n), n);
  case TDAD_ENDING_ERROR:
    return g_strdup_printf (ngettext ("%u could not run", "%u could not run", n), n);
  case TDAD_ENDING_PROPOSED:
    return g_strdup_printf (ngettext ("%u proposed", "%u proposed", n), n);
  case TDAD_ENDING_REFUSED:
    return g_strdup_printf (ngettext ("%u refused", "%u refused", n), n);
  case TDAD_ENDING_UNCHANGED:
    return g_strdup_printf (ngettext ("%u unchanged", "%u unchanged", n), n);
  case TDAD_ENDING_REFACTORED:
    return g_strdup_printf (ngettext ("%u landed", "%u landed", n), n);
  default:
    return g_strdup_printf (ngettext ("%u unfinished", "%u unfinished", n), n);
  }
}

/* A feature that ended with an error asks whether to retry, so it is counted among those that need
 * the user. */
static char *
describe_ending (GPtrArray *entries, TdadEnding ending)
{
  guint n_errors = ending == TDAD_ENDING_NEEDS_YOU ? count_ending (entries, TDAD_ENDING_ERROR) : 0;
  guint count = count_ending (entries, ending) + n_errors;

  if (count == 0)
    return NULL;

  g_autofree char *all = describe_count (ending, count);
  g_autofree char *errors = describe_count (TDAD_ENDING_ERROR, n_errors);
  return n_errors > 0 ? g_strdup_printf ("%s (%s)", all, errors) : g_steal_pointer (&all);
}

static void
append_counts (GString *headline, GPtrArray *entries, const char *first_separator)
{
  static const TdadEnding endings[]
      = { TDAD_ENDING_REFACTORED, TDAD_ENDING_PROPOSED, TDAD_ENDING_REFUSED,
          TDAD_ENDING_UNCHANGED,  TDAD_ENDING_PREPARED, TDAD_ENDING_IN_REVIEW,
          TDAD_ENDING_NEEDS_YOU,  TDAD_ENDING_BLOCKED,  TDAD_ENDING_UNFINISHED };
  gsize start = headline->len;

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++) {
    g_autofree char *part = describe_ending (entries, endings[i]);

    if (part != NULL)
      g_string_append_printf (headline, "%s%s", headline->len > start ? ", " : first_separator,
                              part);
  }
}

char *
tdad_summary_dup_headline (const TdadSummary *self)
{
  GString *headline = g_string_new (self->headline);
  guint all = self->entries->len;

  if (self->headline != NULL)
    return g_string_free (headline, FALSE);
  if (all > 0 || self->refactors->len == 0)
    g_string_printf (headline, ngettext ("%u of %u feature green", "%u of %u features green", all),
                     count_ending (self->entries, TDAD_ENDING_GREEN), all);
  append_counts (headline, self->entries, ", ");
  if (self->refactors->len > 0)
    g_string_append (headline, all > 0 ? _("; refactors:") : _("Refactors:"));
  append_counts (headline, self->refactors, " ");
  return g_string_free (headline, FALSE);
}

TdadCondition
tdad_ending_get_condition (TdadEnding ending)
{
  switch (ending) {
  case TDAD_ENDING_GREEN:
  case TDAD_ENDING_REFACTORED:
  case TDAD_ENDING_UNCHANGED:
    return TDAD_CONDITION_GREEN;
  case TDAD_ENDING_NEEDS_YOU:
  case TDAD_ENDING_ERROR:
  case TDAD_ENDING_PROPOSED:
    return TDAD_CONDITION_NEEDS_YOU;
  case TDAD_ENDING_IN_REVIEW:
    return TDAD_CONDITION_IN_REVIEW;
  case TDAD_ENDING_STAGED:
    return TDAD_CONDITION_STAGED;
  case TDAD_ENDING_BLOCKED:
  case TDAD_ENDING_REFUSED:
    return TDAD_CONDITION_BLOCKED;
  default:
    return TDAD_CONDITION_UNFINISHED;
  }
}

const char *
tdad_ending_get_label (TdadEnding ending)
{
  switch (ending) {
  case TDAD_ENDING_GREEN:
    /* Translators: an ending is in a column of 11 characters */
    return C_("ending", "green");
  case TDAD_ENDING_PREPARED:
    return C_("ending", "prepared");
  case TDAD_ENDING_IN_REVIEW:
    return C_("ending", "in review");
  case TDAD_ENDING_NEEDS_YOU:
    return C_("ending", "needs you");
  case TDAD_ENDING_BLOCKED:
    return C_("ending", "blocked");
  case TDAD_ENDING_ERROR:
    return C_("ending", "error");
  case TDAD_ENDING_PROPOSED:
    return C_("ending", "proposed");
  case TDAD_ENDING_REFUSED:
    return C_("ending", "refused");
  case TDAD_ENDING_UNCHANGED:
    return C_("ending", "unchanged");
  case TDAD_ENDING_REFACTORED:
    return C_("ending", "landed");
  case TDAD_ENDING_STAGED:
    return C_("ending", "staged");
  case TDAD_ENDING_HELD:
    return C_("ending", "waiting");
  case TDAD_ENDING_UNFINISHED:
    return C_("ending", "unfinished");
  }
  g_return_val_if_reached (NULL);
}

char *
tdad_summary_dup_footnotes (const TdadSummary *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *refused = tdad_text_list (self->refused);

  if (self->stop_reason != NULL)
    /* Translators: %s is a message that can stand alone, and so can follow a colon */
    g_ptr_array_add (lines, g_strdup_printf (_("The run stopped because %s"), self->stop_reason));
  if (self->input_tokens + self->output_tokens > 0)
    g_ptr_array_add (lines, g_strdup_printf (_("Tokens: %lld in, %lld out"),
                                             (long long)self->input_tokens,
                                             (long long)self->output_tokens));
  if (self->cost_usd > 0)
    g_ptr_array_add (lines, g_strdup_printf (_("Cost: $%.2f"), self->cost_usd));
  if (self->refused->len > 0)
    g_ptr_array_add (lines, g_strdup_printf (_("Commands that agents were refused: %s"), refused));
  return lines->len > 0 ? g_strjoinv ("\n", (GStrv)lines->pdata) : NULL;
}
