#include "ui/editing/tdad-editor-edits.h"
#include "edit/tdad-edit-add.h"
#include "edit/tdad-edit-fields.h"
#include "edit/tdad-edit-link.h"
#include "edit/tdad-edit-move.h"
#include "edit/tdad-edit-nodes.h"
#include "edit/tdad-edit-remove.h"
#include "graph/tdad-lookup.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

/* Each edit has two functions: `apply_…` runs in the editor's thread, and the public one queues it.
 */

static gboolean
apply_nothing (TdadTransaction *edit, gpointer data, GError **error)
{
  return TRUE;
}

void
tdad_editor_save_documents (TdadEditor *self)
{
  TdadEditRequest request = {
    .apply = apply_nothing,
    .saves_first = TRUE,
    .failure_heading = _("Cannot Save"),
  };

  tdad_editor_submit (self, &request);
}

static gboolean
apply_set_title (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;

  return tdad_edit_set_title_in (edit, request->target, request->title, error);
}

void
tdad_editor_set_title (TdadEditor *self, const TdadNode *node, const char *title)
{
  g_autofree char *name = tdad_wording_dup_title (node);
  TdadEditRequest request = {
    .apply = apply_set_title,
    .failure_heading = _("Cannot Rename"),
    .summary = g_strdup_printf (_("Rename “%s”"), name),
    .target = tdad_node_dup_target (node),
    .title = g_strdup (title),
  };

  tdad_editor_submit (self, &request);
}

static gboolean
apply_set_description (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;

  return tdad_edit_set_description_in (edit, request->target, request->description, error);
}

void
tdad_editor_set_description (TdadEditor *self, const TdadNode *node, const char *description)
{
  g_autofree char *name = tdad_wording_dup_title (node);
  TdadEditRequest request = {
    .apply = apply_set_description,
    .failure_heading = _("Cannot Save the Description"),
    .summary = g_strdup_printf (_("Describe “%s”"), name),
    .target = tdad_node_dup_target (node),
    .description = g_strdup (description),
  };

  tdad_editor_submit (self, &request);
}

static gboolean
apply_set_layers (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;

  return tdad_edit_set_layers_in (edit, request->target, (const char *const *)request->list, error);
}

void
tdad_editor_set_layers (TdadEditor *self, const TdadNode *feature, const char *const *layers)
{
  g_autofree char *name = tdad_wording_dup_title (feature);
  TdadEditRequest request = {
    .apply = apply_set_layers,
    .failure_heading = _("Cannot Change the Test Layers"),
    .summary = g_strdup_printf (_("Change the test layers of “%s”"), name),
    .target = tdad_node_dup_target (feature),
    .list = g_strdupv ((GStrv)layers),
  };

  tdad_editor_submit (self, &request);
}

static gboolean
apply_set_context_files (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;

  return tdad_edit_set_context_files_in (edit, request->target, (const char *const *)request->list,
                                         error);
}

void
tdad_editor_set_context_files (TdadEditor *self, const TdadNode *feature, const char *const *files)
{
  g_autofree char *name = tdad_wording_dup_title (feature);
  TdadEditRequest request = {
    .apply = apply_set_context_files,
    .failure_heading = _("Cannot Change the Documents"),
    .summary = g_strdup_printf (_("Change the documents of “%s”"), name),
    .target = tdad_node_dup_target (feature),
    .list = g_strdupv ((GStrv)files),
  };

  tdad_editor_submit (self, &request);
}

static gboolean
apply_link (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;

  return tdad_edit_link_in (edit, request->other, request->target, error);
}

void
tdad_editor_link (TdadEditor *self, const TdadNode *prerequisite, const TdadNode *dependant)
{
  g_autofree char *name = tdad_wording_dup_title (dependant);
  TdadEditRequest request = {
    .apply = apply_link,
    .failure_heading = _("Cannot Add the Prerequisite"),
    .summary = g_strdup_printf (_("Add a prerequisite to “%s”"), name),
    .target = tdad_node_dup_target (dependant),
    .other = tdad_node_dup_target (prerequisite),
  };

  tdad_editor_submit (self, &request);
}

static gboolean
apply_unlink (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;

  return tdad_edit_unlink_in (edit, request->other, request->target, error);
}

void
tdad_editor_unlink (TdadEditor *self, const TdadNode *prerequisite, const TdadNode *dependant)
{
  g_autofree char *name = tdad_wording_dup_title (dependant);
  TdadEditRequest request = {
    .apply = apply_unlink,
    .failure_heading = _("Cannot Remove the Prerequisite"),
    .summary = g_strdup_printf (_("Remove a prerequisite of “%s”"), name),
    .target = tdad_node_dup_target (dependant),
    .other = tdad_node_dup_target (prerequisite),
  };

  tdad_editor_submit (self, &request);
}

