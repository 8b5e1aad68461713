#pragma once
#include "process/tdad-mounts.h"

/* Gives the package managers in a sandbox what they need: the user's caches, under a layer that
 * takes all writes, and the user's registry settings without their tokens. All calls block. A
 * cache that cannot be prepared is left out. */

typedef struct {
  const char *workspace;
  const char *root;   /* of the project in it */
  const char *kept;   /* the folder in which this workspace keeps what it adds to the caches */
  gboolean can_layer; /* else it starts from empty caches */
} TdadCachePlace;

/* Adds to @variables (`NAME=value`) what leads a package manager to its cache. */
void tdad_package_caches_add (TdadMounts *mounts, GStrvBuilder *variables,
                              const TdadCachePlace *place);

/* Playwright keeps the tests that it has compiled in /tmp, which each sandbox gets empty. This
 * keeps them in @kept instead. It is for test runs only, so that no agent's shell can swap a test
 * there. Code under test can still write to the cache, so the cache is emptied whenever @owner, a
 * name for that code, changes. */
void tdad_package_caches_add_compiled_tests (TdadMounts *mounts, GStrvBuilder *variables,
                                             const char *kept, const char *owner);

/* Writes the settings into @private_home, unless @mounts shows the user's own. */
void tdad_package_settings_add (TdadMounts *mounts, const char *private_home);

/* Pure. @text without the lines that hold a secret, and without the logins in addresses. */
char *tdad_package_settings_strip (const char *text);
