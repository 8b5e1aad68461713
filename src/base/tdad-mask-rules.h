#pragma once
#include <glib.h>

/* resources/masking/rules.txt, compiled once. All of it is borrowed, and works on any bytes. */

#define TDAD_MASK_RULES_FILE "resources/masking/rules.txt"

/* GRegex, each of which matches just a secret. */
const GPtrArray *tdad_mask_rules_get (void);
const GPtrArray *tdad_mask_rules_get_for_code (void);

/* A pattern that the file defines, such as `ENV_LINE`. */
const GRegex *tdad_mask_rules_get_named (const char *name);

/* Whether it knows a secret by its shape, and so also hides one that is written out in a test. */
gboolean tdad_mask_rule_holds_always (const GRegex *rule);
