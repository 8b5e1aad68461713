#include "ui/model/tdad-window-state.h"
#include "tdad-build-info.h"

/* Our own compiled copy, so that it is found in the build folder and under any prefix. */
static GSettingsSchema *
find_schema (void)
{
  static const char *const places[] = { "../data", TDAD_DATA_FROM_BIN };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *own_folder = g_path_get_dirname (program ? program : ".");
  GSettingsSchema *schema = NULL;

  for (guint i = 0; !schema && i < G_N_ELEMENTS (places); i++) {
    g_autofree char *folder = g_build_filename (own_folder, places[i], NULL);
    g_autoptr (GSettingsSchemaSource) source
        = g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

    schema = source ? g_settings_schema_source_lookup (source, TDAD_APP_ID, FALSE) : NULL;
  }
  return schema;
}

GSettings *
tdad_window_state_open (void)
{
  g_autoptr (GSettingsSchema) schema = find_schema ();

  return schema ? g_settings_new_full (schema, NULL, NULL) : NULL;
}
