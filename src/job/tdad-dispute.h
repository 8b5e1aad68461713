#pragma once
#include "project/tdad-project.h"
#include "proof/tdad-seal.h"

/* Guesses from an agent's words what its dispute is about. A wrong guess is safe: it only decides
 * what a test writer may change, and the tests must be seen red again afterwards. */

/* Blocks. The keys of the other features whose key, test file or sealed test it names. */
GStrv tdad_dispute_list_named (const char *dispute, const TdadProject *project,
                               const TdadNode *own);

/* Whether the dispute objects only to how the tests do something, and not to what they expect. */
gboolean tdad_dispute_is_about_action (const char *dispute);

/* Blocks. Lists the project's own tests, and the settings of its checks, that the dispute names. If
 * it names none, lists the tests that @evidence names, which may be NULL. Files in @own_seal are
 * left out. */
GStrv tdad_dispute_list_files (const char *dispute, const char *evidence,
                               const TdadProject *project, const TdadSeal *own_seal);
