#pragma once

#include "project/tdad-project.h"
#include "store/history/tdad-history-tests.h"

/* Blocks. The tests that once passed and now fail, with what has changed since. They are those of
 * @features, which are TdadNodes of @project; that may be in a worktree. Each is
 *
 *   {feature, test, error, flaky, log, failingSince,
 *    lastGood: {commit, subject, at, withEdits, inferred},
 *    commits: [{commit, subject}], commitCount, files: [path], fileCount}
 *
 * The commits and files are those since the last good run; long lists are cut. */
JsonArray *tdad_regressed_tests_read (const char *home, const TdadProject *project,
                                      GPtrArray *features, GError **error);
