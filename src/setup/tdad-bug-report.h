#pragma once
#include <glib.h>

/* Blocks. What a bug report needs, as Markdown: versions, the doctor's @findings, the settings and
 * the number of features in each state. Secrets, the arguments of commands, the values of variables
 * and the home folder are masked. It has no code, logs or titles. */
char *tdad_bug_report_format (const char *root, GPtrArray *findings);
