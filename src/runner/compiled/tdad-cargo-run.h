#pragma once
#include "runner/tdad-test-file.h"

/* Blocks. Builds and runs the integration tests in @file with `cargo test`. @file and @folder,
 * which is for this run's own files, are relative to the root. */
TdadResult *tdad_cargo_run (const TdadTestBed *bed, const char *file, const char *folder);

/* Blocks. Makes Cargo build in the target/ of the workspace that holds the absolute @folder, if
 * there is one. Takes @variables, as g_environ_setenv() does.
 *
 * Cargo tells by files' times whether a build is current. Checkouts that shared a folder for their
 * builds would therefore run each other's code. */
GStrv tdad_cargo_set_build_folder (GStrv variables, const char *folder);
