#pragma once
#include "import/formats/tdad-import-format.h"

/* Reading features from other tools' JSON. A member of the wrong type is an error, since skipping
 * it would lose what it says. */

/* A file that is a bare list sets @was_list, which may be NULL, and comes as `{"features": …}`. */
JsonObject *tdad_import_json_parse (const TdadImportFile *file, gboolean *was_list, GError **error);

typedef gboolean (*TdadImportEntryFunc) (JsonObject *entry, gpointer data, GError **error);

/* Calls @add for each entry of `features`, and says in an error which entry it was. */
gboolean tdad_import_json_add_features (JsonObject *json, TdadImportEntryFunc add, gpointer data,
                                        GError **error);

/* Text or a number, since ids are either. NULL for anything else, and for blank text. */
char *tdad_import_json_dup_scalar (JsonNode *node);

/* A missing member gives NULL in the first call, and an error in the second. */
gboolean tdad_import_json_read_text (JsonObject *json, const char *name, char **text,
                                     GError **error);
gboolean tdad_import_json_require_text (JsonObject *json, const char *name, char **text,
                                        GError **error);

/* Fails if the member is there and is not a list. */
gboolean tdad_import_json_check_list (JsonObject *json, const char *name, GError **error);

/* The entry's description, followed by the behaviours in @list_name, since the description is all
 * that the spec's writer is told. */
char *tdad_import_json_dup_description (JsonObject *json, const char *title,
                                        const TdadImportItem *item, const char *list_name,
                                        GError **error);
