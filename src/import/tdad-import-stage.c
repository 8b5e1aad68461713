#include "import/tdad-import-stage.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-add.h"
#include "edit/tdad-edit-fields.h"
#include "edit/tdad-edit-nodes.h"
#include "import/tdad-import-known.h"
#include "project/tdad-naming.h"
#include "project/tdad-workflow-edit.h"

/* About what a window shows with the cards' text still legible. */
#define MOST_IN_FOLDER 20
#define MOST_IN_PART 16

static char *
add_folder (TdadTransaction *edit, const char *parent_key, const char *title,
            const char *description, GError **error)
{
  g_autofree char *wanted = tdad_name_new_id (title, "folder");
  g_autofree char *id = tdad_edit_dup_free_id (edit, parent_key, wanted, FALSE);
  JsonObject *json = tdad_workflow_add_folder (edit, parent_key, id, title, NULL, error);

  if (json == NULL)
    return NULL;
  json_object_set_string_member (json, "description", description);
  json_object_set_boolean_member (json, TDAD_IMPORT_UNFINISHED, TRUE);
  return tdad_key_join (parent_key, id);
}

/* `user_accounts` is a name for programs; people read `User accounts`. */
static char *
dup_folder_title (const char *category)
{
  g_autofree char *line = tdad_text_to_line (category, TDAD_MAX_TITLE_CHARS / 2);

  if (line[strspn (line, G_CSET_a_2_z G_CSET_DIGITS "-_ ")] == '\0') {
    g_strdelimit (line, "_", ' ');
    line[0] = g_ascii_toupper (line[0]);
  }
  return g_steal_pointer (&line);
}

/* @about gets the description that the folder has then. */
static char *
ensure_folder (TdadTransaction *edit, const char *parent_key, const char *title,
               const char *description, char **about, GError **error)
{
  const TdadNode *parent = tdad_graph_get_folder (tdad_edit_get_graph (edit), parent_key);
  g_autofree char *id = tdad_name_new_id (title, "folder");

  for (guint i = 0; i < parent->children->len; i++) {
    const TdadNode *child = parent->children->pdata[i];

    if (child->kind == TDAD_NODE_FOLDER
        && (g_str_equal (child->id, id) || g_str_equal (child->title, title))) {
      *about = g_strdup (child->description);
      return g_strdup (child->key);
    }
  }
  *about = g_strdup (description);
  return add_folder (edit, parent_key, title, description != NULL ? description : "", error);
}

/* Plans of one name share a folder, and one that is there keeps its description. What the folder
 * does not say goes to the features. */
static char *
dup_description (const TdadImportItem *item, const char *about_folder)
{
  if (item->background == NULL || strstr (about_folder, item->background) != NULL)
    return g_strdup (item->description);
  return g_strchug (g_strconcat (item->description, "\n\n", item->background, NULL));
}

static gboolean
add_features (TdadTransaction *edit, const char *folder_key, const char *about_folder,
              TdadImportItem **items, guint count, GError **error)
{
  for (guint i = 0; i < count; i++) {
    if (items[i]->key != NULL)
      continue;

    g_autofree char *wanted = tdad_name_new_id (items[i]->title, "feature");
    g_autofree char *id = tdad_edit_dup_free_id (edit, folder_key, wanted, TRUE);
    JsonObject *json
        = tdad_workflow_add_feature (edit, folder_key, id, items[i]->title, NULL, error);

    if (json == NULL)
      return FALSE;

    g_autofree char *description = dup_description (items[i], about_folder);
    json_object_set_string_member (json, "description", description);
    json_object_set_boolean_member (json, TDAD_IMPORT_UNFINISHED, TRUE);
    if (items[i]->context_file != NULL)
      tdad_json_set_strings (json, "contextFiles",
                             (const char *[]){ items[i]->context_file, NULL });
    tdad_import_mark (json, items[i]);
    items[i]->key = tdad_key_join (folder_key, id);
  }
  return TRUE;
}

