#include "import/tdad-import-known.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-nodes.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-workflow-edit.h"
#include <glib/gi18n.h>

/* This member is stored in the feature itself, so it survives a rename or a move in TDAD. */
#define SIGNS_MEMBER "importedAs"
/* A hash of what the plan said then, whatever the user has made of it since. */
#define CONTENT_MEMBER "importedContent"
#define HASH_LENGTH 16

/* The signs by which a feature is recognised, in the order in which they are stored. The identity
 * survives a move of the file. The other signs apply to one file only, and each but the place
 * survives some kind of edit. */
typedef enum { BY_IDENTITY, BY_TITLE, BY_DESCRIPTION, BY_ID, BY_PLACE, N_SIGNS } Sign;

static const Sign surest_first[] = { BY_PLACE, BY_IDENTITY, BY_TITLE, BY_DESCRIPTION, BY_ID };

typedef struct {
  TdadTransaction *edit;
  GPtrArray *items;    /* without copies */
  GHashTable *nodes;   /* sign → array of TdadNode */
  GHashTable *claimed; /* TdadNode */
  GPtrArray *renamed;  /* titles */
  GPtrArray *changed;  /* keys; borrowed */
} Matcher;

/* Empty if the item has nothing of the kind. */
static char *
dup_sign (const TdadImportItem *item, Sign sign)
{
  g_autofree char *place = g_strdup_printf ("%s\n%u", item->identity, item->n_namesakes);
  const char *parts[] = { item->identity, item->title, item->description, item->id, place };

  if (sign == BY_IDENTITY || tdad_text_is_blank (parts[sign]))
    return g_strdup (sign == BY_IDENTITY ? item->identity : "");

  g_autofree char *text
      = g_strdup_printf ("%d\n%s\n%s\n%s", sign, item->source, parts[sign],
                         sign == BY_TITLE && item->category != NULL ? item->category : "");
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
  return g_strndup (hash, HASH_LENGTH);
}

static char *
dup_content_hash (const TdadImportItem *item)
{
  g_autofree char *text = g_strjoin ("\n", item->description, item->spec, NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);

  return g_strndup (hash, HASH_LENGTH);
}

void
tdad_import_mark (JsonObject *json, const TdadImportItem *item)
{
  g_auto (GStrv) signs = g_new0 (char *, N_SIGNS + 1);
  g_autofree char *content = dup_content_hash (item);

  json_object_set_string_member (json, CONTENT_MEMBER, content);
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
    GPtrArray *nodes = g_hash_table_lookup (self->nodes, signs[i]);

    if (signs[i][0] == '\0')
      continue;
    if (nodes == NULL)
      g_hash_table_insert (self->nodes, g_strdup (signs[i]), nodes = g_ptr_array_new ());
    g_ptr_array_add (nodes, (gpointer)feature);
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

/* A plan and a copy of it give one set of features. */
static void
list_firsts (Matcher *self, GPtrArray *ordered, GHashTable *firsts)
{
  g_autoptr (GHashTable) by_content = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < ordered->len; i++) {
    TdadImportItem *item = ordered->pdata[i];
    char *content = g_strjoin ("\n", item->is_tied_to_file ? item->source : "", item->identity,
                               item->category != NULL ? item->category : "", item->description,
                               item->spec, NULL);
    TdadImportItem *first = g_hash_table_lookup (by_content, content);

    item->is_new = first == NULL;
    if (item->is_new)
      g_ptr_array_add (self->items, first = item);
    g_hash_table_insert (by_content, content, first);
    g_hash_table_insert (firsts, item, first);
  }
}

static gboolean
has_same_content (const Matcher *self, const TdadNode *node, const TdadImportItem *item)
{
  const TdadProject *project = tdad_transaction_get_project (self->edit);

  if (item->spec == NULL)
    return g_strcmp0 (node->description, item->description) == 0;

  g_autofree char *path = tdad_feature_find_file (project, node, TDAD_FILE_SPEC);
  g_autofree char *saved = tdad_file_read_text (project->root, path, NULL);
  g_autofree char *spec = saved != NULL ? tdad_text_with_lf (saved) : NULL;
  return g_strcmp0 (spec, item->spec) == 0;
}

static const TdadNode *
find_unclaimed (const Matcher *self, const TdadImportItem *item, Sign sign)
{
  g_autofree char *text = item->key == NULL ? dup_sign (item, sign) : NULL;
  GPtrArray *nodes = text != NULL ? g_hash_table_lookup (self->nodes, text) : NULL;

  if (nodes == NULL || (nodes->len > 1 && sign != BY_IDENTITY && sign != BY_PLACE))
    return NULL;
  for (guint i = 0; i < nodes->len; i++)
    if (!g_hash_table_contains (self->claimed, nodes->pdata[i])
        && (sign != BY_IDENTITY || !item->is_tied_to_file
            || has_same_content (self, nodes->pdata[i], item)))
      return nodes->pdata[i];
  return NULL;
}

/* Maps each source file to its surplus: the number of its features that match by id alone, less
 * the number that have matched by a surer sign. Every plan has the ids 1, 2 and 3, so a surplus
 * means that the file contains a different plan. */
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

static gboolean
has_changed_in_plan (const Matcher *self, const TdadNode *node, const TdadImportItem *item)
{
  const char *was
      = tdad_json_get_string (tdad_workflow_open_node (self->edit, node, NULL), CONTENT_MEMBER);
  g_autofree char *is = dup_content_hash (item);

  return was != NULL && !g_str_equal (was, is);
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
    if (has_changed_in_plan (self, node, item))
      g_ptr_array_add (self->changed, item->key);
    if (sign == BY_PLACE || sign == BY_IDENTITY)
      continue;
    tdad_import_mark (tdad_workflow_open_node (self->edit, node, NULL), item);
    if (sign != BY_TITLE && !g_str_equal (item->title, node->title))
      /* Translators: an imported title, and the key of the feature that it stands for */
      g_ptr_array_add (self->renamed, g_strdup_printf (_("“%s” is %s"), item->title, node->key));
  }
}

gboolean
tdad_import_recognise (TdadTransaction *edit, GPtrArray *ordered, GHashTable *firsts,
                       guint *n_known, GPtrArray *notes, GError **error)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  g_autoptr (GHashTable) nodes
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr (GHashTable) claimed = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) renamed = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) changed = g_ptr_array_new ();
  Matcher matcher = { edit, items, nodes, claimed, renamed, changed };

  if (!index_graph (&matcher, error))
    return FALSE;
  list_firsts (&matcher, ordered, firsts);
  for (guint i = 0; i < N_SIGNS && g_hash_table_size (nodes) > 0; i++)
    match_by (&matcher, surest_first[i]);
  for (guint i = 0; i < items->len; i++)
    *n_known += !((TdadImportItem *)items->pdata[i])->is_new;
  if (renamed->len > 0) {
    g_autofree char *list = tdad_text_list (renamed);

    g_ptr_array_add (notes, g_strdup_printf (_("These features seem to be renamed in the imported "
                                               "file, and keep their titles in TDAD: %s."),
                                             list));
  }
  if (changed->len > 0) {
    g_autofree char *list = tdad_text_list (changed);

    g_ptr_array_add (notes, g_strdup_printf (_("These features have changed in the imported file, "
                                               "and were not updated in TDAD: %s."),
                                             list));
  }
  return TRUE;
}
