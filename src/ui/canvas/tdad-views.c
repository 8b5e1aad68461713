#include "ui/canvas/tdad-views.h"
#include "base/tdad-json.h"
#include <math.h>

#define FARTHEST 1e8

struct TdadViews {
  char *folder, *file;
  JsonObject *saved;
  TdadExpansion *expansion;
  GHashTable *views; /* folder key → TdadFolderView */
};

TdadViews *
tdad_views_new (const char *root)
{
  TdadViews *self = g_new0 (TdadViews, 1);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, root, -1);
  g_autofree char *text = NULL;

  self->folder = g_build_filename (g_get_user_state_dir (), "tdad", "views", NULL);
  self->file = g_strdup_printf ("%s/%.16s.json", self->folder, hash);
  self->views = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (g_file_get_contents (self->file, &text, NULL, NULL) && g_utf8_validate (text, -1, NULL))
    self->saved = tdad_json_parse (text, NULL);
  if (!self->saved)
    self->saved = json_object_new ();
  self->expansion = tdad_expansion_new (self->saved);
  return self;
}

TdadExpansion *
tdad_views_get_expansion (TdadViews *self)
{
  return self->expansion;
}

static TdadFolderView
read_view (JsonObject *json)
{
  TdadViewport viewport = {
    .offset = { tdad_json_get_number (json, "x", NAN), tdad_json_get_number (json, "y", NAN) },
    .zoom = tdad_json_get_number (json, "zoom", NAN),
  };

  if (fabs (viewport.offset.x) < FARTHEST && fabs (viewport.offset.y) < FARTHEST
      && viewport.zoom >= TDAD_ZOOM_MIN && viewport.zoom <= TDAD_ZOOM_MAX)
    return (TdadFolderView){ viewport, TDAD_FIT_NONE };
  return (TdadFolderView){ .viewport.zoom = 1, .fit = TDAD_FIT_READABLE };
}

TdadFolderView *
tdad_views_get (TdadViews *self, const char *folder_key)
{
  if (!g_hash_table_contains (self->views, folder_key)) {
    TdadFolderView view = read_view (
        tdad_json_get_object (tdad_json_get_object (self->saved, "folders"), folder_key));

    g_hash_table_insert (self->views, g_strdup (folder_key), g_memdup2 (&view, sizeof view));
  }
  return g_hash_table_lookup (self->views, folder_key);
}

static void
write_view (gpointer key, gpointer value, gpointer folders)
{
  const TdadFolderView *view = value;

  json_object_remove_member (folders, key);
  if (view->fit != TDAD_FIT_NONE)
    return;

  JsonObject *json = tdad_json_ensure_object (folders, key);
  json_object_set_double_member (json, "x", view->viewport.offset.x);
  json_object_set_double_member (json, "y", view->viewport.offset.y);
  json_object_set_double_member (json, "zoom", view->viewport.zoom);
}

/* Errors are ignored, because only the scroll position and the expanded folders would be lost. */
static void
save (TdadViews *self)
{
  json_object_set_int_member (self->saved, "version", 1);
  tdad_expansion_save (self->expansion, self->saved);
  g_hash_table_foreach (self->views, write_view, tdad_json_ensure_object (self->saved, "folders"));

  g_autofree char *text = tdad_json_format (self->saved);
  if (g_mkdir_with_parents (self->folder, 0700) == 0)
    g_file_set_contents_full (self->file, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

void
tdad_views_free (TdadViews *self)
{
  save (self);
  tdad_expansion_free (self->expansion);
  json_object_unref (self->saved);
  g_hash_table_unref (self->views);
  g_free (self->folder);
  g_free (self->file);
  g_free (self);
}
