#include "autopilot/tdad-waiting.h"

#include "base/tdad-text.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

void
tdad_waiting_collect (const TdadPlan *plan, GHashTable *records, gboolean counts_running,
                      GHashTable *waiting)
{
  GPtrArray *nodes = tdad_plan_get_project (plan)->graph->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];
    const TdadRecord *record = g_hash_table_lookup (records, node->key);
    gboolean asks
        = record != NULL && record->reply == TDAD_REPLY_NONE
          && (record->decision == TDAD_DECISION_SPEC || record->decision == TDAD_DECISION_DIFF);

    if (node->kind == TDAD_NODE_FEATURE
        && (asks
            || (counts_running && tdad_plan_get_standing (plan, node) == TDAD_STANDING_RUNNING)))
      g_hash_table_add (waiting, g_strdup (node->key));
  }
}

GHashTable *
tdad_waiting_list_begun (GHashTable *records, GHashTable *waiting)
{
  GHashTable *begun = tdad_text_set_new ();
  GHashTableIter iter;
  gpointer key = NULL, record = NULL;

  for (g_hash_table_iter_init (&iter, records); g_hash_table_iter_next (&iter, &key, &record);)
    if (((TdadRecord *)record)->reply != TDAD_REPLY_NONE || g_hash_table_contains (waiting, key))
      g_hash_table_add (begun, g_strdup (key));
  return begun;
}

void
tdad_waiting_explain (TdadPlan *plan, guint max_waiting)
{
  GPtrArray *order = tdad_plan_get_order (plan);
  g_autofree char *note = g_strdup_printf (
      _("not started, since too many features wait for review (autopilot.maxWaiting is %u)"),
      max_waiting);

  for (guint i = 0; i < order->len; i++)
    if (tdad_plan_get_standing (plan, order->pdata[i]) == TDAD_STANDING_OPEN
        && tdad_plan_get_note (plan, order->pdata[i]) == NULL)
      tdad_plan_end (plan, order->pdata[i], TDAD_ENDING_UNFINISHED, note);
}
