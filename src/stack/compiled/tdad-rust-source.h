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
