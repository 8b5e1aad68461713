#include "prompt/tdad-test-numbers.h"

#include "project/tdad-feature-files.h"

#include <stdlib.h>
#include <string.h>

/* A longer number is something else, and would overflow. */
#define MAX_DIGITS 9

static void
raise_past (guint *next, const char *text, const char *prefix)
{
  while ((text = strstr (text, prefix))) {
    gsize digits;

    text += strlen (prefix);
    digits = strspn (text, "0123456789");
    if (digits <= MAX_DIGITS && text[digits] == ']')
      *next = MAX (*next, (guint)strtoul (text, NULL, 10) + 1);
  }
}

TdadTestNumbers
tdad_test_numbers_find_next (const TdadProject *project)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  TdadTestNumbers next = { 1, 1 };

  tdad_node_collect_features (project->graph->root, features);
  for (guint i = 0; i < features->len; i++) {
    g_autofree char *text
        = tdad_feature_read_real (project, features->pdata[i], TDAD_FILE_TEST, NULL);

    if (text) {
      raise_past (&next.ui, text, "[UI-");
      raise_past (&next.api, text, "[API-");
    }
  }
  return next;
}
