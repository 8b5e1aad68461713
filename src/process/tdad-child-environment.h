#pragma once
#include <glib.h>

/* Builds the environment of the programs that TDAD starts. */

/* The host's, with @path as PATH and with @variables (`NAME=value`, or NULL) added; a name alone
 * removes a variable. It has none of the variables by which git points its hooks at one repository.
 */
GStrv tdad_child_environment_new (const char *path, const char *folder,
                                  const char *const *variables);

/* Whatever TDAD starts has a variable of this name, which no other TDAD process shares. It is how
 * children are found when their supervisors were killed too, as `pkill -9 tdad` does. */
const char *tdad_child_environment_get_mark (void);
