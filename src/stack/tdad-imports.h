#pragma once
#include <glib.h>

/* Finds the imports in source code. It searches the text and does not parse it, so it also finds
 * imports in comments and strings. What a name resolves to is up to the caller. */

/* `from 'x'`, `import 'x'`, `import('x')` or `require('x')`, in JavaScript or TypeScript. */
typedef struct {
  char *specifier;      /* what is between the quotes */
  gsize offset;         /* where that starts in the text */
  gboolean is_relative; /* it starts with `./` or `../` */
  gboolean is_template; /* the quotes are backticks, which comments also put around names */
} TdadImport;

/* A TdadImport for each, in the order of the text. */
GPtrArray *tdad_imports_list_script (const char *text);

/* The name of the package that @self imports, as `lodash` for `lodash/fp`. NULL for a path. */
char *tdad_import_dup_package (const TdadImport *self);

/* Whether the script @text, which may be NULL, imports exactly @module. */
gboolean tdad_imports_have_module (const char *text, const char *module);

/* The modules that Python code may import, with the leading dots of relative imports.
 * `from a import b` gives `a.b`, since `b` may be a module of its own. */
GPtrArray *tdad_imports_list_python (const char *text);
