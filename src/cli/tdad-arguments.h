#pragma once
#include "cli/tdad-cli.h"

/* Sets the command's options from @argv, which starts with its name, and returns what is not an
 * option. It guesses nothing: an option with one value may not be given two, and a number must be
 * decimal and above 0. `--help` prints the command's help and exits. */
GStrv tdad_cli_parse_arguments (const TdadCliCommand *command, char **argv, GError **error);

/* For a command that has several uses. Fails if the user gave one of @options that this @use, such
 * as `guard status`, would ignore. @allowed has the long names of the others, between spaces. */
gboolean tdad_cli_allow_only (const GOptionEntry *options, const char *use, const char *allowed,
                              GError **error);