static void
add_target (GStrvBuilder *targets, const TdadNode *node)
{
  g_autofree char *target = tdad_node_dup_target (node);

  g_strv_builder_add (targets, target);
}

/* If @folder is not NULL, only the nodes below it are listed. */
static GStrv
list_targets (GPtrArray *nodes, const TdadNode *folder)
{
  g_autoptr (GStrvBuilder) targets = g_strv_builder_new ();

  for (guint i = 0; i < nodes->len; i++)
    if (!folder || tdad_node_is_within (nodes->pdata[i], folder))
      add_target (targets, nodes->pdata[i]);
  return g_strv_builder_end (targets);
}

static gboolean
apply_disconnect (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;

  for (guint i = 0; request->links[i]; i += 2)
    if (!tdad_edit_unlink_in (edit, request->links[i], request->links[i + 1], error))
      return FALSE;
  return TRUE;
}

void
tdad_editor_disconnect (TdadEditor *self, const TdadNode *dependant, GPtrArray *links)
{
  g_autofree char *name = tdad_wording_dup_title (dependant);
  TdadEditRequest request = {
    .apply = apply_disconnect,
    .failure_heading = _("Cannot Remove the Prerequisite"),
    .summary = g_strdup_printf (_("Remove a prerequisite of “%s”"), name),
    .links = list_targets (links, NULL),
    .news = g_strdup (_("Prerequisite removed")),
  };

  tdad_editor_submit (self, &request);
}

static gboolean
apply_place (TdadTransaction *edit, gpointer data, GError **error)
{
  const TdadEditRequest *request = data;
  GHashTableIter iter;
  gpointer folder_key, places;

  g_hash_table_iter_init (&iter, request->places);
  while (g_hash_table_iter_next (&iter, &folder_key, &places))
    if (!tdad_edit_place_in (edit, folder_key, places, error))
      return FALSE;
  return TRUE;
}

void
tdad_editor_place (TdadEditor *self, const TdadNode *folder, GHashTable *by_folder)
{
  g_autofree char *name = tdad_wording_dup_title (folder);
  TdadEditRequest request = {
    .apply = apply_place,
    .failure_heading = _("Cannot Move the Cards"),
    .summary = g_strdup_printf (_("Move cards in “%s”"), name),
    .places = g_hash_table_ref (by_folder),
  };

  tdad_editor_submit (self, &request);
}

static gboolean
finish_adding (TdadTransaction *edit, const TdadEditRequest *request, GError **error)
{
  return request->reveal && tdad_edit_place_in (edit, request->folder, request->places, error)
         && (!request->other || tdad_edit_link_in (edit, request->other, request->reveal, error));
}

static gboolean
apply_add_feature (TdadTransaction *edit, gpointer data, GError **error)
{
  TdadEditRequest *request = data;
  TdadNewFeature feature = { request->title, request->folder,    request->description,
                             NULL,           &request->position, request->is_bug };

  request->reveal = tdad_edit_add_feature_in (edit, &feature, error);
  return finish_adding (edit, request, error);
}

static gboolean
apply_add_folder (TdadTransaction *edit, gpointer data, GError **error)
{
  TdadEditRequest *request = data;
  g_autofree char *key
      = tdad_edit_add_folder_in (edit, request->folder, request->title, &request->position, error);

  request->reveal = key ? g_strconcat (key, "/", NULL) : NULL;
  return finish_adding (edit, request, error)
         && (!request->description
             || tdad_edit_set_description_in (edit, request->reveal, request->description, error));
}

void
tdad_editor_add (TdadEditor *self, const TdadNewCard *card)
{
  gboolean is_folder = card->kind == TDAD_NODE_FOLDER;
  TdadEditRequest request = {
    .apply = is_folder ? apply_add_folder : apply_add_feature,
    .saves_first = TRUE,
    .failure_heading = is_folder ? _("Cannot Add the Folder") : _("Cannot Add the Feature"),
    .summary = g_strdup_printf (_("Add “%s”"), card->title),
    .other = card->prerequisite ? tdad_node_dup_target (card->prerequisite) : NULL,
    .folder = g_strdup (card->folder->key),
    .title = g_strdup (card->title),
    .description = g_strdup (card->description),
    .position = card->position,
    .is_bug = card->is_bug,
    .places = g_hash_table_ref (card->places),
  };

  tdad_editor_submit (self, &request);
}

/* The links from those @nodes that are outside @folder into it, as a flat list of pairs. In each
 * pair the prerequisite comes first. */
