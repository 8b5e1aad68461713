#include "ui/canvas/tdad-canvas-menu.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define LONGEST_LABEL 40

static const char *
choose_menu (TdadBoard *board)
{
  const TdadNode *cursor = tdad_board_get_cursor (board);

  if (tdad_board_get_link (board, NULL, NULL))
    return "link";
  if (!cursor)
    return "bare";
  if (g_hash_table_size (tdad_board_get_selection (board)) > 1)
    return "several";
  if (tdad_board_is_ghost (board, cursor))
    return "ghost";
  return cursor->kind == TDAD_NODE_FOLDER ? "folder" : "feature";
}

static void
append (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

/* The keyboard's way to the edges that lead into the cursor's card. */
static void
add_disconnections (GMenu *section, TdadBoard *board)
{
  const TdadScene *scene = tdad_board_get_scene (board);
  const TdadNode *cursor = tdad_board_get_cursor (board);
  g_autoptr (GMenu) submenu = g_menu_new ();

  for (guint i = 0; i < scene->links->len; i++) {
    TdadLink link = g_array_index (scene->links, TdadLink, i);
    const TdadNode *needed = scene->nodes->pdata[link.from];

    if (scene->nodes->pdata[link.to] != cursor)
      continue;

    g_autofree char *from = tdad_node_dup_target (needed), *to = tdad_node_dup_target (cursor);
    g_autofree char *title = tdad_text_to_line (needed->title, LONGEST_LABEL);
    g_autoptr (GString) label = g_string_new (title);
    /* An underscore would mark a mnemonic. */
    g_string_replace (label, "_", "__", 0);
    append (submenu, label->str, "graph.disconnect", g_variant_new ("(ss)", from, to));
  }
  if (g_menu_model_get_n_items (G_MENU_MODEL (submenu)) > 0)
    g_menu_append_submenu (section, _("Remove Prere_quisite"), G_MENU_MODEL (submenu));
}

static void
add_toggle (GMenu *section, TdadBoard *board)
{
  gboolean is_expanded
      = tdad_scene_get_level (tdad_board_get_scene (board), tdad_board_get_cursor (board)) != NULL;
  g_autoptr (GMenuItem) item
      = g_menu_item_new (is_expanded ? _("_Collapse") : _("_Expand"), "graph.toggle");

  g_menu_item_set_attribute (item, "accel", "s", "space");
  g_menu_prepend_item (section, item);
}

GMenuModel *
tdad_canvas_menu_new (TdadBoard *board, TdadPoint world)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TDAD_TEMPLATE ("canvas-menus"));
  GMenu *additions = G_MENU (gtk_builder_get_object (builder, "additions"));

  append (additions, _("_New Feature…"), "graph.new-feature-at",
          g_variant_new ("(dd)", world.x, world.y));
  append (additions, _("New _Folder…"), "graph.new-folder-at",
          g_variant_new ("(dd)", world.x, world.y));
  add_toggle (G_MENU (gtk_builder_get_object (builder, "folder_ways")), board);
  add_disconnections (G_MENU (gtk_builder_get_object (builder, "feature_links")), board);
  add_disconnections (G_MENU (gtk_builder_get_object (builder, "folder_links")), board);
  return g_object_ref (G_MENU_MODEL (gtk_builder_get_object (builder, choose_menu (board))));
}
