#pragma once
#include <glib.h>

/* What kind of file a path names, by the path alone. */

/* Tests and their helpers: all of .tdad/, and what is named or placed like a test elsewhere. */
gboolean tdad_path_is_test_side (const char *path);

/* Decides how tests run, and does not also configure the app. */
gboolean tdad_path_is_runner_config (const char *path);

/* Code that configures or declares rather than behaves: for a runner, a build or a framework. */
gboolean tdad_path_is_config (const char *path);

/* Is, or is in, what a package manager or a build writes, or a hidden folder. */
gboolean tdad_path_is_foreign (const char *path);

/* Cucumber's tests are its feature files, and its step definitions implement them. */
gboolean tdad_path_is_cucumber_feature (const char *path);
gboolean tdad_path_is_cucumber_steps (const char *path);

/* Lists the packages that the project needs, or pins them. */
gboolean tdad_path_is_manifest (const char *path);
gboolean tdad_path_is_lockfile (const char *path);

/* Either of those. */
gboolean tdad_path_lists_packages (const char *path);

gboolean tdad_path_is_code (const char *path);

/* Prose that the app does not serve. */
gboolean tdad_path_is_documentation (const char *path, const char *docs_folder);

/* Settings of an editor, a CI service or a forge, which neither the app nor its tests read. */
gboolean tdad_path_is_tooling (const char *path);

/* What editors and interpreters leave lying about. */
gboolean tdad_path_is_litter (const char *path);

/* What agents and test runs leave that is of use only where it is: logs, reports, databases and an
 * agent's own settings. */
gboolean tdad_path_is_junk (const char *path);

/* A file of tests, as opposed to a helper or data. */
gboolean tdad_path_is_test_file (const char *path);

/* `.env` and its kin, which no commit of ours may hold. */
gboolean tdad_path_holds_secrets (const char *path);

gboolean tdad_path_is_proof (const char *path);
gboolean tdad_path_is_workflow (const char *path);
