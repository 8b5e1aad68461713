#pragma once
#include "ui/diff/tdad-diff-lines.h"

/* Lets the pointer and the keys move the cursor of @lines, select, and reach the actions of
 * tdad-diff-commands.h. */
void tdad_diff_input_install (TdadDiffLines *lines);
