#pragma once
#include <glib.h>

/* The tests in a Rust file. Lists end with NULL. */

/* The names of its `#[test]` functions, without their modules. */
GPtrArray *tdad_rust_list_tests (const char *text);

/* Each piece of a source file that only tests use: an item under `#[cfg(test)]` or `#[test]`, with
 * all its attributes, and each example in its documentation that `cargo test` compiles. */
GPtrArray *tdad_rust_list_test_code (const char *text);

/* Blocks. The files that the file at @path, with @text, takes in through `mod` or `include!`. */
GPtrArray *tdad_rust_list_included (const char *root, const char *path, const char *text);

/* Blocks. Whether the change of the file at @path takes a module that has tests out of its crate:
 * its `mod` is gone or under another `#[cfg]`, while its file stays. @after may be NULL. */
gboolean tdad_rust_drops_tested_module (const char *root, const char *path, const char *before,
                                        const char *after);
