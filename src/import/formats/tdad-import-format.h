#pragma once
#include "import/tdad-import-items.h"
#include "project/tdad-transaction.h"

/* A kind of file that can be imported; see docs/import.md. To add one, write its descriptor in a
 * file of this folder, and list it in tdad-import-read.c. */

typedef struct {
  const char *path;     /* absolute, with links resolved */
  const char *shown;    /* as the user would name it */
  const char *category; /* the top folder that it was found in; may be NULL */
  const char *text;
} TdadImportFile;

typedef enum {
  TDAD_IMPORT_FAILED,
  TDAD_IMPORT_OTHER_FORMAT, /* nothing was added, and the next format may try */
  TDAD_IMPORT_READ,
} TdadImportOutcome;

typedef struct {
  const char *endings[3]; /* of its files' names, in lower case; ends with NULL */

  /* Adds the file's features to @items. Errors do not name the file. */
  TdadImportOutcome (*read) (const TdadImportFile *file, GPtrArray *items, GError **error);

  /* Takes over the settings that go with the file at @path, and explains them in @notes. May be
   * NULL. */
  gboolean (*take_settings) (TdadTransaction *edit, const char *path, GPtrArray *notes,
                             GError **error);
} TdadImportFormat;

extern const TdadImportFormat tdad_import_gherkin;
extern const TdadImportFormat tdad_import_plan;
extern const TdadImportFormat tdad_import_requirements;
