#include "import/tdad-import-known.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-nodes.h"
#include "project/tdad-workflow-edit.h"
#include <glib/gi18n.h>

/* It moves with a node, so one that the user has renamed or moved is still known. */
#define SIGNS_MEMBER "importedAs"
#define HASH_LENGTH 16

/* What a feature is known again by, surest first. Each after the first outlasts some edit to its
 * file, and holds only for that file. */
typedef enum { BY_IDENTITY, BY_TITLE, BY_DESCRIPTION, BY_ID, N_SIGNS } Sign;

typedef struct {
  TdadTransaction *edit;
  GPtrArray *items;    /* the first of each identity */
  GHashTable *nodes;   /* sign → TdadNode; NULL if several have it */
  GHashTable *claimed; /* TdadNode */
  GPtrArray *renamed;  /* titles */
} Matcher;

/* Empty if the item has nothing of the kind. */
static char *
dup_sign (const TdadImportItem *item, Sign sign)
{
  const char *parts[] = { item->identity, item->title, item->description, item->id };

  if (sign == BY_IDENTITY || tdad_text_is_blank (parts[sign]))
    return g_strdup (sign == BY_IDENTITY ? item->identity : "");

  g_autofree char *text
      = g_strdup_printf ("%d\n%s\n%s\n%s", sign, item->source, parts[sign],
                         sign == BY_TITLE && item->category != NULL ? item->category : "");
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
  return g_strndup (hash, HASH_LENGTH);
}

void
tdad_import_mark (JsonObject *json, const TdadImportItem *item)
{
  g_auto (GStrv) signs = g_new0 (char *, N_SIGNS + 1);

  for (Sign sign = 0; sign < N_SIGNS; sign++)
    signs[sign] = dup_sign (item, sign);
  tdad_json_set_strings (json, SIGNS_MEMBER, (const char *const *)signs);
}

gboolean
tdad_import_is_unfinished (TdadTransaction *edit, const TdadNode *node)
{
  return node->parent != NULL
         && tdad_json_get_boolean (tdad_workflow_open_node (edit, node, NULL),
                                   TDAD_IMPORT_UNFINISHED);
}

static void
index_feature (Matcher *self, const TdadNode *feature)
{
  g_auto (GStrv) signs
      = tdad_json_dup_strings (tdad_workflow_open_node (self->edit, feature, NULL), SIGNS_MEMBER);

  for (guint i = 0; signs[i] != NULL; i++) {
    gboolean is_shared = i != BY_IDENTITY && g_hash_table_contains (self->nodes, signs[i]);

    if (signs[i][0] != '\0')
      g_hash_table_insert (self->nodes, g_strdup (signs[i]), is_shared ? NULL : (gpointer)feature);
  }
}

static gboolean
index_graph (Matcher *self, GError **error)
{
  GPtrArray *nodes = tdad_edit_get_graph (self->edit)->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];

    if (node->kind == TDAD_NODE_FEATURE)
      index_feature (self, node);
    /* A broken file might hold what is about to be added again. */
    else if (tdad_transaction_open (self->edit, node->key, error) == NULL)
      return FALSE;
  }
  return TRUE;
}

/* The same file may be named twice, alone and by its folder. Two that differ must not be one. */
static gboolean
list_firsts (Matcher *self, GPtrArray *ordered, GHashTable *firsts, GError **error)
{
  for (guint i = 0; i < ordered->len; i++) {
    TdadImportItem *item = ordered->pdata[i];
    const TdadImportItem *first = g_hash_table_lookup (firsts, item->identity);

    if (first != NULL
        && (!g_str_equal (first->description, item->description)
            || g_strcmp0 (first->spec, item->spec) != 0))
      return tdad_fail_invalid (error, _("%s: “%s” is also in %s, with other content"), item->file,
                                item->title, first->file);
    if (first != NULL)
      continue;
    g_hash_table_insert (firsts, item->identity, item);
    g_ptr_array_add (self->items, item);
    item->is_new = TRUE;
  }
  return TRUE;
}

static const TdadNode *
find_unclaimed (const Matcher *self, const TdadImportItem *item, Sign sign)
{
  g_autofree char *text = item->key == NULL ? dup_sign (item, sign) : NULL;
  const TdadNode *node = text != NULL ? g_hash_table_lookup (self->nodes, text) : NULL;

  return g_hash_table_contains (self->claimed, node) ? NULL : node;
}

/* Source → how many more of its features would be known by their id alone than are known already.
 * Every plan has the ids 1, 2 and 3, so a file with a surplus holds another plan now. */
static GHashTable *
count_surpluses (const Matcher *self)
{
  GHashTable *surpluses = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->items->len; i++) {
    const TdadImportItem *item = self->items->pdata[i];
    int surplus = GPOINTER_TO_INT (g_hash_table_lookup (surpluses, item->source));

    surplus += item->key != NULL ? -1 : find_unclaimed (self, item, BY_ID) != NULL;
    g_hash_table_insert (surpluses, item->source, GINT_TO_POINTER (surplus));
  }
  return surpluses;
}

static void
match_by (Matcher *self, Sign sign)
{
  g_autoptr (GHashTable) surpluses = sign == BY_ID ? count_surpluses (self) : NULL;

  for (guint i = 0; i < self->items->len; i++) {
    TdadImportItem *item = self->items->pdata[i];
    const TdadNode *node = find_unclaimed (self, item, sign);

    /* One is allowed, for the file that has one feature. */
    if (node == NULL
        || (sign == BY_ID && GPOINTER_TO_INT (g_hash_table_lookup (surpluses, item->source)) > 1))
      continue;
    g_hash_table_add (self->claimed, (gpointer)node);
    item->key = g_strdup (node->key);
    item->is_new = tdad_import_is_unfinished (self->edit, node);
    if (sign != BY_IDENTITY)
      tdad_import_mark (tdad_workflow_open_node (self->edit, node, NULL), item);
    if (sign > BY_TITLE && !g_str_equal (item->title, node->title))
      /* Translators: an imported title, and the key of the feature that it stands for */
      g_ptr_array_add (self->renamed, g_strdup_printf (_("“%s” is %s"), item->title, node->key));
  }
}

gboolean
tdad_import_recognise (TdadTransaction *edit, GPtrArray *ordered, GHashTable *firsts,
                       guint *n_known, GPtrArray *notes, GError **error)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  g_autoptr (GHashTable) nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) claimed = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) renamed = g_ptr_array_new_with_free_func (g_free);
  Matcher matcher = { edit, items, nodes, claimed, renamed };

  if (!index_graph (&matcher, error) || !list_firsts (&matcher, ordered, firsts, error))
    return FALSE;
  for (Sign sign = 0; sign < N_SIGNS && g_hash_table_size (nodes) > 0; sign++)
    match_by (&matcher, sign);
  for (guint i = 0; i < items->len; i++)
    *n_known += !((TdadImportItem *)items->pdata[i])->is_new;
  if (renamed->len > 0) {
    g_autofree char *list = tdad_text_list (renamed);

    g_ptr_array_add (notes,
                     g_strdup_printf (_("Taken as renamed, and left as it is here: %s."), list));
  }
  return TRUE;
}
