#pragma once
#include <glib.h>

typedef struct {
  char *name;
  char *parameters; /* on one line: `(page, context = {})` */
} TdadJsFunction;

/* The functions (TdadJsFunction) that an ES or CommonJS module defines and exports by name. It
 * knows the usual spellings, not the whole language. */
GPtrArray *tdad_js_list_exported_functions (const char *source);
