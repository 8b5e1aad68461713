#pragma once
#include <glib.h>

/* What Cargo.toml says about a package's tests. All calls are pure, and take the manifest's text.
 */

/* The package's name, or NULL for a manifest that only describes a workspace. */
char *tdad_cargo_dup_package (const char *manifest);

/* The name by which tests import the package's library, or NULL. */
char *tdad_cargo_dup_library (const char *manifest);

gboolean tdad_cargo_is_workspace (const char *manifest);

/* The test program that Cargo builds from one file. */
typedef struct {
  char *name;
  char *features;       /* those that it requires, with commas between them; may be empty */
  gboolean has_harness; /* FALSE if it has a main() of its own, and so reports no tests */
} TdadCargoTarget;

/* @path is relative to the manifest. NULL if Cargo builds no test program from it. */
TdadCargoTarget *tdad_cargo_find_target (const char *manifest, const char *path);
void tdad_cargo_target_free (TdadCargoTarget *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadCargoTarget, tdad_cargo_target_free)

/* Whether @after switches off or redirects tests that `cargo test` ran with @before. */
gboolean tdad_cargo_drops_tests (const char *before, const char *after);
