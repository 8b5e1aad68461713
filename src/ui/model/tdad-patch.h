#pragma once
#include <glib.h>

/* One file of a unified diff. */
typedef struct {
  char *path;
  gboolean is_new;
  gboolean is_deleted;
  guint n_added;
  guint n_removed;
  GPtrArray *lines; /* hunks and remarks, without line ends */
} TdadPatch;

/* TdadPatch for each file: the app's first, since that is what a review is about, then .tdad's. */
GPtrArray *tdad_patch_parse_all (const char *diff);
