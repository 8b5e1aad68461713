#pragma once
#include "import/formats/tdad-import-format.h"

/* Finding the files to import, and reading each in the first format that takes it. Nothing here
 * changes the project. */

/* A file that was read. */
typedef struct {
  char *path;
  const TdadImportFormat *format;
} TdadImportSource;

/* All that one import has read. */
typedef struct {
  char *root;
  GPtrArray *items;   /* TdadImportItem */
  GPtrArray *sources; /* TdadImportSource */
  GHashTable *paths;  /* of those, since a file may be named twice */
  TdadImportOmissions *omissions;
} TdadImportBatch;

TdadImportBatch *tdad_import_batch_new (const char *root);
void tdad_import_batch_free (TdadImportBatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadImportBatch, tdad_import_batch_free)

/* Reads a file, or what a folder holds. Fails with G_IO_ERROR_NOT_SUPPORTED for a Markdown file in
 * no known format, which an agent could plan from. */
gboolean tdad_import_read (TdadImportBatch *self, const char *path, GError **error);

/* The same for @text, which is UTF-8, as if it were in a file called @name. */
gboolean tdad_import_read_text (TdadImportBatch *self, const char *name, const char *text,
                                GError **error);

/* A plan in one of the places where its tool keeps it. */
typedef struct {
  const char *path; /* below the root; a file or a folder */
  const char *format;
  guint n_features;
} TdadFoundPlan;

/* The TdadFoundPlans that can be read in the folder @root. Blocks. */
GArray *tdad_import_find_plans (const char *root);

/* `specs (Spec Kit, 3 features)` */
char *tdad_found_plan_describe (const TdadFoundPlan *self);
