#pragma once
#include <glib.h>

/* The strings that are written out in the source of a project's tests. The files are read at the
 * first question, which most runs never ask. */
typedef struct TdadLiterals TdadLiterals;

/* Starts with the features' files and the shared helpers. */
TdadLiterals *tdad_literals_new (const char *root);
void tdad_literals_free (TdadLiterals *self);

/* A test that lies elsewhere below the root. */
void tdad_literals_add_file (TdadLiterals *self, const char *path);

/* @value may be in quotes, or encoded for a URL. */
gboolean tdad_literals_contain (TdadLiterals *self, const char *value, gsize length);
