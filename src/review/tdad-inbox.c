#include "review/tdad-inbox.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "job/tdad-question.h"
#include "proof/mutation/tdad-stored-strength.h"
#include "status/report/tdad-report-wording.h"
#include "status/tdad-node-wording.h"
#include "store/history/tdad-history-landings.h"
#include "store/tdad-store-reviews.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

#define SUMMARY_CHARS 200

/* Items */

static void
clear_item (gpointer data)
{
  TdadInboxItem *self = data;

  g_free (self->id);
  g_free (self->key);
  g_free (self->title);
  g_free (self->summary);
  g_strfreev (self->flags);
  g_ptr_array_unref (self->notes);
  g_free (self->commit);
}

TdadInboxItem *
tdad_inbox_item_ref (TdadInboxItem *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
tdad_inbox_item_unref (TdadInboxItem *self)
{
  g_atomic_rc_box_release_full (self, clear_item);
}

/* @flags and @notes may be NULL. */
static TdadInboxItem *
new_item (const TdadNodeStatus *feature, GStrv flags, const GPtrArray *notes)
{
  TdadInboxItem *self = g_atomic_rc_box_new0 (TdadInboxItem);

  self->key = g_strdup (feature->node->key);
  self->title = tdad_wording_dup_title (feature->node);
  self->condition = feature->condition;
  tdad_text_replace_strings (&self->flags, (const char *const *)flags);
  self->notes = tdad_notes_new ();
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    tdad_notes_add (self->notes, ((TdadNote *)notes->pdata[i])->step,
                    ((TdadNote *)notes->pdata[i])->text);
  return self;
}

/* Takes @text. */
static void
set_summary (TdadInboxItem *self, char *text)
{
  g_autofree char *taken = text;
  g_autofree char *line = tdad_text_to_line (text != NULL ? text : "", SUMMARY_CHARS);

  self->summary = tdad_wording_dup_capitalized (line);
}

char *
tdad_inbox_item_dup_approval (const TdadInboxItem *self)
{
  g_autofree char *flags = g_strjoinv ("\n", self->flags);
  g_autofree char *notes = tdad_notes_format (self->notes);
  g_autofree char *all = g_strjoin ("\n", self->key, flags, notes, NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, all, -1);

  return g_strconcat ("approved:", hash, NULL);
}

static const TdadWork *
find_work (const TdadInbox *self, const char *key)
{
  return self->works != NULL ? g_hash_table_lookup (self->works, key) : NULL;
}

/* Work that has not landed */

static char *
summarize_open_work (const TdadNodeStatus *feature, TdadSection section)
{
  const char *heading = tdad_question_get_heading (feature);

  if (section == TDAD_SECTION_NEEDS_YOU)
    return g_strdup (heading != NULL ? heading : feature->activity_detail);
  if (section == TDAD_SECTION_PULL_REQUESTS)
    return g_strdup_printf (_("Pull Request #%u"), feature->pull->number);
  if (feature->change != NULL)
    return g_strdup (_("You have requested a change"));
  return feature->is_answered ? g_strdup (_("You have answered"))
                              : tdad_wording_dup_word (feature);
}

static TdadSection
choose_for_open_work (const TdadNodeStatus *feature)
{
  return tdad_section_for_open_work (
      &(TdadOpenWorkFacts){ feature->condition, feature->is_answered || feature->change != NULL });
}

static TdadInboxItem *
new_open_item (const TdadInbox *self, const TdadNodeStatus *feature)
{
  const TdadWork *work = feature->has_job ? find_work (self, feature->node->key) : NULL;
  gboolean is_refactor = feature->decision == TDAD_DECISION_REFACTOR;
  /* A job gets its flags when its change is finished. Until then the feature still has the flags of
   * its last landing, which must not show here. */
  gboolean is_finished = feature->decision == TDAD_DECISION_DIFF
                         || feature->condition == TDAD_CONDITION_IN_REVIEW
                         || feature->condition == TDAD_CONDITION_STAGED;
  g_autofree char *put_back
      = work != NULL && work->put_back != NULL
            ? g_strdup_printf (_("an agent changed protected files, which were restored: %s"),
                               work->put_back)
            : NULL;
  TdadInboxItem *item
      = new_item (feature, is_finished ? feature->flags : (char *[]){ put_back, NULL },
                  feature->has_job && !is_refactor ? feature->notes : NULL);

  item->id = g_strconcat ("open:", item->key, NULL);
  item->section = choose_for_open_work (feature);
  item->is_current = TRUE;
  set_summary (item, summarize_open_work (feature, item->section));
  if (work != NULL) {
    item->at = work->ended_at / 1000;
    item->seconds = work->seconds;
    item->cost_usd = work->cost_usd;
  }
  return item;
}

/* Landings */

static TdadInboxItem *
new_landing (const TdadNodeStatus *feature, const char *commit, gint64 at, GStrv flags,
             const GPtrArray *notes)
{
  TdadInboxItem *item = new_item (feature, flags, notes);

  item->id = commit != NULL ? g_strdup_printf ("landed:%s:%s", commit, item->key)
                            : g_strdup_printf ("landed:%" G_GINT64_FORMAT ":%s", at, item->key);
  item->is_landing = TRUE;
  item->commit = g_strdup (commit);
  item->at = at;
  return item;
}

static TdadInboxItem *
read_landing (const TdadStatus *status, JsonObject *json)
{
  const TdadNode *feature
      = tdad_graph_get_feature (status->project->graph, tdad_json_get_string (json, "feature"));
  g_auto (GStrv) flags = tdad_json_dup_strings (json, "flags");
  g_autoptr (GPtrArray) notes = tdad_notes_new ();
  JsonArray *listed = tdad_json_get_array (json, "notes");

  for (guint i = 0; i < tdad_json_length (listed); i++)
    tdad_notes_add (notes, tdad_json_get_string (tdad_json_object_at (listed, i), "step"),
                    tdad_json_get_string (tdad_json_object_at (listed, i), "text"));

  TdadInboxItem *item
      = new_landing (tdad_status_get (status, feature), tdad_json_get_string (json, "commit"),
                     (gint64)tdad_json_get_number (json, "at", 0), flags, notes);
  item->is_reverted = tdad_json_get_boolean (json, "reverted");
  return item;
}

/* Newest first. The history lists only the last 200 landings, and the user may have deleted it. For
 * a feature that it does not list, the store gives the last landing. */
static GPtrArray *
list_landings (const TdadStatus *status, GPtrArray *features, GError **error)
{
  const char *root = status->project->root;
  GPtrArray *landings = g_ptr_array_new ();
  g_autoptr (JsonArray) recent = tdad_history_read_landings (root, features, error);
  g_autoptr (GHashTable) records = tdad_store_read_records (root, NULL);

  for (guint i = 0; i < tdad_json_length (recent); i++) {
    TdadInboxItem *item = read_landing (status, tdad_json_object_at (recent, i));

    g_ptr_array_add (landings, item);
    if (records != NULL)
      g_hash_table_remove (records, item->key);
  }
  for (guint i = 0; records != NULL && i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];
    const TdadRecord *record = g_hash_table_lookup (records, feature->key);

    if (record != NULL && (record->commit != NULL || record->landed_at > 0))
      g_ptr_array_add (landings, new_landing (tdad_status_get (status, feature), record->commit,
                                              record->landed_at / 1000,
                                              record->has_job ? NULL : record->flags,
                                              record->has_job ? NULL : record->notes));
  }
  return landings;
}

