#pragma once
#include "project/tdad-project.h"
#include "proof/tdad-snapshot.h"

/* The runner configuration: everything in a project that decides how its tests run. Whoever can
 * change it can make a failing test pass without touching the test.
 *
 * It consists of the runner's config and set-up files, the files that those name or import, the
 * script that test.command starts, and the runner's part of shared files such as package.json. It
 * leaves out files that git ignores, and a feature's own files, which its seal covers.
 *
 * Read it at two moments, and compare the two with tdad_runner_config_compare(). A file that
 * cannot be read counts as absent, so reading never fails. */
typedef struct {
  /* Path → the hash of the file, or the text of the runner's part if only that part counts. */
  GHashTable *files;
  /* 0, unless the user approved this configuration. A later approval has a higher number. */
  guint approval;
} TdadRunnerConfig;

/* Blocks. @snapshot lists the project's files. With NULL, this call takes a snapshot itself. */
TdadRunnerConfig *tdad_runner_config_read (const TdadProject *project,
                                           const TdadSnapshot *snapshot);

/* Each of these three accepts NULL. Copying or parsing NULL gives NULL. */
TdadRunnerConfig *tdad_runner_config_copy (const TdadRunnerConfig *self);
TdadRunnerConfig *tdad_runner_config_from_json (JsonObject *json);
void tdad_runner_config_free (TdadRunnerConfig *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRunnerConfig, tdad_runner_config_free)

JsonObject *tdad_runner_config_to_json (const TdadRunnerConfig *self);

/* The paths that were added, changed or removed, sorted. */
GPtrArray *tdad_runner_config_compare (const TdadRunnerConfig *before,
                                       const TdadRunnerConfig *after);

/* The hash of @path if the whole file counts, else NULL. @self may be NULL. */
const char *tdad_runner_config_get_hash (const TdadRunnerConfig *self, const char *path);

/* The runner's part of @path if only that part counts, else NULL. */
const char *tdad_runner_config_get_part (const TdadRunnerConfig *self, const char *path);
