#include "autopilot/tdad-plan.h"

#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include <glib/gi18n.h>

typedef struct {
  TdadStanding standing;
  TdadEnding ending;
  char *note;
  gboolean is_flagged;
  gboolean is_resumed;
  GStrv after; /* or NULL */
  gboolean waits_until_landed;
  GPtrArray *needed;
  guint chain; /* the longest line of features that wait for it, itself included */
} Entry;

struct TdadPlan {
  TdadProject *project;
  gboolean needs_green;
  Entry *entries;           /* by the node's index */
  GPtrArray *by_dependency; /* all the project's features */
  GPtrArray *order;
};

static Entry *
get_entry (const TdadPlan *self, const TdadNode *feature)
{
  return &self->entries[feature->index];
}

TdadPlan *
tdad_plan_new (TdadProject *project, gboolean needs_green)
{
  TdadPlan *self = g_new0 (TdadPlan, 1);

  self->project = tdad_project_ref (project);
  self->needs_green = needs_green;
  self->entries = g_new0 (Entry, project->graph->nodes->len);
  self->by_dependency = tdad_graph_order (project->graph);
  self->order = g_ptr_array_new ();
  return self;
}

void
tdad_plan_free (TdadPlan *self)
{
  for (guint i = 0; i < self->order->len; i++) {
    g_free (get_entry (self, self->order->pdata[i])->note);
    g_strfreev (get_entry (self, self->order->pdata[i])->after);
    g_ptr_array_unref (get_entry (self, self->order->pdata[i])->needed);
  }
  g_free (self->entries);
  g_ptr_array_unref (self->order);
  g_ptr_array_unref (self->by_dependency);
  tdad_project_unref (self->project);
  g_free (self);
}

const TdadProject *
tdad_plan_get_project (const TdadPlan *self)
{
  return self->project;
}

const TdadNode *
tdad_plan_find_feature (const TdadPlan *self, const char *key)
{
  return key != NULL ? tdad_graph_get_feature (self->project->graph, key) : NULL;
}

void
tdad_plan_move_to (TdadPlan *self, TdadProject *project)
{
  g_autoptr (TdadPlan) old = g_memdup2 (self, sizeof *self);
  g_autofree TdadPlan *fresh = tdad_plan_new (project, self->needs_green);

  *self = *fresh;
  for (guint i = 0; i < self->by_dependency->len; i++) {
    const TdadNode *feature = self->by_dependency->pdata[i];
    const TdadNode *was = tdad_graph_get_feature (old->project->graph, feature->key);

    if (was != NULL)
      *get_entry (self, feature)
          = (Entry){ .standing = get_entry (old, was)->standing,
                     .ending = get_entry (old, was)->ending,
                     .is_flagged = get_entry (old, was)->is_flagged,
                     .is_resumed = get_entry (old, was)->is_resumed,
                     .after = g_strdupv (get_entry (old, was)->after),
                     .waits_until_landed = get_entry (old, was)->waits_until_landed,
                     .note = g_strdup (get_entry (old, was)->note) };
  }
  for (guint i = 0; i < old->order->len; i++) {
    TdadNode *feature
        = tdad_graph_get_feature (project->graph, ((TdadNode *)old->order->pdata[i])->key);

    if (feature != NULL) {
      get_entry (self, feature)->needed = tdad_node_list_needed (feature);
      g_ptr_array_add (self->order, feature);
    }
  }
}

static void
measure_chains (TdadPlan *self)
{
  for (guint i = self->by_dependency->len; i-- > 0;) {
    Entry *entry = get_entry (self, self->by_dependency->pdata[i]);

    entry->chain = MAX (entry->chain, 1);
    for (guint j = 0; entry->needed != NULL && j < entry->needed->len; j++) {
      Entry *prerequisite = get_entry (self, entry->needed->pdata[j]);
      prerequisite->chain = MAX (prerequisite->chain, entry->chain + 1);
    }
  }
}

static int
compare_chains (gconstpointer a, gconstpointer b, gpointer plan)
{
  return (int)get_entry (plan, *(const TdadNode *const *)b)->chain
         - (int)get_entry (plan, *(const TdadNode *const *)a)->chain;
}

