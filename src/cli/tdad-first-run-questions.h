#pragma once
#include "cli/tdad-cli.h"

/* The first run on a terminal; setup/tdad-first-run.h has its rules. */

/* Asks the four questions, sets up @folder, and says what to do next. Call it only where
 * tdad_console_can_ask(). Nothing is written before the last answer, so Ctrl+C needs no handler. */
TdadExit tdad_cli_ask_first_run (const char *folder, GError **error);
