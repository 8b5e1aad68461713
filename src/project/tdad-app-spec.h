#pragma once
#include <glib.h>

/* The document from which the features were planned, and whether it has changed since. Texts have
 * LF line endings. All calls block. */

#define TDAD_SPEC_FILE "app_spec.md"

/* The version of the document that was last planned from. It is kept in git, so that a team plans
 * only once. */
#define TDAD_PLANNED_SPEC_FILE ".tdad/planned-spec.md"

char *tdad_app_spec_read (const char *root, GError **error);

/* The version that was last planned from. Without TDAD_PLANNED_SPEC_FILE, that is the version in
 * the commit that added the plan. NULL if that commit had no such document. */
char *tdad_app_spec_read_planned (const char *root);

/* Copies the document to TDAD_PLANNED_SPEC_FILE. */
gboolean tdad_app_spec_mark_planned (const char *root, GError **error);

gboolean tdad_app_spec_has_changed (const char *root);

/* What to tell the user when the document has changed. */
const char *tdad_app_spec_get_notice (void);
