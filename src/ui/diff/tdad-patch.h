#pragma once
#include <glib.h>

/* A unified diff, parsed. Any bytes give a patch: what cannot be read as a diff is left out. Every
 * text in it is valid UTF-8 without line ends, as base/tdad-visible-text.h makes it. */

typedef enum {
  TDAD_LINE_CONTEXT,
  TDAD_LINE_REMOVED,
  TDAD_LINE_ADDED,
  TDAD_LINE_HUNK, /* `@@ -3,7 +3,8 @@ function` */
} TdadLineKind;

typedef struct {
  TdadLineKind kind;
  const char *text; /* without its sign */
  guint length;
  guint old_number; /* 0 on a side that lacks the line */
  guint new_number;
  gboolean has_cr;
  gboolean lacks_newline;
} TdadPatchLine;

/* In the order in which they matter to a reviewer. */
typedef enum {
  TDAD_PATCH_APP,
  TDAD_PATCH_TESTS,
  TDAD_PATCH_OTHER,     /* documentation, and settings of editors and CI */
  TDAD_PATCH_GENERATED, /* lock files, and TDAD's own records */
} TdadPatchGroup;

typedef struct {
  int line; /* an index */
  char *text;
} TdadPatchMark;

typedef struct {
  char *path;
  char *old_path; /* if it was renamed or copied, else NULL */
  char *old_mode; /* these two are NULL unless the diff names them */
  char *new_mode;
  char *remark; /* why its lines are missing, from a line `# …`; else NULL */
  gboolean is_new;
  gboolean is_deleted;
  gboolean is_copy;
  gboolean is_binary;
  gboolean has_mixed_endings; /* some of its lines end with CRLF, and some with LF */
  TdadPatchGroup group;
  guint n_added;
  guint n_removed;
  guint highest_number;
  GArray *lines; /* TdadPatchLine */
  GArray *marks; /* TdadPatchMark, from tdad_strength_mark_diff() */
} TdadPatchFile;

typedef struct {
  GPtrArray *files; /* TdadPatchFile, by group, and within that as in the diff */
  guint n_added;
  guint n_removed;
  char *text; /* which the lines point into */
} TdadPatch;

TdadPatch *tdad_patch_parse (const char *diff);
void tdad_patch_free (TdadPatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPatch, tdad_patch_free)

/* The index of the file, or -1. */
int tdad_patch_find_file (const TdadPatch *self, const char *path);

/* The index of the line that has @number in the new file, or -1. */
int tdad_patch_file_find_line (const TdadPatchFile *self, guint number);

/* Where the line with this index is in the new file, or where it was if it is removed. For -1, the
 * first change. 0 if the new file has no lines. */
guint tdad_patch_file_find_number (const TdadPatchFile *self, int line);

/* Returns @start if @line seems to be within a comment that began before it, since @end comes
 * first. Else NULL, also if either is NULL. They may be the same, as around Python's docstrings. */
const char *tdad_patch_file_find_open_comment (const TdadPatchFile *self, int line,
                                               const char *start, const char *end);

static inline const TdadPatchFile *
tdad_patch_get_file (const TdadPatch *self, guint index)
{
  return self->files->pdata[index];
}

static inline const TdadPatchLine *
tdad_patch_file_get_line (const TdadPatchFile *self, int index)
{
  return &g_array_index (self->lines, TdadPatchLine, index);
}