void
tdad_plan_add (TdadPlan *self, GPtrArray *features)
{
  GPtrArray *added = g_ptr_array_new ();

  for (guint i = 0; i < features->len; i++) {
    Entry *entry = get_entry (self, features->pdata[i]);

    if (entry->standing != TDAD_STANDING_ABSENT)
      continue;
    entry->standing = TDAD_STANDING_OPEN;
    entry->ending = TDAD_ENDING_UNFINISHED;
    entry->needed = tdad_node_list_needed (features->pdata[i]);
    g_ptr_array_add (added, features->pdata[i]);
  }
  measure_chains (self);
  g_ptr_array_sort_with_data (added, compare_chains, self);
  g_ptr_array_extend_and_steal (self->order, added);
}

void
tdad_plan_set_green (TdadPlan *self, const TdadNode *feature)
{
  get_entry (self, feature)->ending = TDAD_ENDING_GREEN;
}

void
tdad_plan_reorder (TdadPlan *self, GPtrArray *features)
{
  g_autoptr (GHashTable) placed = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) all = g_ptr_array_copy (features, NULL, NULL);

  g_ptr_array_extend (all, self->order, NULL, NULL);
  g_ptr_array_set_size (self->order, 0);
  for (guint i = 0; i < all->len; i++)
    if (g_hash_table_add (placed, all->pdata[i]))
      g_ptr_array_add (self->order, all->pdata[i]);
}

GPtrArray *
tdad_plan_get_order (const TdadPlan *self)
{
  return self->order;
}

TdadStanding
tdad_plan_get_standing (const TdadPlan *self, const TdadNode *feature)
{
  return get_entry (self, feature)->standing;
}

TdadEnding
tdad_plan_get_ending (const TdadPlan *self, const TdadNode *feature)
{
  return get_entry (self, feature)->ending;
}

const char *
tdad_plan_get_note (const TdadPlan *self, const TdadNode *feature)
{
  return get_entry (self, feature)->note;
}

static gboolean
is_to_come (const Entry *entry)
{
  return entry->standing == TDAD_STANDING_OPEN || entry->standing == TDAD_STANDING_RUNNING;
}

static gboolean
is_out_of_the_way (const TdadPlan *self, const Entry *prerequisite)
{
  if (prerequisite->standing == TDAD_STANDING_STAGED)
    return TRUE;
  if (is_to_come (prerequisite))
    return FALSE;
  if (prerequisite->ending == TDAD_ENDING_PREPARED
      || prerequisite->ending == TDAD_ENDING_UNFINISHED)
    return !self->needs_green;
  return prerequisite->ending == TDAD_ENDING_GREEN;
}

static gboolean
is_ready (const TdadPlan *self, const Entry *entry)
{
  for (guint i = 0; i < entry->needed->len; i++)
    if (!is_out_of_the_way (self, get_entry (self, entry->needed->pdata[i])))
      return FALSE;
  for (char **key = entry->after; key != NULL && *key != NULL; key++) {
    const TdadNode *other = tdad_graph_get_feature (self->project->graph, *key);
    const Entry *earlier = other != NULL ? get_entry (self, other) : entry;

    if (earlier != entry
        && (is_to_come (earlier)
            || (entry->waits_until_landed && earlier->standing == TDAD_STANDING_STAGED)))
      return FALSE;
  }
  return TRUE;
}

static const TdadNode *
start_first (TdadPlan *self, gboolean is_resumed, GHashTable *keys)
{
  for (guint i = 0; i < self->order->len; i++) {
    Entry *entry = get_entry (self, self->order->pdata[i]);

    if (entry->standing == TDAD_STANDING_OPEN && (entry->is_resumed || !is_resumed)
        && (keys == NULL || g_hash_table_contains (keys, ((TdadNode *)self->order->pdata[i])->key))
        && is_ready (self, entry)) {
      entry->standing = TDAD_STANDING_RUNNING;
      entry->is_resumed = FALSE;
      g_clear_pointer (&entry->after, g_strfreev);
      return self->order->pdata[i];
    }
  }
  return NULL;
}

const TdadNode *
tdad_plan_start_next (TdadPlan *self)
{
  return start_first (self, FALSE, NULL);
}

const TdadNode *
tdad_plan_start_resumed (TdadPlan *self)
{
  return start_first (self, TRUE, NULL);
}

