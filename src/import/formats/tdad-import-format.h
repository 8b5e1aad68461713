#pragma once
#include "import/tdad-import-items.h"
#include "import/tdad-import-omissions.h"
#include "project/tdad-transaction.h"

/* A kind of file that can be imported; see docs/import.md. To add one, write its descriptor in a
 * file of this folder, and list it in tdad-import-read.c. The folder parsing/ has what formats
 * share: entries in JSON, sections in Markdown, and scenarios in either. */

typedef struct {
  const char *path;       /* absolute, with links resolved */
  const char *shown;      /* as the user would name it */
  const char *in_project; /* its path below the project's root, or NULL */
  const char *category;   /* the top folder that it was found in; may be NULL */
  gboolean is_named;      /* by the user, rather than found in a folder */
  const char *text;
  JsonObject *json; /* for a format that is JSON; a bare list comes as `{"features": …}` */
  gboolean is_bare_list;
  TdadImportOmissions *omissions;
} TdadImportFile;

typedef enum {
  TDAD_IMPORT_FAILED,
  TDAD_IMPORT_OTHER_FORMAT, /* nothing was added, and the next format may try */
  TDAD_IMPORT_READ,
} TdadImportOutcome;

typedef struct {
  const char *name;

  /* Patterns for the paths that it is tried on, in any case: of a file that the user has named, and
   * of one that was found in a folder. The second may be NULL. */
  const char *named;
  const char *found;
  const char *places[5]; /* the files or folders where projects keep it; ends with NULL */
  gboolean is_json;

  /* Adds the file's features to @items. Errors do not name the file. */
  TdadImportOutcome (*read) (const TdadImportFile *file, GPtrArray *items, GError **error);

  /* Takes over the settings that go with the file at @path, and explains them in @notes. May be
   * NULL. */
  gboolean (*take_settings) (TdadTransaction *edit, const char *path, GPtrArray *notes,
                             GError **error);
} TdadImportFormat;

#define TDAD_IMPORT_JSON_NAME "\\.json(\\.example)?$"
#define TDAD_IMPORT_MARKDOWN_NAME "\\.(md|markdown)$"

extern const TdadImportFormat tdad_import_beads;
extern const TdadImportFormat tdad_import_gherkin;
extern const TdadImportFormat tdad_import_github;
extern const TdadImportFormat tdad_import_kiro;
extern const TdadImportFormat tdad_import_openspec;
extern const TdadImportFormat tdad_import_plan;
extern const TdadImportFormat tdad_import_ralph;
extern const TdadImportFormat tdad_import_requirements;
extern const TdadImportFormat tdad_import_spec_kit;
extern const TdadImportFormat tdad_import_task_master;
