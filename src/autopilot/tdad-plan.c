#include "autopilot/tdad-plan.h"

#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include <glib/gi18n.h>

typedef struct {
  gboolean is_planned;
  gboolean is_asked_for;
  gboolean has_ended;
  TdadEnding ending;
  char *note;
} Entry;

struct TdadPlan {
  TdadStatus *status;
  gboolean needs_green;
  Entry *entries; /* by the node's index */
  GPtrArray *order;
  guint next;
};

static void
add_stale_prerequisites (TdadPlan *self, const TdadNode *feature)
{
  g_autoptr (GPtrArray) needed = tdad_node_list_needed (feature);

  for (guint i = 0; i < needed->len; i++) {
    const TdadNode *prerequisite = needed->pdata[i];
    if (tdad_status_get (self->status, prerequisite)->state == TDAD_STATE_STALE)
      self->entries[prerequisite->index].is_planned = TRUE;
  }
}

TdadPlan *
tdad_plan_new (TdadStatus *status, GPtrArray *features, gboolean needs_green)
{
  TdadPlan *self = g_new0 (TdadPlan, 1);
  g_autoptr (GPtrArray) all = tdad_graph_order (status->project->graph);

  self->status = tdad_status_ref (status);
  self->needs_green = needs_green;
  self->entries = g_new0 (Entry, status->project->graph->nodes->len);
  self->order = g_ptr_array_new ();
  for (guint i = 0; i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];

    self->entries[feature->index].is_planned = TRUE;
    self->entries[feature->index].is_asked_for = TRUE;
    if (needs_green)
      add_stale_prerequisites (self, feature);
  }
  for (guint i = 0; i < all->len; i++)
    if (self->entries[((TdadNode *)all->pdata[i])->index].is_planned)
      g_ptr_array_add (self->order, all->pdata[i]);
  return self;
}

static Entry *
get_entry (const TdadPlan *self, const TdadNode *feature)
{
  return &self->entries[feature->index];
}

void
tdad_plan_free (TdadPlan *self)
{
  for (guint i = 0; i < self->order->len; i++)
    g_free (get_entry (self, self->order->pdata[i])->note);
  g_free (self->entries);
  g_ptr_array_unref (self->order);
  tdad_status_unref (self->status);
  g_free (self);
}

GPtrArray *
tdad_plan_list_open (const TdadPlan *self)
{
  GPtrArray *open = g_ptr_array_new ();

  for (guint i = 0; i < self->order->len; i++)
    if (!get_entry (self, self->order->pdata[i])->has_ended)
      g_ptr_array_add (open, self->order->pdata[i]);
  return open;
}

const TdadNode *
tdad_plan_get_next (TdadPlan *self)
{
  while (self->next < self->order->len
         && get_entry (self, self->order->pdata[self->next])->has_ended)
    self->next++;
  return self->next < self->order->len ? self->order->pdata[self->next] : NULL;
}

static gboolean
blocks (const TdadPlan *self, const TdadNode *prerequisite)
{
  const Entry *entry = get_entry (self, prerequisite);

  if (!entry->is_planned)
    return self->needs_green
           && tdad_status_get (self->status, prerequisite)->state != TDAD_STATE_GREEN;
  if (entry->ending == TDAD_ENDING_PREPARED || entry->ending == TDAD_ENDING_UNFINISHED)
    return self->needs_green;
  return entry->ending != TDAD_ENDING_GREEN;
}

char *
tdad_plan_dup_blockers (const TdadPlan *self, const TdadNode *feature)
{
  g_autoptr (GPtrArray) needed = tdad_node_list_needed (feature);
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  if (!tdad_plan_is_asked_for (self, feature))
    return NULL;
  for (guint i = 0; i < needed->len; i++)
    if (blocks (self, needed->pdata[i]))
      g_ptr_array_add (keys, ((TdadNode *)needed->pdata[i])->key);
  return keys->len > 0 ? tdad_text_list (keys) : NULL;
}

gboolean
tdad_plan_is_asked_for (const TdadPlan *self, const TdadNode *feature)
{
  return get_entry (self, feature)->is_asked_for;
}

void
tdad_plan_end (TdadPlan *self, const TdadNode *feature, TdadEnding ending, const char *note)
{
  Entry *entry = get_entry (self, feature);

  entry->has_ended = TRUE;
  entry->ending = ending;
  g_free (entry->note);
  entry->note = g_strdup (note);
}

TdadSummary *
tdad_plan_summarize (const TdadPlan *self)
{
  TdadSummary *summary = tdad_summary_new ();

  for (guint i = 0; i < self->order->len; i++) {
    const TdadNode *feature = self->order->pdata[i];
    const Entry *entry = get_entry (self, feature);

    tdad_summary_add (summary, feature->key, entry->ending,
                      entry->has_ended ? entry->note : _("not started"));
  }
  return summary;
}
