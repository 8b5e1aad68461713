#pragma once
#include <glib.h>

/* Rust keeps its unit tests in the app's own files, which an agent may otherwise change freely.
 * These calls tell whether a change removes, alters or switches off tests that ran before it. They
 * take a file's text before and after the change, and are pure. */

/* For a source file. @after is NULL if the file was deleted. */
gboolean tdad_rust_source_weakens_tests (const char *path, const char *before, const char *after);

/* For a Cargo.toml. */
gboolean tdad_rust_manifest_weakens_tests (const char *before, const char *after);
