#pragma once
#include <glib.h>

/* The targets that have a file of their own. @text is @bytes made valid UTF-8, for the parsers
 * whose callers do that. */

void fuzz_diff (GBytes *bytes, const char *text);
void fuzz_slack (GBytes *bytes, const char *text);

/* code.c */
void fuzz_code (GBytes *bytes, const char *text);
void fuzz_manifests (GBytes *bytes, const char *text);
void fuzz_secrets (GBytes *bytes, const char *text);

/* output.c */
void fuzz_checks (GBytes *bytes, const char *text);
void fuzz_compilers (GBytes *bytes, const char *text);

/* stored.c */
void fuzz_git (GBytes *bytes, const char *text);
void fuzz_protocol (GBytes *bytes, const char *text);
void fuzz_records (GBytes *bytes, const char *text);
