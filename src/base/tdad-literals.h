#pragma once
#include <glib.h>

/* The string literals in a project's tests. Masking uses them to spare a test's made-up passwords.
 * The files are read at the first tdad_literals_contain(), which most test runs never call. */
typedef struct TdadLiterals TdadLiterals;

/* Starts with the features' files and the shared helpers. */
TdadLiterals *tdad_literals_new (const char *root);
void tdad_literals_free (TdadLiterals *self);

/* Adds a test file from elsewhere below the root. */
void tdad_literals_add_file (TdadLiterals *self, const char *path);

/* @value may be in quotes, or encoded for a URL. */
gboolean tdad_literals_contain (TdadLiterals *self, const char *value, gsize length);
