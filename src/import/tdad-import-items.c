#include "import/tdad-import-items.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-fields.h"
#include <glib/gi18n.h>

#define MOST_NAMED_IN_CYCLE 8

typedef struct {
  GHashTable *seen;
  GHashTable *finished;
  GPtrArray *trail;
  GPtrArray *ordered;
} Walk;

static void
free_item (gpointer data)
{
  TdadImportItem *item = data;

  g_free (item->file);
  g_free (item->source);
  g_free (item->identity);
  g_free (item->id);
  g_free (item->title);
  g_free (item->description);
  g_free (item->category);
  g_clear_pointer (&item->background, g_ref_string_release);
  g_free (item->spec);
  g_free (item->context_file);
  g_free (item->key);
  g_ptr_array_unref (item->needs);
  g_free (item);
}

GPtrArray *
tdad_import_items_new (void)
{
  return g_ptr_array_new_with_free_func (free_item);
}

TdadImportItem *
tdad_import_items_add (GPtrArray *items, const char *file, const char *title, GError **error)
{
  if (items->len >= TDAD_IMPORT_MOST_FEATURES) {
    tdad_fail_invalid (error, _("one import takes at most %d features"),
                       TDAD_IMPORT_MOST_FEATURES);
    return NULL;
  }

  TdadImportItem *item = g_new0 (TdadImportItem, 1);
  item->file = g_strdup (file);
  item->title = tdad_text_to_line (title, TDAD_MAX_TITLE_CHARS - 1);
  item->needs = g_ptr_array_new ();
  item->priority = G_MAXDOUBLE;
  g_ptr_array_add (items, item);
  return item;
}

static gboolean
fail_cycle (GPtrArray *trail, const TdadImportItem *again, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint start = 0;

  g_ptr_array_find (trail, again, &start);
  for (guint i = start; i < MIN (trail->len, start + MOST_NAMED_IN_CYCLE); i++)
    g_string_append_printf (names, "“%s” → ", ((TdadImportItem *)trail->pdata[i])->title);
  if (trail->len > start + MOST_NAMED_IN_CYCLE)
    g_string_append (names, "… → ");
  return tdad_fail_invalid (error, _("%s: the prerequisites form a cycle: %s“%s”"), again->file,
                            names->str, again->title);
}

static gboolean
visit (Walk *walk, TdadImportItem *item, GError **error)
{
  if (g_hash_table_contains (walk->finished, item))
    return TRUE;
  if (!g_hash_table_add (walk->seen, item))
    return fail_cycle (walk->trail, item, error);
  g_ptr_array_add (walk->trail, item);
  for (guint i = 0; i < item->needs->len; i++)
    if (!visit (walk, item->needs->pdata[i], error))
      return FALSE;
  g_ptr_array_remove_index (walk->trail, walk->trail->len - 1);
  g_hash_table_add (walk->finished, item);
  g_ptr_array_add (walk->ordered, item);
  return TRUE;
}

static int
compare_priorities (gconstpointer a, gconstpointer b)
{
  double first = (*(TdadImportItem *const *)a)->priority;
  double second = (*(TdadImportItem *const *)b)->priority;

  return (first > second) - (first < second);
}

GPtrArray *
tdad_import_items_order (GPtrArray *items, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) finished = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) trail = g_ptr_array_new ();
  g_autoptr (GPtrArray) ordered = g_ptr_array_new ();
  Walk walk = { seen, finished, trail, ordered };

  g_ptr_array_sort (items, compare_priorities);
  for (guint i = 0; i < items->len; i++)
    if (!visit (&walk, items->pdata[i], error))
      return NULL;
  return g_steal_pointer (&ordered);
}
