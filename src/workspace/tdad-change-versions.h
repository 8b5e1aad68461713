#pragma once
#include "workspace/tdad-change-set.h"

/* The files of one change, before and after it: two commits, or for work in the user's checkout a
 * change set, whose files the blob store has. It names exact versions, so it can be stored and
 * compared with a later state of the same work. Paths are from the project's root, and all calls
 * that read files block. */
typedef struct {
  char *root;
  char *base; /* these two, or the files */
  char *head;
  TdadChangeSet *files;
} TdadChangeVersions;

typedef enum {
  TDAD_SIDE_BEFORE,
  TDAD_SIDE_AFTER,
} TdadSide;

TdadChangeVersions *tdad_change_versions_new (const char *root, const char *base, const char *head);

/* What one commit changed. NULL if the repository lacks it. */
TdadChangeVersions *tdad_change_versions_new_for_commit (const char *root, const char *commit);
TdadChangeVersions *tdad_change_versions_new_for_files (const char *root,
                                                        const TdadChangeSet *files);
void tdad_change_versions_free (TdadChangeVersions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadChangeVersions, tdad_change_versions_free)

/* As text to store. Parsing gives NULL for NULL, or for any other text. */
char *tdad_change_versions_format (const TdadChangeVersions *self);
TdadChangeVersions *tdad_change_versions_parse (const char *root, const char *text);

/* NULL if that side has no such file. A file outside the change is the same on both. */
GBytes *tdad_change_versions_read (const TdadChangeVersions *self, const char *path, TdadSide side);

/* A unified diff of all of it. */
char *tdad_change_versions_diff (const TdadChangeVersions *self, GError **error);

/* A unified diff of what has been done to the work since it was @earlier. What other work has
 * brought in beneath it meanwhile is left out: @earlier is first carried over to the new base. A
 * part of it that clashes there shows again in full. */
char *tdad_change_versions_diff_since (const TdadChangeVersions *self,
                                       const TdadChangeVersions *earlier, GError **error);
