#pragma once
#include "import/formats/tdad-import-format.h"

/* Finding the files to import, and reading each in the first format that takes it. */

/* A file that was read. */
typedef struct {
  char *path;
  const TdadImportFormat *format;
} TdadImportSource;

GPtrArray *tdad_import_sources_new (void);

/* Reads a file, or what a folder holds, and adds to @items and @sources. */
gboolean tdad_import_read (const char *root, const char *path, GPtrArray *items, GPtrArray *sources,
                           GError **error);