/* An import that was killed may have left the folder, and no more. */
static char *
ensure_part (TdadTransaction *edit, const char *parent_key, const char *title,
             const char *description, GError **error)
{
  const TdadNode *parent = tdad_graph_get_folder (tdad_edit_get_graph (edit), parent_key);

  for (guint i = 0; parent != NULL && i < parent->children->len; i++) {
    const TdadNode *child = parent->children->pdata[i];

    if (child->kind == TDAD_NODE_FOLDER && g_str_equal (child->title, title)
        && tdad_import_is_unfinished (edit, child))
      return g_strdup (child->key);
  }
  return add_folder (edit, parent_key, title, description, error);
}

static gboolean
are_all_staged (TdadImportItem **items, guint count)
{
  for (guint i = 0; i < count; i++)
    if (items[i]->key == NULL)
      return FALSE;
  return TRUE;
}

/* In parts of even size, which follow the order of work. Too many parts get folders in turn. */
static gboolean
add_in_parts (TdadTransaction *edit, const char *folder_key, const char *name,
              const char *about_folder, TdadImportItem **all, guint start, guint end,
              GError **error)
{
  guint count = end - start;
  guint n_parts = (count + MOST_IN_PART - 1) / MOST_IN_PART;

  if (count <= MOST_IN_FOLDER)
    return add_features (edit, folder_key, about_folder, all + start, count, error);
  while (n_parts > MOST_IN_FOLDER)
    n_parts = (n_parts + MOST_IN_PART - 1) / MOST_IN_PART;
  for (guint part = 0; part < n_parts; part++) {
    guint first = start + part * count / n_parts;
    guint after = start + (part + 1) * count / n_parts;
    g_autofree char *title = g_strdup_printf ("%s %u-%u", name, first + 1, after);
    g_autofree char *description
        = g_strdup_printf ("From “%s” to “%s”.", all[first]->title, all[after - 1]->title);
    g_autofree char *key = ensure_part (edit, folder_key, title, description, error);

    if (key == NULL || !add_in_parts (edit, key, name, about_folder, all, first, after, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
add_group (TdadTransaction *edit, const char *parent_key, GPtrArray *group, GError **error)
{
  TdadImportItem **items = (TdadImportItem **)group->pdata;
  g_autofree char *title
      = items[0]->category != NULL ? dup_folder_title (items[0]->category) : NULL;
  g_autofree char *about = NULL;
  g_autofree char *key
      = title != NULL ? ensure_folder (edit, parent_key, title, items[0]->background, &about, error)
                      : g_strdup (parent_key);

  return key != NULL
         && add_in_parts (edit, key, title != NULL ? title : "Features", about != NULL ? about : "",
                          items, 0, group->len, error);
}

/* The same for `user_accounts` and `User accounts.`, however their letters are composed. */
static char *
dup_group_name (const char *category)
{
  g_autofree char *normal
      = g_utf8_normalize (category != NULL ? category : "", -1, G_NORMALIZE_NFKC);

  return g_strstrip (g_strdelimit (g_utf8_casefold (normal, -1), "_-.", ' '));
}

gboolean
tdad_import_stage (TdadTransaction *edit, const char *folder_key, GPtrArray *ordered,
                   GError **error)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);

  for (guint i = 0; i < ordered->len; i++) {
    TdadImportItem *item = ordered->pdata[i];
    g_autofree char *name = dup_group_name (item->category);
    GPtrArray *group = g_hash_table_lookup (by_name, name);

    if (!item->is_new)
      continue;
    if (group == NULL) {
      g_ptr_array_add (groups, group = g_ptr_array_new ());
      g_hash_table_insert (by_name, g_steal_pointer (&name), group);
    }
    g_ptr_array_add (group, item);
  }
  for (guint i = 0; i < groups->len; i++) {
    GPtrArray *group = groups->pdata[i];

    if (!are_all_staged ((TdadImportItem **)group->pdata, group->len)
        && !add_group (edit, folder_key, group, error))
      return FALSE;
  }
  return TRUE;
}