static GStrv
list_ghost_links (GPtrArray *nodes, const TdadNode *folder)
{
  g_autoptr (GStrvBuilder) targets = g_strv_builder_new ();

  for (guint i = 0; folder && i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];

    for (guint j = 0; !tdad_node_is_within (node, folder) && j < node->dependants->len; j++)
      if (tdad_node_is_within (((TdadNode *)node->dependants->pdata[j])->parent, folder)) {
        add_target (targets, node);
        add_target (targets, node->dependants->pdata[j]);
      }
  }
  return g_strv_builder_end (targets);
}

static gboolean
apply_remove (TdadTransaction *edit, gpointer data, GError **error)
{
  TdadEditRequest *request = data;
  g_autofree char *whereabouts = NULL;

  if (!apply_disconnect (edit, request, error))
    return FALSE;
  request->removal = tdad_removal_new (tdad_transaction_get_project (edit),
                                       (const char *const *)request->list, error);
  if (request->removal)
    whereabouts = tdad_edit_remove_in (edit, (const char *const *)request->list, error);
  if (whereabouts)
    tdad_removal_delete_branches (request->removal);
  return whereabouts != NULL;
}

void
tdad_editor_remove (TdadEditor *self, const TdadNode *folder, GPtrArray *nodes)
{
  guint count = nodes->len;
  g_autofree char *name = tdad_wording_dup_title (nodes->pdata[0]);
  TdadEditRequest request = {
    .apply = apply_remove,
    .saves_first = TRUE,
    .failure_heading = _("Cannot Delete"),
    .summary = count == 1
                   ? g_strdup_printf (_("Delete “%s”"), name)
                   : g_strdup_printf (ngettext ("Delete %u card", "Delete %u cards", count), count),
    .list = list_targets (nodes, folder),
    .links = list_ghost_links (nodes, folder),
  };

  if (request.list[0])
    request.news
        = count == 1
              ? g_strdup_printf (_("Deleted “%s”"), name)
              : g_strdup_printf (ngettext ("Deleted %u card", "Deleted %u cards", count), count);
  else
    request.news
        = count == 1
              ? g_strdup_printf (_("Disconnected “%s”"), name)
              : g_strdup_printf (ngettext ("Disconnected %u card", "Disconnected %u cards", count),
                                 count);
  tdad_editor_submit (self, &request);
}

static GPtrArray *
get_children (TdadTransaction *edit, const char *folder_key)
{
  const TdadNode *folder = tdad_graph_get_folder (tdad_edit_get_graph (edit), folder_key);

  return folder ? folder->children : NULL;
}

/* A moved node may get a new id, so it is found as the last child of its new folder. */
static gboolean
move_to_place (TdadTransaction *edit, TdadEditRequest *request, const char *target, GError **error)
{
  GPtrArray *children = get_children (edit, request->folder);
  guint n_before = children ? children->len : 0;
  gpointer old_target, place;

  if (!tdad_edit_move_in (edit, (const char *[]){ target, NULL }, request->folder, error))
    return FALSE;
  children = get_children (edit, request->folder);
  if (children->len > n_before
      && g_hash_table_steal_extended (request->places, target, &old_target, &place)) {
    const TdadNode *moved = children->pdata[children->len - 1];

    g_free (old_target);
    g_hash_table_insert (request->places, tdad_node_dup_target (moved), place);
    if (!request->reveal)
      request->reveal = tdad_node_dup_target (moved);
  }
  return TRUE;
}

static gboolean
apply_move (TdadTransaction *edit, gpointer data, GError **error)
{
  TdadEditRequest *request = data;

  if (!request->places)
    return tdad_edit_move_in (edit, (const char *const *)request->list, request->folder, error);
  for (guint i = 0; request->list[i]; i++)
    if (!move_to_place (edit, request, request->list[i], error))
      return FALSE;
  return tdad_edit_place_in (edit, request->folder, request->places, error);
}

void
tdad_editor_move (TdadEditor *self, GPtrArray *nodes, const TdadNode *folder, TdadPlaces *places)
{
  guint count = nodes->len;
  g_autofree char *name = tdad_wording_dup_title (nodes->pdata[0]);
  g_autofree char *destination = tdad_wording_dup_title (folder);
  TdadEditRequest request = {
    .apply = apply_move,
    .saves_first = TRUE,
    .failure_heading = _("Cannot Move"),
    .summary = count == 1
                   ? g_strdup_printf (_("Move “%s”"), name)
                   : g_strdup_printf (ngettext ("Move %u card", "Move %u cards", count), count),
    .news = g_strdup_printf (_("Moved to “%s”"), destination),
    .folder = g_strdup (folder->key),
    .list = list_targets (nodes, NULL),
    .places = places ? g_hash_table_ref (places) : NULL,
  };

  tdad_editor_submit (self, &request);
}
