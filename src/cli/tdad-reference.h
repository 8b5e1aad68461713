#pragma once
#include "cli/tdad-cli.h"

/* The man page and the shells' completion. Both are made from the table of commands, which ends
 * with NULL, so they cannot drift from it. */

#define IS_ONE_OF(word, ...) g_strv_contains ((const char *[]){ __VA_ARGS__, NULL }, word)

/* `tdad --manual`: prints the man page. */
void tdad_cli_print_manual (const TdadCliCommand *const *commands);

/* `tdad --complete WORD…`, for the shells' scripts: @words follow `tdad` on a command line, and
 * the last is being typed. Prints a line with `files` or `folders`, for the shell to complete; or
 * with `words`, and then a line for each match: the word, a tab and a description. */
void tdad_cli_complete (const TdadCliCommand *const *commands, char **words);
