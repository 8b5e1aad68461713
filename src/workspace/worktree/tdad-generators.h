#pragma once
#include <glib.h>

/* The commands that make code from a checkout's tracked files, such as a Prisma client from its
 * schema. Git does not carry that code, so a worktree runs them before its tests. Each command is
 * a shell line that starts at @top, the top of the checkout. Calls with a @top block. */

/* Whether a script of package.json, with that name and text, generates code. Pure. */
gboolean tdad_generators_is_script (const char *name, const char *text);

/* Those scripts of every package, and `prisma generate` where no script runs it. */
GPtrArray *tdad_generators_list (const char *top, GError **error);

/* The command that builds the packages of the project at @prefix, or NULL. */
char *tdad_generators_find_build (const char *top, const char *prefix);

/* Whether one package of a monorepo depends on another whose entry point git ignores. */
gboolean tdad_generators_has_built_sibling (const char *top);

/* The line that runs @command in @folder, which may be "". */
char *tdad_generators_dup_line (const char *folder, const char *command);
