#pragma once
#include <glib.h>

/* The patterns of resources/masking/rules.txt, compiled once. Every call returns a borrowed value,
 * and every pattern works on any bytes. */

#define TDAD_MASK_RULES_FILE "resources/masking/rules.txt"

/* Lists of GRegex. Each matches only the secret, and not the text around it. The second list leaves
 * out the rules that would match ordinary source code. */
const GPtrArray *tdad_mask_rules_get (void);
const GPtrArray *tdad_mask_rules_get_for_code (void);

/* A pattern that the file defines, such as `ENV_LINE`. */
const GRegex *tdad_mask_rules_get_named (const char *name);

/* Whether @rule recognises a secret by its shape. Such a rule also hides a literal in a test. */
gboolean tdad_mask_rule_holds_always (const GRegex *rule);
