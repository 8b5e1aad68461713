#pragma once
#include "guard/tdad-hook-call.h"

/* A conversation may reach into several checkouts, such as a worktree and its main checkout. Each
 * judges its own files, and keeps its own record of the conversation. */
typedef struct {
  char *root;
  GPtrArray *files; /* that the call writes there, from its root */
} TdadGuardCheckout;

/* Blocks. The TdadGuardCheckouts that @call concerns, beginning with the one that the agent is in.
 * For a tool, the others hold files that it writes. For any other event, they are those in which
 * the conversation has edited before. */
GPtrArray *tdad_guard_list_checkouts (const TdadHookCall *call);
