#pragma once
#include "graph/tdad-graph.h"

/* Edits to the graph. Each blocks, works on the files as they are at that moment, and changes
 * nothing if it fails. Nodes are named as targets; see tdad_node_dup_target(). */

typedef struct {
  const char *title;
  const char *folder;        /* its path, made if it is new; NULL or "" for the root */
  const char *description;   /* may be NULL */
  const char *test_file;     /* an existing test, relative to the root; may be NULL */
  const TdadPoint *position; /* NULL finds a free place */
} TdadNewFeature;

/* Adds the feature with its skeleton files, and returns its key. */
char *tdad_edit_add_feature (const char *root, const TdadNewFeature *feature, GError **error);

/* A link that would close a cycle is refused, with that cycle. */
gboolean tdad_edit_link (const char *root, const char *prerequisite, const char *dependant,
                         GError **error);
gboolean tdad_edit_unlink (const char *root, const char *prerequisite, const char *dependant,
                           GError **error);

/* Removes the node and every link to it. Its files go to the trash; returns a sentence that says
 * where. */
char *tdad_edit_remove (const char *root, const char *target, GError **error);
