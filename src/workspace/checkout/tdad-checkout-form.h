#pragma once
#include "workspace/tdad-workspace.h"

/* A workspace that is the user's own checkout. One job works there at a time, and commits nothing
 * before it lands. */
extern const TdadWorkspaceForm tdad_checkout_form;
