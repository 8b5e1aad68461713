#pragma once
#include "proof/mutation/tdad-strength.h"
#include <stdio.h>

/* The challenge, the mutants and each survivor, on stdout. */
void tdad_cli_print_strength (const TdadStrength *strength);

/* A unified diff on stdout, with the survivors marked in it. The marks go to @marks_stream. */
void tdad_cli_print_marked_diff (const TdadStrength *strength, const char *diff,
                                 FILE *marks_stream);
