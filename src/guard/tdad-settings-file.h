#pragma once
#include <json-glib/json-glib.h>

/* A JSON file of the user's, such as an agent's settings, that is changed as little as can be. */
typedef struct {
  JsonObject *json; /* empty if there is no file */
  char *root;
  char *path;
  char *text;    /* as it was read, or NULL */
  char *as_read; /* the JSON as it was read, in our layout */
} TdadSettingsFile;

/* Blocks. Refuses a file that the program it belongs to could not parse. */
TdadSettingsFile *tdad_settings_file_open (const char *root, const char *path, GError **error);
void tdad_settings_file_free (TdadSettingsFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSettingsFile, tdad_settings_file_free)

gboolean tdad_settings_file_has_changed (const TdadSettingsFile *self);

/* Blocks. Writes it if it has changed, with the indentation and line endings that it had. */
gboolean tdad_settings_file_save (const TdadSettingsFile *self, GError **error);

/* The member, made if it is absent. They fail if it is something else. */
JsonObject *tdad_settings_file_ensure_object (const TdadSettingsFile *self, JsonObject *parent,
                                              const char *name, GError **error);
JsonArray *tdad_settings_file_ensure_array (const TdadSettingsFile *self, JsonObject *parent,
                                            const char *name, GError **error);
