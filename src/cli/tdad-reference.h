#pragma once
#include "cli/tdad-cli.h"

/* What is made from the table of commands, and so cannot drift from it. The table ends with NULL.
 */

/* `tdad --manual`: prints the man page. */
void tdad_cli_print_manual (const TdadCliCommand *const *commands);

/* `tdad --complete WORD…`, for the shells' scripts: @words follow `tdad` on a command line, and
 * the last is being typed. Prints a line with `files` or `folders`, for the shell to complete; or
 * with `words`, and then a line for each match: the word, a tab and a description. */
void tdad_cli_complete (const TdadCliCommand *const *commands, char **words);
