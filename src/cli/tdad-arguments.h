#pragma once
#include "cli/tdad-cli.h"

/* Sets the command's options from @argv, which starts with its name, and returns what is not an
 * option. It guesses nothing: an option with one value may not be given two, and a number must be
 * decimal and above 0. `--help` prints the command's help and exits. */
GStrv tdad_cli_parse_arguments (const TdadCliCommand *command, char **argv, GError **error);
