#pragma once
#include <glib.h>

/* Puts @value before what the list variable @name has in @variables, or else what a child would
 * inherit. Takes @variables, as g_environ_setenv() does. */
GStrv tdad_environment_prepend (GStrv variables, const char *name, const char *separator,
                                const char *value);
