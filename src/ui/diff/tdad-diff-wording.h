#pragma once
#include "ui/diff/tdad-diff-comment.h"
#include "ui/diff/tdad-diff-rows.h"

/* The parts of a diff in words, for labels and for screen readers. */

/* `3 files` */
char *tdad_diff_describe_size (const TdadPatch *patch);

const char *tdad_diff_describe_group (TdadPatchGroup group);

/* What has happened to the file apart from changes to its lines, such as `Renamed from a.js`; else
 * NULL. */
char *tdad_diff_describe_fate (const TdadPatchFile *file);

/* `src/a.js, New, 3 added, 0 removed` */
char *tdad_diff_describe_file (const TdadPatchFile *file);

/* Why a file shows no lines. */
const char *tdad_diff_describe_no_lines (const TdadPatchFile *file);

/* What is unusual about the end of a line, or NULL. */
const char *tdad_diff_describe_ending (const TdadPatchLine *line, gboolean has_mixed_endings);

/* `Lines 3–5`, or with @has_path `src/a.js, lines 3–5` */
char *tdad_diff_describe_place (const TdadLineComment *comment, gboolean has_path);

/* All that a row shows. */
char *tdad_diff_describe_row (const TdadPatch *patch, TdadDiffRows *rows, guint index);
