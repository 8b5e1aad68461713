#pragma once
#include <glib.h>

/* Looks through the lines that a change adds to the app for signs that they serve the tests and not
 * the user. What it finds are flags for a reviewer. Most flags block nothing, since a pattern
 * is easily evaded and sometimes wrong. All calls are pure. */

typedef struct {
  const char *path;
  const char *before; /* UTF-8 with LF line endings; empty where there is no file */
  const char *after;
} TdadScanFile;

/* Whether a file holds code of the app. Give tdad_scan() no others. */
gboolean tdad_scan_wants (const char *path);

/* Whether the new code plainly reads a test file, or makes a value equal to everything. Such code
 * passes any test, a challenge included, so the user must see it before it lands. */
gboolean tdad_scan_needs_review (const TdadScanFile *files, guint n_files);

/* @tests is the source of the tests that the change was to pass. Returns the flags as one joined
 * reason (see base/tdad-reason.h), or NULL. */
char *tdad_scan (const TdadScanFile *files, guint n_files, const char *tests);