static char *
summarize_landing (const TdadInboxItem *item, const TdadLandingFacts *facts)
{
  if (facts->is_reverted)
    return g_strdup (_("Reverted"));
  if (facts->was_approved)
    return g_strdup (_("You approved it"));
  if (facts->n_notes > 0)
    return g_strdup_printf (_("“%s”"), ((TdadNote *)item->notes->pdata[facts->n_notes - 1])->text);
  if (facts->n_flags > 0)
    return g_strdup (item->flags[0]);
  return facts->n_survivors > 0
             ? g_strdup_printf (ngettext ("%u mutant was not caught", "%u mutants were not caught",
                                          facts->n_survivors),
                                facts->n_survivors)
             : NULL;
}

/* An approval applies only to the first landing after it, and is used up by that landing. So call
 * this for the oldest landing first. */
static gboolean
use_approval (GHashTable *seen, const TdadInboxItem *item)
{
  g_autofree char *approval = tdad_inbox_item_dup_approval (item);
  const gint64 *at = g_hash_table_lookup (seen, approval);

  return at != NULL && *at <= item->at && g_hash_table_remove (seen, approval);
}

static void
add_landings (TdadInbox *self, GPtrArray *landings, GHashTable *seen)
{
  const TdadProject *project = self->status->project;
  g_autoptr (TdadStrengths) strengths = tdad_strengths_load (project, NULL);
  g_autoptr (GHashTable) last = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = landings->len; i-- > 0;)
    g_hash_table_insert (last, ((TdadInboxItem *)landings->pdata[i])->key, landings->pdata[i]);
  for (guint i = landings->len; i-- > 0;) {
    TdadInboxItem *item = landings->pdata[i];
    const TdadNode *node = tdad_graph_get_feature (project->graph, item->key);
    const TdadNodeStatus *feature = tdad_status_get (self->status, node);
    gboolean is_last = g_hash_table_lookup (last, item->key) == item && !feature->has_job;
    const TdadWork *work = is_last ? find_work (self, item->key) : NULL;
    /* The history knows only of `tdad revert`. The feature's state also shows a revert that was
     * made, or undone, with git alone. */
    gboolean is_reverted = is_last ? feature->state == TDAD_STATE_PENDING && !feature->awaits_pull
                                   : item->is_reverted;
    TdadLandingFacts facts = {
      .n_flags = g_strv_length (item->flags),
      .n_notes = item->notes->len,
      .was_approved = use_approval (seen, item),
      .is_reverted = is_reverted,
      .is_seen = g_hash_table_contains (seen, item->id),
    };
    g_autoptr (TdadStrength) strength
        = is_last && !facts.is_seen ? tdad_strengths_dup (strengths, node) : NULL;

    facts.n_survivors = strength != NULL ? strength->survivors->len : 0;
    item->section = tdad_section_for_landing (&facts);
    item->is_reverted = facts.is_reverted;
    item->is_current = is_last && !facts.is_reverted;
    item->seconds = work != NULL ? work->seconds : 0;
    item->cost_usd = work != NULL ? work->cost_usd : 0;
    set_summary (item, summarize_landing (item, &facts));
  }
  for (guint i = 0; i < landings->len; i++)
    g_ptr_array_add (self->items, landings->pdata[i]);
}

