#pragma once
#include "project/tdad-project.h"
#include "runner/tdad-result.h"

/* Marks, in the files that failed tests executed, the lines that changed since each test last
 * passed. For a test that never passed, those are the lines that are not committed yet. Without
 * git it marks nothing. It remembers git's answers, so it serves one run. */
typedef struct TdadChangeMarker TdadChangeMarker;

/* @home has the history; @project may be in a worktree. Both must outlive it. */
TdadChangeMarker *tdad_change_marker_new (const char *home, const TdadProject *project);
void tdad_change_marker_free (TdadChangeMarker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadChangeMarker, tdad_change_marker_free)

/* Blocks. A TdadFailureFunc, whose data is the marker. */
void tdad_change_marker_mark (const TdadNode *feature, TdadTestResult *test, gpointer data);
