#include "ui/inspector/tdad-screenshot.h"
#include "base/tdad-file.h"
#include <gtk/gtk.h>

static gpointer
read_texture (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (GBytes) bytes = tdad_file_read (call->root, call->name, error);

  return bytes ? gdk_texture_new_from_bytes (bytes, error) : NULL;
}

void
tdad_screenshot_load (gpointer widget, const char *root, const char *path,
                      void (*done) (gpointer widget, TdadBackgroundCall *call))
{
  tdad_background_call_start (widget, &(TdadBackgroundCall){ read_texture, done, g_object_unref,
                                                             .root = root, .name = path });
}
