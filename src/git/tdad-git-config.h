#pragma once
#include <glib.h>

/* Pure. Turns what `git config --list --show-scope -z` printed into a configuration file for a
 * sandbox: of the global settings, or of the repository's. It leaves out logins, signing, and what
 * describes the user's own git directory. The files that it names go into @named_files. A relative
 * one is a program that git may run, from the top of a checkout. */
char *tdad_git_config_rewrite (GBytes *listing, gboolean is_global, GPtrArray *named_files);