/* The inbox */

/* The sort is stable, so questions stay in the order in which their features are built. */
static int
compare_items (gconstpointer a, gconstpointer b)
{
  const TdadInboxItem *one = *(TdadInboxItem **)a, *other = *(TdadInboxItem **)b;
  gboolean is_flagged = one->flags[0] != NULL, is_other_flagged = other->flags[0] != NULL;

  if (one->section != other->section)
    return (int)one->section - (int)other->section;
  if (one->section == TDAD_SECTION_WORTH_A_LOOK && is_flagged != is_other_flagged)
    return is_other_flagged - is_flagged;
  return one->is_landing ? (other->at > one->at) - (other->at < one->at) : 0;
}

static GError **
unless_set (GError **error)
{
  return *error == NULL ? error : NULL;
}

TdadInbox *
tdad_inbox_load (TdadStatus *status)
{
  const char *root = status->project->root;
  TdadInbox *self = g_new0 (TdadInbox, 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) features = tdad_graph_select (status->project->graph, NULL, NULL);
  g_autoptr (GHashTable) seen = tdad_store_read_seen (root, &error);
  g_autoptr (GPtrArray) landings = list_landings (status, features, unless_set (&error));

  self->status = tdad_status_ref (status);
  self->items = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_inbox_item_unref);
  self->works = tdad_history_read_work (root, features, TDAD_WORK_OF_CHANGE, unless_set (&error));
  self->has_run = tdad_history_read_last_run (root, &self->last_run);
  self->problem = error != NULL ? g_strdup (error->message) : NULL;
  if (seen == NULL)
    seen = tdad_text_set_new ();

  for (guint i = 0; i < features->len; i++) {
    const TdadNodeStatus *feature = tdad_status_get (status, features->pdata[i]);

    if (choose_for_open_work (feature) != TDAD_SECTION_NONE)
      g_ptr_array_add (self->items, new_open_item (self, feature));
  }
  add_landings (self, landings, seen);
  g_ptr_array_sort (self->items, compare_items);
  for (guint i = 0; i < self->items->len; i++)
    self->n_in_section[((TdadInboxItem *)self->items->pdata[i])->section]++;
  return self;
}

void
tdad_inbox_free (TdadInbox *self)
{
  tdad_status_unref (self->status);
  g_ptr_array_unref (self->items);
  g_clear_pointer (&self->works, g_hash_table_unref);
  g_free (self->problem);
  g_free (self);
}

TdadInboxItem *
tdad_inbox_dup_item_for (const TdadInbox *self, const TdadNode *feature)
{
  TdadInboxItem *found = NULL;

  for (guint i = 0; i < self->items->len; i++) {
    TdadInboxItem *item = self->items->pdata[i];

    if (item->is_current && g_str_equal (item->key, feature->key)
        && (found == NULL || !item->is_landing))
      found = item;
  }
  return found != NULL ? tdad_inbox_item_ref (found)
                       : new_open_item (self, tdad_status_get (self->status, feature));
}

char *
tdad_inbox_dup_headline (const TdadInbox *self)
{
  if (!self->has_run)
    return NULL;

  const TdadLastRun *run = &self->last_run;
  g_autofree char *cost = run->cost_usd > 0 ? tdad_wording_dup_cost (run->cost_usd) : NULL;
  g_autofree char *landed
      = run->n_landed > 0
            ? g_strdup_printf (ngettext ("%u landed", "%u landed", run->n_landed), run->n_landed)
            : g_strdup (_("Nothing landed"));
  return g_strjoin (" · ", landed, cost, NULL);
}
