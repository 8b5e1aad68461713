#pragma once
#include "import/tdad-import-omissions.h"
#include <json-glib/json-glib.h>

/* The fields of a plan in JSON: what their many spellings mean, and their values as text. */

typedef enum {
  TDAD_FIELD_OTHER, /* goes into the description under its name */
  TDAD_FIELD_ID,
  TDAD_FIELD_TITLE,
  TDAD_FIELD_DESCRIPTION,
  TDAD_FIELD_CATEGORY,
  TDAD_FIELD_CRITERIA,
  TDAD_FIELD_LINKS,
  TDAD_FIELD_PRIORITY,
  TDAD_FIELD_STATUS,
  TDAD_FIELD_BOOKKEEPING, /* dates and people, which say nothing of behaviour */
} TdadFieldRole;

/* Case, `_`, `-` and spaces in @name do not count. */
TdadFieldRole tdad_field_get_role (const char *name);

/* The name of the member with @role that is text or a number. Of several, the most usual one. */
const char *tdad_field_find (JsonObject *json, TdadFieldRole role);

/* Text or a number, since ids are either. NULL for anything else, and for blank text. */
char *tdad_field_dup_scalar (JsonNode *node);

/* The same for a member. @name may be NULL. */
char *tdad_field_dup_text (JsonObject *json, const char *name);

/* Whether @node is null, blank, or a list or an object with nothing in it. */
gboolean tdad_field_is_empty (JsonNode *node);

/* Appends a member as a paragraph of Markdown, or adds it to @omissions if it is bookkeeping. */
void tdad_field_describe (GString *text, const char *name, JsonNode *value,
                          TdadImportOmissions *omissions);

/* Adds the members of @json, apart from @used, to @omissions. */
void tdad_field_omit_others (JsonObject *json, const char *used, TdadImportOmissions *omissions);