const TdadNode *
tdad_plan_start_one_of (TdadPlan *self, GHashTable *keys)
{
  return start_first (self, FALSE, keys);
}

void
tdad_plan_stage (TdadPlan *self, const TdadNode *feature)
{
  get_entry (self, feature)->standing = TDAD_STANDING_STAGED;
}

void
tdad_plan_resume (TdadPlan *self, const TdadNode *feature)
{
  tdad_plan_reopen (self, feature);
  get_entry (self, feature)->is_resumed = TRUE;
}

void
tdad_plan_put_after (TdadPlan *self, const TdadNode *feature, const char *const *keys,
                     gboolean until_landed)
{
  get_entry (self, feature)->waits_until_landed = until_landed;
  tdad_text_replace_strings (&get_entry (self, feature)->after, keys);
}

gboolean
tdad_plan_stop_waiting (TdadPlan *self)
{
  gboolean has_changed = FALSE;

  for (guint i = 0; i < self->order->len; i++) {
    Entry *entry = get_entry (self, self->order->pdata[i]);

    has_changed |= entry->after != NULL;
    g_clear_pointer (&entry->after, g_strfreev);
  }
  return has_changed;
}

static void
set_outcome (Entry *entry, TdadEnding ending, const char *note)
{
  entry->ending = ending;
  entry->is_flagged = FALSE;
  g_free (entry->note);
  entry->note = g_strdup (note);
}

void
tdad_plan_end (TdadPlan *self, const TdadNode *feature, TdadEnding ending, const char *note)
{
  get_entry (self, feature)->standing = TDAD_STANDING_ENDED;
  set_outcome (get_entry (self, feature), ending, note);
}

void
tdad_plan_reopen (TdadPlan *self, const TdadNode *feature)
{
  get_entry (self, feature)->standing = TDAD_STANDING_OPEN;
  set_outcome (get_entry (self, feature), TDAD_ENDING_UNFINISHED, NULL);
}

void
tdad_plan_flag (TdadPlan *self, const TdadNode *feature)
{
  get_entry (self, feature)->is_flagged = TRUE;
}

static char *
describe_blockers (const TdadPlan *self, const Entry *entry)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  for (guint i = 0; i < entry->needed->len; i++) {
    const TdadNode *node = entry->needed->pdata[i];
    const Entry *prerequisite = get_entry (self, node);
    gboolean is_coming = prerequisite->standing == TDAD_STANDING_RUNNING
                         || (prerequisite->standing == TDAD_STANDING_OPEN
                             && prerequisite->ending != TDAD_ENDING_BLOCKED);

    if (!is_coming && !is_out_of_the_way (self, prerequisite))
      g_ptr_array_add (keys, node->key);
  }

  g_autofree char *list = tdad_text_list (keys);
  return keys->len > 0 ? g_strdup_printf (_("waits for %s"), list) : NULL;
}

GPtrArray *
tdad_plan_update_blocked (TdadPlan *self)
{
  GPtrArray *changed = g_ptr_array_new ();

  for (guint i = 0; i < self->by_dependency->len; i++) {
    Entry *entry = get_entry (self, self->by_dependency->pdata[i]);
    g_autofree char *note
        = entry->standing == TDAD_STANDING_OPEN ? describe_blockers (self, entry) : NULL;

    if (entry->standing == TDAD_STANDING_OPEN && g_strcmp0 (note, entry->note) != 0) {
      set_outcome (entry, note != NULL ? TDAD_ENDING_BLOCKED : TDAD_ENDING_UNFINISHED, note);
      g_ptr_array_add (changed, self->by_dependency->pdata[i]);
    }
  }
  return changed;
}

TdadSummary *
tdad_plan_summarize (const TdadPlan *self)
{
  TdadSummary *summary = tdad_summary_new ();

  for (guint i = 0; i < self->by_dependency->len; i++) {
    const TdadNode *feature = self->by_dependency->pdata[i];
    const Entry *entry = get_entry (self, feature);

    if (entry->standing != TDAD_STANDING_ABSENT)
      tdad_summary_add (summary->entries, feature->key, entry->ending,
                        entry->note != NULL ? entry->note : _("not started"), entry->is_flagged);
  }
  return summary;
}
